// The plain data that crosses from a page to Node. The in-page script and Node both import it.

/**
 * In CSS pixels, with the page at rest: the window scrolled to its origin. Content of frames is
 * given in the top page's coordinates. On a right-to-left page, overflow lies at negative x.
 */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An element of the flat tree, which runs through open shadow roots, slots and frames. */
export interface ElementFact {
  /** Index of the parent in the flat tree; -1 for the root. */
  parent: number;
  /** Index of the parent in the DOM, which differs for slotted elements. */
  owner: number;
  /** Set on the topmost elements of a shadow root or a frame. */
  boundary?: 'shadow' | 'frame';
  tag: string;
  id: string;
  classes: string[];
  /** Text directly inside the element, or a field's value, with white space collapsed. */
  text: string;
  attributes: Record<string, string>;
  /** Those of the config's selectors that match this element. */
  marks?: string[];
  /** A disabled control, or the label of one. */
  disabled?: true;
}

export const STYLE_PROPERTIES = [
  'display',
  'position',
  'visibility',
  'opacity',
  'overflowX',
  'overflowY',
  'zIndex',
  'float',
  'transform',
  'translate',
  'clip',
  'clipPath',
  'maskImage',
  'filter',
  'mixBlendMode',
  'backgroundColor',
  'backgroundImage',
  'borderWidth',
  'boxShadow',
] as const;

/** Read only where they can matter, because reading styles is most of a measurement's cost. */
export const TEXT_PROPERTIES = [
  'webkitTextFillColor',
  'webkitTextStrokeWidth',
  'fontSize',
  'fontWeight',
  'fontFamily',
  'textShadow',
] as const;
export const CLIP_PROPERTIES = [
  'textOverflow',
  'webkitLineClamp',
  'lineHeight',
  'transitionProperty',
] as const;
export const FLEX_PROPERTIES = ['flexDirection', 'flexWrap'] as const;

type OptionalProperty =
  | (typeof TEXT_PROPERTIES)[number]
  | (typeof CLIP_PROPERTIES)[number]
  | (typeof FLEX_PROPERTIES)[number]
  | 'borderColor'
  | 'objectFit';

export type Style = Record<(typeof STYLE_PROPERTIES)[number], string> &
  Partial<Record<OptionalProperty, string>>;

export interface Scroll {
  /** The part of the box through which its content shows. */
  port: Rect;
  /** All that scrolling could bring into the port. */
  extent: Rect;
}

export interface ImageFact {
  url: string;
  broken: boolean;
  naturalWidth: number;
  naturalHeight: number;
  /** The size at which the picture is drawn, without padding, borders and transforms. */
  width: number;
  height: number;
}

/** A ::before or ::after that has content. */
export interface PseudoFact {
  text: string;
  /** Its background, when it is positioned and so may lie behind or over other content. */
  backdrop?: string;
}

/** A rendered element at one width. */
export interface BoxFact {
  element: number;
  rect: Rect;
  /** Index into the styles of this load. */
  style: number;
  /** One rectangle for each line of the element's own text. */
  lines?: Rect[];
  scroll?: Scroll;
  image?: ImageFact;
  pseudo?: PseudoFact[];
  /** For a control that no click reaches: the element that takes the clicks. */
  coveredBy?: number;
  /** Characters of its text that no font can draw. */
  missingGlyphs?: string;
  /** A width or min-width in pixels that the styles give an element past the viewport's edge. */
  fixedWidth?: string;
  /** It has an endless animation, and is measured at that animation's start. */
  animated?: true;
  /** An action brought it onto the page. A later action has a higher number. */
  opened?: number;
  /** How far a negative margin or a relative offset pulls it out of its place. */
  pulled?: { x: number; y: number };
}

export interface Layout {
  width: number;
  height: number;
  viewport: Scroll & { overflowX: string; overflowY: string };
  /** The colour behind a page that sets none. */
  canvas: string;
  /** It has a viewport tag, without which a phone shows a shrunken desktop page. */
  fitsPhones: boolean;
  /** Changes whenever a media query or a container query flips. */
  regime: string;
  /** Left out when the tree is as it was at the last measurement. */
  elements?: ElementFact[];
  /** To be added to those of the earlier measurements of this load. */
  newStyles: Style[];
  boxes: BoxFact[];
}

/** What a page responds to. */
export interface Survey {
  mediaQueries: string[];
  /** Those that scripts asked about. */
  scriptQueries: string[];
  hasDarkStyles: boolean;
  /** Addresses of the scripts that read the viewport's width. */
  widthReaders: string[];
  /** Whether it may load or reveal content on scrolling. */
  watchesScroll: boolean;
  /** Whether a script may do something else at another width. */
  watchesWidth: boolean;
  /** Whether a script measured an element while the page loaded. */
  readsLayout: boolean;
  url: string;
}

export interface Round {
  /** Milliseconds that the page's clock moved. */
  elapsed: number;
  /** The DOM changed. */
  mutated: boolean;
  /** The DOM changed, an animation ended or a font is loading, so another round is due. */
  changed: boolean;
}

export interface ShowRequest {
  element: number;
  area: Rect;
  /** The area is part of the element's scrolled content, not of the element's own box. */
  inside?: boolean;
  centre?: boolean;
  /** Also scroll what a visitor cannot, to reach content lost sideways. */
  force?: boolean;
  /** Take fixed and sticky elements out of the way. */
  bare?: boolean;
}

export interface Shown {
  /** The part of the area that is on screen, at rest. */
  area: Rect;
  /** What to subtract from a position at rest to get its position on screen. */
  dx: number;
  dy: number;
}

/** A temporary change of an element's inline style. */
export interface Restyle {
  element: number;
  declarations: Record<string, string>;
}

/** The declarations of the rules that scripts have inserted, by their queries and selector. */
export type ScriptedRules = Record<string, string>;

/** A lasting change of one class, one declaration or an element's own text. */
export interface ElementEdit {
  kind: 'class' | 'style' | 'text';
  /** The scripted rule that holds the declaration, where the element's own style does not. */
  rule?: string;
  remove?: string;
  add?: string;
}

export interface PageOptions {
  /** The time at which the page's clock starts. */
  now: number;
  selectors: string[];
  storage: Record<string, string>;
  /** The localStorage and sessionStorage of a logged-in visitor, for this origin alone. */
  login?: { origin: string; local: Record<string, string>; session: Record<string, string> };
}

/** Style values by property, for each element index that has a box. */
export type Appearance = Record<number, Record<string, string>>;

export interface TextRun {
  text: string;
  lines: Rect[];
}

export interface OutlineFact {
  /** Index into the outline's styles. */
  style: number;
  /** Its text, and the indexes of its children, in order. */
  content: (number | TextRun)[];
  /** It is empty but for a character or a picture in a ::before or ::after. */
  hasGlyph?: true;
  placeholderColour?: string;
}

/** What a comparison with a design needs beyond the layout. */
export interface Outline {
  /** The elements that match the selector. */
  roots: number[];
  /** Each has a value for every property that was asked for. */
  styles: string[][];
  elements: Record<number, OutlineFact>;
}

/** Equal on two sides where they look the same. */
export interface Substance {
  markup: string;
  /** The rules that can apply. */
  styles: string;
  inlineScripts: string[];
  /** A part of it is drawn from what cannot be read, such as WebGL or a closed shadow root. */
  isSealed: boolean;
}

/** A control that may open something. */
export interface Opener {
  label: string;
  /** Its tag and those of its ancestors. */
  place: string;
  /** ARIA, its tag or a toggle attribute says that it opens something. */
  isDeclared: boolean;
  /** What it opens is on the page already, and it names that. */
  hasPanel: boolean;
  /** Itself first, then its parts, its panel, and what those lie in. */
  markup: string[];
}

export interface Openers {
  openers: Opener[];
  /** The markup of what is hidden and is no opener's panel. */
  strays: string[];
  /** The page's own style sheets and scripts, which have no address. */
  styles: string[];
  scripts: string[];
}

/** Where selectors can match, now or once something is open. */
export interface Reach {
  byOpener: string[][];
  reachesStrays: boolean;
  unmatched: string[];
}

export interface Opening {
  count: number;
  /** One of the selectors matches in it or around it. */
  isStyled: boolean;
  /** Its texts and class attributes. */
  words: string[];
}

/** What an action asks of its element. */
export type Needs = 'rendered' | 'visible' | 'enabled' | 'editable' | 'hover' | 'click';

/** Which of the matches to act on, and where on the screen. An obstacle follows the target's name. */
export type Aim = { match: number; x: number; y: number } | { obstacle: string };

/** What to read of an element, besides what is always read. */
export interface Inquiry {
  property?: string;
  /** Comes back as the browser would compute it. */
  value?: string;
  cover?: boolean;
}

/** Of the first match that shows, or else of the first. */
export interface Inspection {
  count: number;
  /** Its place among the matches. */
  match: number;
  /** Its index in the next scene. */
  element?: number;
  shows: boolean;
  text: string;
  children: number;
  /** By how much its content exceeds it. */
  overflow: { x: number; y: number };
  style?: { actual: string; wanted?: string };
  /** Of some points on it: at how many something else is on top, and at how many it is itself. */
  cover?: { points: number; covered: number; own: number; by?: number };
}

/** What the in-page script offers for the matches of a locator. */
export interface ElementApi<Node = never> {
  aim(matches: Node[], needs: Needs): Aim;
  indexes(matches: Node[]): number[];
  inspect(matches: Node[], inquiry: Inquiry): Inspection | null;
  /** Keeps one for a script: the first that shows, or else the first. */
  choose(matches: Node[]): void;
  hasOption(matches: Node[], valueOrLabel: string): boolean;
  scroll(matches: Node[], to: { x?: number; y?: number }): void;
}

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
export interface PageApi extends PosterApi {
  /** Scrolls back to where the last action left the page. */
  resume(): void;
  beginAction(): void;
  endAction(): void;
  /** To its end, without a place. */
  scrollPage(x?: number, y?: number): void;
  holdWrites(on: boolean): void;
  openers(): Openers;
  /** For each opener, its index in the last scene, or -1 where it does not show. */
  openerIndexes(): number[];
  reachOf(selectors: string[]): Reach;
  /** What the last action has brought onto the page. */
  opening(selectors: string[]): Opening;
  /** Resolves after the page's load event. */
  loaded(): Promise<void>;
  advance(ms: number, needsFrame: boolean): Promise<Round>;
  survey(outsideCss: string[]): Survey;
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
  show(request: ShowRequest): Shown;
  restyle(changes: Restyle[]): void;
  /** Undoes every show and restyle. */
  rest(): void;
  /** Fires `resize` without resizing. Tells whether that changed any class. */
  nudge(): boolean;
  invalidSelectors(): string[];
  /** For each selector, from 4 if it matches the element down to 0 if it matches nothing. */
  nearness(selectors: string[], element: number): number[];
  scriptedRules(): ScriptedRules;
  edit(edits: (ElementEdit & { elements: number[] })[]): void;
}
