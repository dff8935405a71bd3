// All that crosses between Node and `in-page/ruler/`, the script behind `measure`.

import type { Rect } from './facts.ts';

export interface FontSource {
  family: string;
  weight: string;
  unicodeRange: string;
  url: string;
}

export interface TextJob {
  text: string;
  family: string;
  fonts: FontSource[];
  size: number;
  weight: number;
  lineHeight: number;
  letterSpacing: number;
  language?: string;
  maxWidth?: number;
  maxHeight?: number;
  maxLines?: number;
}

export interface TextFacts {
  /** Of the widest line. */
  width: number;
  height: number;
  lines: string[];
  /** Absent where no limit was given. */
  fits?: boolean;
  /** In whole pixels, or null if none fits. Absent where there is no box. */
  largestSize?: number | null;
}

export interface HtmlJob {
  html: string;
  width: number;
  height: number;
  runsScripts: boolean;
}

export interface Overflow {
  x: number;
  y: number;
}

export interface MeasuredElement {
  /** The value of `data-measure`. */
  name: string;
  box: Rect;
  visible: boolean;
  /** How far its content reaches past its own padding box. */
  overflow: Overflow;
  /** How far it reaches past its parent's box. */
  outsideParent: Overflow;
}

export interface HtmlFacts {
  elements: MeasuredElement[];
  /** How far the page scrolls. */
  overflow: Overflow;
  /** Addresses in its tags that were refused, and may have changed the layout. */
  notLoaded: string[];
}

export interface Ruler {
  text(job: TextJob): Promise<TextFacts>;
  html(job: HtmlJob): Promise<HtmlFacts>;
  shown(job: null): Promise<string[]>;
}
