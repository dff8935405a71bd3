// One cause often makes several findings. They share the repair that ends them all.

import { isDeepStrictEqual } from 'node:util';
import type { Proposal } from '../../report/schema.ts';
import type { Defect } from '../defect.ts';

/** What one look at the page can count. */
const SEEN_AT_A_GLANCE = /^(page-overflow|text-overflow|clipped|overlap|covered-control)$/;

/** Defects of one cause begin a padding apart. */
const SLACK_PX = 24;

/** A repair that left its page with no new defect at any width that was tried. */
export interface Cure {
  defect: Defect;
  proposal: Proposal;
  cost: number;
}

const lengthOf = ({ widths }: Defect): number =>
  widths.reduce((sum, [first, last]) => sum + last - first + 1, 0);

function covers({ defect: cured }: Cure, defect: Defect): boolean {
  const isSamePage =
    cured.route === defect.route &&
    cured.variant === defect.variant &&
    cured.state?.name === defect.state?.name;
  const isWithin = defect.widths.every(([first, last]) =>
    cured.widths.some(([from, to]) => from - SLACK_PX <= first && last <= to + SLACK_PX),
  );
  return isSamePage && isWithin && defect.status === 'new' && SEEN_AT_A_GLANCE.test(defect.rule);
}

/** That of the defect with the most widths, since that one needs its repair anyway. */
export function cureFor(defect: Defect, cures: Cure[]): Cure | undefined {
  return cures
    .filter((cure) => covers(cure, defect))
    .sort((a, b) => lengthOf(b.defect) - lengthOf(a.defect) || a.cost - b.cost)[0];
}

export function withCure({ proposal }: Cure, own: Proposal[] = []): Proposal[] {
  return [proposal, ...own.filter(({ edits }) => !isDeepStrictEqual(edits, proposal.edits))];
}
