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
