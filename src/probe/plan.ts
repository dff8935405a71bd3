import { DESKTOP_FROM_PX } from '../browser/tab.ts';

/** Between breakpoints a layout changes smoothly, and is at its worst at one end. */
const MAX_GAP_PX = 160;
const MAX_BAND_PX = 8;
const MAX_RELOADS = 6;

export type Range = [number, number];

export interface Plan {
  /** Ascending. Widening needs no wait for scripts to shrink what they sized. */
  widths: number[];
  /** Widths at which the page is loaded anew, since its scripts read the width only once. */
  reloads: number[];
  /** Ranges between two breakpoints that lie only a few pixels apart. */
  bands: Range[];
  /** The breakpoints that scripts have. */
  scriptEdges: number[];
}

interface PlanInput {
  range: Range;
  viewports: number[];
  styleEdges: number[];
  scriptEdges: number[];
  readsWidthOnLoad: boolean;
  readsLayoutOnLoad?: boolean;
}

export const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

export function planSweep(input: PlanInput): Plan {
  const { range, viewports } = input;
  const within = (edge: number): boolean => edge > range[0] && edge <= range[1];
  const edges = ascending([...input.styleEdges, ...input.scriptEdges].filter(within));
  const sides = edges.flatMap((edge) => [edge - 1, edge]);
  const required = ascending([
    ...range,
    ...viewports,
    ...sides,
    ...[DESKTOP_FROM_PX].filter(within),
  ]);

  const widths = required.flatMap((width, index) => {
    const gap = (required[index + 1] ?? width) - width;
    const steps = Math.max(1, Math.ceil(gap / MAX_GAP_PX));
    return Array.from({ length: steps }, (_, step) => width + Math.round((gap * step) / steps));
  });

  const bands = edges.flatMap((edge, index): Range[] => {
    const next = edges[index + 1];
    return next !== undefined && next - edge <= MAX_BAND_PX ? [[edge, next - 1]] : [];
  });

  const scriptEdges = ascending(input.scriptEdges.filter(within));
  const reloads = input.readsWidthOnLoad ? scriptEdges.slice(0, MAX_RELOADS) : [];
  const widest = Math.max(...viewports);
  if (input.readsWidthOnLoad && reloads.length === 0 && within(widest)) reloads.push(widest);
  // An element's size names no breakpoint, so a desktop is the one other case that is tried.
  const desktop = Math.max(widest, DESKTOP_FROM_PX);
  const loadsWide = reloads.some((width) => width >= DESKTOP_FROM_PX);
  if (input.readsLayoutOnLoad && !loadsWide && within(desktop)) reloads.push(desktop);
  return { widths, reloads, bands, scriptEdges };
}
