// What an annotated picture shows, as plain data.

import type { Bitmap, Region } from './bitmap.ts';
import type { Dimension } from './dimensions.ts';

export interface Panel {
  label: string;
  bitmap: Bitmap;
  /** Numbered in order, in the page's coordinates. */
  boxes: Region[];
  /** The part of the page that is on screen. What lies beside it is shaded. */
  screen?: { x: number; width: number };
  /** In the page's coordinates. */
  dimensions?: Dimension[];
  /** It shows how things should be, so its marks are not red. */
  isReference?: boolean;
  /** It shows the next panel's place as it was before the change. */
  isBefore?: boolean;
}

export const CODE_COLUMNS = 58;

export interface Excerpt {
  label: string;
  lines: string[];
  /** The index of the line that gets box number 1. */
  marked: number;
}

export interface Annotation {
  title: string;
  panels: Panel[];
  /** Each panel gets a row of its own. */
  isStacked?: boolean;
  code?: Excerpt;
  /** One for each number. */
  notes: string[];
}
