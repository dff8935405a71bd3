// The widths to which a repair may be confined.

import type { Case, Widths } from './remedy.ts';

/** A breakpoint further off would change too many widths at which nothing is wrong. */
const NEAR_PX = 260;
const ROUND_PX = 20;

export const roundUp = (width: number): number => Math.ceil(width / ROUND_PX) * ROUND_PX;

/** The defect's narrowest and widest. */
export function endsOf({ defect }: Case): [number, number] {
  const ends = defect.widths.flat();
  return [Math.min(...ends), Math.max(...ends)];
}

/** The defect's widths, out to the project's breakpoints. Undefined if it has all there are. */
export function spanOf(found: Case): Widths | undefined {
  const { breakpoints, range } = found;
  const [first, last] = endsOf(found);
  const span: Widths = {};
  if (first > range[0]) {
    const below = breakpoints.findLast((edge) => edge <= first && first - edge <= NEAR_PX);
    span.from = below ?? roundUp(first + 1) - ROUND_PX;
  }
  if (last < range[1]) {
    const above = breakpoints.find((edge) => edge > last && edge - last <= NEAR_PX);
    span.to = (above !== undefined && above <= range[1] ? above : roundUp(last + 1)) - 1;
  }
  return span.from || span.to ? span : undefined;
}

export const holds = ({ from = 0, to = Infinity }: Widths, width: number): boolean =>
  from <= width && width <= to;
