// Sorts out the remedies that cannot work, with no load of the page.

import type { Fitting, Verdicts } from './fitting.ts';
import type { Verdict } from './judge.ts';
import type { Case, Remedy } from './remedy.ts';
import { takesBack } from './reverts.ts';
import { holds, spanOf } from './span.ts';
import { isLayout } from './suspects.ts';
import { cssOf } from './wording.ts';

const MAX_PREVIEWS = 50;
const MAX_SURVIVORS = 5;
/** What works at the witness may fail at another width, and then dearer remedies get their turn. */
const MAX_PASSES = 3;
/** What costs this much more than a sound repair is no runner-up. */
export const MAX_LEAD = 2;
const COSTS = {
  /** Of a media query that the remedy would not need otherwise. */
  query: 1.2,
  /** If every width that had no defect looks different. */
  elsewhere: 4,
  /** Of each of the change's other defects that stays. */
  other: 0.7,
  /** Of moving the whole page where it had the defect. */
  upheaval: 0.6,
};
const MANY_BOXES = 40;
const NOTICEABLE = 0.3;

export interface Screened {
  remedy: Remedy;
  /** For what it does to the page. */
  penalty: number;
}

export function penaltyOf(verdicts: Verdicts, { defect }: Case): number {
  const isFaulty = (width: number): boolean =>
    defect.widths.some(([from, to]) => holds({ from, to }, width));
  const all = [...verdicts];
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const inside = all.filter(([width]) => isFaulty(width)).map(([, verdict]) => verdict);
  const outside = all.filter(([width]) => !isFaulty(width)).map(([, verdict]) => verdict);
  return (
    COSTS.elsewhere * mean(outside.map(({ moved }) => Number(moved > NOTICEABLE))) +
    COSTS.other * Math.min(3, mean(inside.map(({ others }) => others))) +
    COSTS.upheaval * mean(inside.map(({ moved }) => Math.min(1, moved / MANY_BOXES)))
  );
}

const addsTo = (remedy: Remedy, other: Remedy): boolean =>
  remedy.selector === other.selector &&
  Object.entries(other.set).every(([property, value]) => remedy.set[property] === value);

/** The remedy as it is, and for the defect's widths alone. */
function variantsOf(remedy: Remedy, verdicts: Verdicts, found: Case): Screened[] {
  const variants: [Remedy, Verdicts][] = [[remedy, verdicts]];
  const widths = spanOf(found);
  if (widths && !remedy.widths) {
    const untouched: Verdict = { isSound: true, others: 0, moved: 0 };
    const confined = [...verdicts].map(([width, verdict]): [number, Verdict] => [
      width,
      holds(widths, width) ? verdict : untouched,
    ]);
    variants.push([{ ...remedy, widths, cost: remedy.cost + COSTS.query }, new Map(confined)]);
  }
  return variants
    .filter(([, own]) => [...own.values()].every(({ isSound }) => isSound))
    .map(([variant, own]) => ({ remedy: variant, penalty: penaltyOf(own, found) }))
    .sort((a, b) => a.remedy.cost + a.penalty - b.remedy.cost - b.penalty)
    .slice(0, 1);
}

/** Takes remedies off the queue until enough of them work at the witness. */
async function shortlist(
  queue: Remedy[],
  fitting: Fitting,
  deadline: number,
): Promise<Map<Remedy, Verdict>> {
  const survivors = new Map<Remedy, Verdict>();
  const postponed: Remedy[] = [];
  while (survivors.size < MAX_SURVIVORS && (survivors.size === 0 || Date.now() < deadline)) {
    const [remedy] = queue;
    const leaders = [...survivors.keys()].filter((one) => survivors.get(one)?.others === 0);
    if (!remedy || leaders.some((leader) => remedy.cost - leader.cost > MAX_LEAD)) break;
    queue.shift();
    if (leaders.some((leader) => addsTo(remedy, leader))) {
      postponed.push(remedy);
      continue;
    }
    const verdict = await fitting.preview(cssOf(remedy));
    if (verdict.isSound) survivors.set(remedy, verdict);
  }
  queue.unshift(...postponed);
  return survivors;
}

/** Visits every width. `remedies` has the cheapest first. */
export async function screen(
  remedies: Remedy[],
  fitting: Fitting,
  found: Case,
  deadline: number,
): Promise<Screened[]> {
  // Colours are read from pixels, and a gap is seen across widths, so one look cannot judge them.
  const canPreview = isLayout(found) && 'find' in found.sighting.check;
  const queue = canPreview ? remedies.slice(0, MAX_PREVIEWS) : [];
  const [witness = 0, ...others] = fitting.widths;
  const screened = isLayout(found) ? [] : remedies.map((remedy) => ({ remedy, penalty: 0 }));
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    await fitting.visit(witness);
    const listed = [...(await shortlist(queue, fitting, deadline))];
    const survivors = listed.map(([remedy, verdict]): [Remedy, Verdicts] => [
      remedy,
      new Map([[witness, verdict]]),
    ]);
    // To cancel a declaration at some widths is a revert, unless it still does something at others.
    const undoing = new Set(
      listed
        .map(([remedy]) => remedy)
        .filter((remedy) => takesBack({ ...remedy, widths: undefined }, found)),
    );
    for (const width of others) {
      await fitting.visit(width);
      for (const [remedy, verdicts] of survivors) {
        verdicts.set(width, await fitting.preview(cssOf(remedy)));
        if (!undoing.has(remedy) || holds(remedy.widths ?? {}, width)) continue;
        const { moved } = await fitting.preview(cssOf({ ...remedy, widths: undefined }));
        if (moved > NOTICEABLE) undoing.delete(remedy);
      }
    }
    await fitting.rewind();
    const fair = survivors.filter(([remedy]) => !undoing.has(remedy));
    screened.push(...fair.flatMap(([remedy, verdicts]) => variantsOf(remedy, verdicts, found)));
    if (screened.length > 0 || queue.length === 0) break;
  }
  return screened;
}
