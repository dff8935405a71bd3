import type { Rect, Restyle } from '../browser/facts.ts';
import type { Box } from '../browser/scene.ts';

/** What a picture of a failure shows. */
export interface Evidence {
  box: Box;
  marks: { area: Rect; note: string }[];
  /** Brings out what is lost, for a second photograph. */
  reveal?: { label: string; changes: Restyle[] };
}

/** The result of one action or assertion on one side. */
export interface Judgement {
  passes: boolean;
  /** To follow "but", as in `it is 120 × 40 px`. */
  measured: string;
  /** Its element is not there, or does not show. */
  isMissing?: boolean;
  advice?: string;
  evidence?: Evidence;
  /** Page checks that tell the same thing about one of these boxes. */
  explains?: { rules: string[]; boxes: Box[] };
}

export const missing = (measured: string): Judgement => ({
  passes: false,
  measured,
  isMissing: true,
});

/** Without a trailing zero. Rounding to whole pixels could show a failing size as a passing one. */
export const pixels = (value: number): string => `${Number(value.toFixed(1))} px`;

export interface Bounds {
  equals?: number;
  min?: number;
  max?: number;
}

export function isWithinBounds(
  value: number,
  { equals, min, max }: Bounds,
  tolerance: number = 0,
): boolean {
  const [least, most] = [equals ?? min ?? value, equals ?? max ?? value];
  return value >= least - tolerance && value <= most + tolerance;
}
