// Sorts out the remedies that cannot work, with no load of the page.

import type { Fitting, Verdicts } from './fitting.ts';
import type { Verdict } from './judge.ts';
import type { Case, Remedy } from './remedy.ts';
import { holds, spanOf } from './span.ts';
import { isLayout } from './suspects.ts';
import { cssOf } from './wording.ts';

const MAX_PREVIEWS = 50;
const MAX_SURVIVORS = 5;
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

/** Visits every width. `remedies` has the cheapest first. */
export async function screen(
  remedies: Remedy[],
  fitting: Fitting,
  found: Case,
  deadline: number,
): Promise<Screened[]> {
  // Colours are read from pixels, and a gap is seen across widths, so one look cannot judge them.
  const canPreview = isLayout(found) && 'find' in found.sighting.check;
  const survivors = new Map<Remedy, Verdicts>();
  const [witness = 0, ...others] = fitting.widths;
  await fitting.visit(witness);
  for (const remedy of canPreview ? remedies.slice(0, MAX_PREVIEWS) : []) {
    if (survivors.size >= MAX_SURVIVORS || (survivors.size > 0 && Date.now() > deadline)) break;
    const leaders = [...survivors].filter(([, verdicts]) => verdicts.get(witness)?.others === 0);
    if (leaders.some(([leader]) => remedy.cost - leader.cost > MAX_LEAD)) break;
    if (leaders.some(([leader]) => addsTo(remedy, leader))) continue;
    const verdict = await fitting.preview(cssOf(remedy));
    if (verdict.isSound) survivors.set(remedy, new Map([[witness, verdict]]));
  }
  for (const width of others) {
    await fitting.visit(width);
    for (const [remedy, verdicts] of survivors) {
      verdicts.set(width, await fitting.preview(cssOf(remedy)));
    }
  }
  await fitting.rewind();
  if (!canPreview)
    return (isLayout(found) ? [] : remedies).map((remedy) => ({ remedy, penalty: 0 }));
  return [...survivors].flatMap(([remedy, verdicts]) => variantsOf(remedy, verdicts, found));
}
