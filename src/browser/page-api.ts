// What Node can ask of the in-page script.

import type { Aim, Openers, Opening, Reach } from './action-facts.ts';
import type {
  Appearance,
  ElementEdit,
  Layout,
  Outline,
  Rect,
  Restyle,
  Round,
  ScriptedRules,
  Shown,
  ShowRequest,
  Substance,
  Survey,
} from './facts.ts';
import type { TourApi } from './tour-facts.ts';

export type PosterSize = Pick<Rect, 'width' | 'height'>;

export interface FallbackFonts {
  faces: { family: string; url: string; weight: string; unicodeRange?: string }[];
  /** Follows the own fonts of each of the elements. */
  stack: string;
  elements: number[];
}

/** What the in-page script offers for a project's own HTML or SVG poster. */
interface PosterApi {
  mountSvg(source: string): Promise<string | null>;
  /** The size that it states, and those of the elements that each hold all of it. */
  posterSizes(): { stated: PosterSize | null; wrappers: PosterSize[] };
  framePoster(wrapper: number): void;
  /** Takes away, or brings back, all that can hide the text of an SVG. */
  bareSvgText(on: boolean): void;
  addFallbackFonts(fonts: FallbackFonts): Promise<void>;
}

/** What the in-page script offers to Node. */
export interface PageApi extends PosterApi, TourApi {
  /** Scrolls back to where the last action left the page. */
  resume(): void;
  beginAction(): void;
  endAction(): void;
  /** To its end, without a place. */
  scrollPage(x?: number, y?: number): void;
  holdWrites(on: boolean): void;
  openers(): Openers;
  /** At an opener, unless it is one that Lookgate must not click. */
  aimUnasked(selector: string): Aim;
  /** For each opener, its index in the last scene, or -1 where it does not show. */
  openerIndexes(): number[];
  isAtRest(): boolean;
  reachOf(selectors: string[], recoloured: string[]): Reach;
  /** What the last action has brought onto the page. */
  opening(selectors: string[]): Opening;
  /** Resolves after the page's load event. */
  loaded(): Promise<void>;
  advance(ms: number, needsFrame: boolean): Promise<Round>;
  survey(outsideConditions: string[]): Survey;
  scrollStep(step: number): boolean;
  /** Brings back what faded out when it left the screen. Tells whether there was any. */
  keepReveals(): boolean;
  /** Milliseconds until the last long one-off timer within `ms`, or 0. */
  longWait(ms: number): number;
  /** A thorough measurement takes nothing over from an earlier one. */
  measure(thorough: boolean): Layout;
  appearance(): Appearance;
  outline(properties: string[], selector?: string | null): Outline;
  /** Takes the texts of the linked style sheets. */
  substance(sheets: string[]): Substance;
  /** Whether a part of the page cannot be read, such as a worker. */
  isSealed(): boolean;
  show(request: ShowRequest): Shown;
  restyle(changes: Restyle[]): void;
  /** Undoes every show and restyle. */
  rest(): void;
  /** Fires `resize` without resizing. Tells whether that changed any class. */
  nudge(): boolean;
  invalidSelectors(): string[];
  /** For each selector, from 4 if it matches the element down to 0 if it matches nothing. */
  nearness(selectors: string[], element: number): number[];
  /** For each selector, the elements that it matches, or whose pseudo-element it does. */
  matching(selectors: string[]): number[][];
  /** Adds a style sheet in place of the one that was tried before. */
  tryCss(css: string): void;
  scriptedRules(): ScriptedRules;
  edit(edits: (ElementEdit & { elements: number[] })[]): void;
}
