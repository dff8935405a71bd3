// The visible structure of a page or a design, and the ways in which two of them differ.

import type { Rect } from '../browser/facts.ts';
import type { Dimension } from '../images/dimensions.ts';

export type Axis = 'x' | 'y';
export type Side = 'top' | 'right' | 'bottom' | 'left';
export type Sides<Value = number> = Record<Side, Value>;

/** A group draws nothing. It is never matched, and is kept for the spacing that it adds. */
export type Role = 'text' | 'image' | 'icon' | 'surface' | 'group';

/** What decides a length: a number, the content, or the room around it. */
export type Sizing = 'fixed' | 'hug' | 'fill';

/** How a part places its children. Without one, they lie where they were drawn. */
export interface Flow {
  /** Auto layout is a `row` or a `column`. `block` and `lines` are the normal flow of CSS. */
  kind: 'row' | 'column' | 'grid' | 'block' | 'lines';
  /** Between neighbours. Room that is only shared out, as by space-between, is no gap. */
  gap: Record<Axis, number>;
}

export interface Font {
  size?: number;
  weight?: number;
  family?: string;
  /** Left out where the font decides. */
  lineHeight?: number;
  letterSpacing?: number;
  isItalic?: boolean;
  align?: 'left' | 'center' | 'right' | 'justify';
}

/** Lengths are in px and colours in any CSS notation. What is not known is left out. */
export interface Part {
  role: Role;
  /** With its border. That of a text is around its line boxes. */
  rect: Rect;
  /** As a person would say it, such as `the “Buy” button` or `the “Card” layer`. */
  name: string;
  /** For a part of a page. */
  selector?: string;
  /** Index into the elements of the page's scene. */
  element?: number;
  /** The tag and the classes, which help to tell neighbours apart. */
  markup?: string[];
  /** A button is a surface with a text inside. */
  children: Part[];

  text?: string;
  font?: Font;
  /** Of a text or an icon. */
  colour?: string;
  /** With that of its ancestors, where the colours do not include it. */
  opacity?: number;
  /** Longer words before it have pushed it out of sight. */
  isCutOff?: boolean;
  /** A plain fill. */
  background?: string;
  /** It is filled with a gradient or a picture. */
  hasPattern?: boolean;
  border?: Sides;
  borderColour?: Sides<string>;
  /** Clockwise from the top left. */
  radius?: [number, number, number, number];
  /** It cuts what is inside it to its corners. */
  clips?: boolean;
  hasShadow?: boolean;
  /** A sharp shadow all around, which looks like a border and takes no room. */
  ring?: { width: number; colour: string };

  flow?: Flow;
  padding?: Sides;
  sizing?: Record<Axis, Sizing>;
  /** It takes no part in its parent's flow. */
  isAbsolute?: boolean;

  /** Automatic margins count as 0. */
  margin?: Sides;
  /** The distances at which an absolute part is held. */
  pins?: Partial<Sides>;
  /** How far a relative position or a translation moves it from its place. */
  shift?: Record<Axis, number>;
  /** The CSS declarations that size and align it, where they are not the default. */
  declared?: Record<string, string>;
}

export interface Sketch {
  /** Of any role. Its rectangle is the area that is compared. */
  root: Part;
  /** The colour behind the root. White if left out. */
  canvas?: string;
}

/** Where a deviation shows on one side. */
export interface Place {
  /** Left out on the side that lacks the part. */
  part?: Part;
  /** The area to show. On the side that lacks the part, about where it would be. */
  rect: Rect;
  dimensions: Dimension[];
}

export interface Deviation {
  kind: 'spacing' | 'size' | 'alignment' | 'font' | 'colour' | 'radius' | 'missing' | 'extra';
  /** Such as `gap` or `font-size`. */
  property: string;
  /** A whole sentence that names the element and both values. */
  message: string;
  advice: string;
  /** Of the page's element at the cause; for a missing part, of the element that should hold it. */
  selector?: string;
  /** How many like elements have it. The places are those of the first. */
  count: number;
  design: Place;
  page: Place;
}

/** A part of the design, then its counterpart in the page. */
export type Pair = [design: Part, page: Part];

export interface Comparison {
  /** The two sides in the form in which they were matched. The pairs are parts of these. */
  sketches: [design: Sketch, page: Sketch];
  pairs: Pair[];
  deviations: Deviation[];
}
