// What of a box a person can see.

import { parse, rgb } from 'culori';
import type { ElementFact, Rect } from './facts.ts';
import { intersect, isEmpty } from './rect.ts';
import { type Box, closest, memoise, subtree } from './scene.ts';

/** Channels from 0 to 1. */
export interface Colour {
  r: number;
  g: number;
  b: number;
  alpha: number;
}

const MEDIA = /^(img|svg|canvas|video|iframe|object|embed)$/;
const FIELD = /^(input|select|textarea|button|progress|meter)$/;
/** From the baseline to the top of a capital, as a share of the font size. */
const CAP_HEIGHT = 0.72;

/** A transform that moves a box no further than this only aligns or lifts it. */
const NUDGE_PX = 4;

const colours = new Map<string, Colour>();

export function colourOf(css: string | undefined = 'transparent'): Colour {
  let colour = colours.get(css);
  if (!colour) {
    const { r, g, b, alpha = 1 } = rgb(parse(css)) ?? { r: 0, g: 0, b: 0, alpha: 0 };
    colour = { r, g, b, alpha };
    colours.set(css, colour);
  }
  return colour;
}

export const isMedia = (box: Box): boolean => MEDIA.test(box.element.tag);
export const isField = (box: Box): boolean => FIELD.test(box.element.tag);
export const hasWords = (box: Box): boolean => /[\p{L}\p{N}]/u.test(box.element.text);
export const fontSizeOf = (box: Box): number => Number.parseFloat(box.style.fontSize ?? '16');
export const isOutOfFlow = (box: Box): boolean => /absolute|fixed/.test(box.style.position);

export const isPage = ({ element }: Box): boolean => /^(html|body)$/.test(element.tag);

/** It does something on this page, as a link to another page does not. */
export function isButton({ element: { tag, attributes } }: Box): boolean {
  if (/^(button|label|summary)$/.test(tag) || attributes.role === 'button') return true;
  return tag === 'a' && /^(#|javascript:|$)/.test(attributes.href ?? '');
}

export const isSkipLink = ({ element }: Box): boolean =>
  /^#./.test(element.attributes.href ?? '') && /skip|jump/i.test(hintsOf(element) + element.text);

/** Whether a transform takes the box away from its place in that direction, or resizes it. */
export function isMovedAlong({ style }: Box, axis: 'x' | 'y'): boolean {
  if (style.transform.startsWith('matrix3d')) return true;
  const matrix = style.transform.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
  const [scaleX = 1, , , scaleY = 1, x = 0, y = 0] = matrix;
  const translation = style.translate.split(' ')[axis === 'x' ? 0 : 1] ?? '0';
  const shift = (axis === 'x' ? x : y) + (Number.parseFloat(translation) || 0);
  return Math.abs(shift) > NUDGE_PX || (axis === 'x' ? scaleX : scaleY) !== 1;
}

export const isTransformed = ({ style }: Box): boolean =>
  !/^(none|matrix\(1, 0, 0, 1, 0, 0\))$/.test(style.transform) || style.translate !== 'none';

/** Its rectangles are then larger than what is drawn. */
export const isRotated = (box: Box): boolean =>
  closest(box, ({ style }) => !/^(none|matrix\([^,]+, 0, 0,)/.test(style.transform)) !== undefined;

export const isDecoration = (box: Box): boolean =>
  closest(box, ({ element }) => {
    return element.attributes['aria-hidden'] === 'true' || 'inert' in element.attributes;
  }) !== undefined;

export const hasBackground = ({ style }: Box): boolean =>
  style.backgroundImage !== 'none' || colourOf(style.backgroundColor).alpha > 0.02;

interface Shadow {
  inset: boolean;
  /** It shows on all four sides, as one that only draws a line below the box does not. */
  surrounds: boolean;
}

/** A list's colours are functions with commas and spaces of their own. */
const COLOUR = /[a-z]+\([^)]*\)/g;

/** Those that can be seen: Tailwind and Bootstrap leave clear ones on many boxes. */
export function shadowsOf({ style }: Box): Shadow[] {
  if (style.boxShadow === 'none') return [];
  const tints = style.boxShadow.match(COLOUR) ?? [];
  const shapes = style.boxShadow.replace(COLOUR, '').split(',');
  return shapes.flatMap((shape, index) => {
    const [x = 0, y = 0, blur = 0, spread = 0] = shape.trim().split(' ').map(Number.parseFloat);
    const isDrawn = colourOf(tints[index]).alpha > 0.02 && (x || y || blur || spread);
    return isDrawn ? [{ inset: shape.includes('inset'), surrounds: blur > 0 || spread > 0 }] : [];
  });
}

/** Top, right, bottom and left, from a shorthand of one to four values. */
function fourSides<Value>(values: Value[]): (Value | undefined)[] {
  const [top, end = top, low = top, start = end] = values;
  return [top, end, low, start];
}

/** Whether a border can be seen at the top, right, bottom and left. */
export function bordersOf({ style }: Box): boolean[] {
  const tints = fourSides(style.borderColor?.match(COLOUR) ?? []);
  return fourSides(style.borderWidth.split(' ')).map(
    (width, side) => width !== '0px' && colourOf(tints[side]).alpha > 0.02,
  );
}

export const hasOutline = (box: Box): boolean =>
  (box.style.borderWidth !== '0px' && bordersOf(box).includes(true)) || shadowsOf(box).length > 0;

/** An element's id, classes and role, in which the names of well-known patterns are sought. */
export const hintsOf = memoise(({ tag, id, classes, attributes }: ElementFact): string =>
  [tag, id, ...classes, attributes.role, attributes['aria-roledescription']]
    .join(' ')
    .toLowerCase(),
);

/** For each line of a box's own text, the band that its capitals fill. Empty if it has no ink. */
export const inkOf = memoise((box: Box): Rect[] => {
  if (!box.shown || box.lines.length === 0) return [];
  // Clear letters still show when a gradient is clipped to them.
  const isClear = colourOf(box.style.webkitTextFillColor).alpha * box.opacity <= 0.02;
  if (isClear && box.style.backgroundImage === 'none') return [];
  return box.lines.map((line) => {
    const height = Math.min(fontSizeOf(box), line.height) * CAP_HEIGHT;
    return { ...line, y: line.y + (line.height - height) / 2, height };
  });
});

/** The ink that is not cut off. */
export const visibleInkOf = memoise((box: Box): Rect[] =>
  inkOf(box)
    .map((line) => intersect(line, box.innerReach))
    .filter((line) => line.width >= 2 && line.height >= 2),
);

export const visibleRectOf = (box: Box): Rect => intersect(box.rect, box.reach);
export const isVisible = (box: Box): boolean => box.shown && !isEmpty(visibleRectOf(box));

/** Whether the box itself puts text, a picture or a control on the page. */
export function showsContent(box: Box): boolean {
  if (visibleInkOf(box).length > 0) return true;
  if (!isVisible(box)) return false;
  const hasPseudoText = box.pseudo?.some((pseudo) => pseudo.text.trim() !== '');
  return (
    isMedia(box) || isField(box) || box.style.backgroundImage.includes('url(') || !!hasPseudoText
  );
}

export const holdsText = memoise((box: Box): boolean => {
  return visibleInkOf(box).length > 0 || box.children.some(holdsText);
});

export const holdsContent = memoise((box: Box): boolean => {
  return showsContent(box) || box.children.some(holdsContent);
});

export function visibleTextIn(box: Box): string {
  return subtree(box)
    .filter((part) => visibleInkOf(part).length > 0)
    .map((part) => part.element.text)
    .join(' ');
}

/** Further off the page than this, a box was put there to be out of sight. */
const PARKED_PX = 2000;

export const isParked = ({ style, rect }: Box): boolean =>
  style.position === 'absolute' && rect.x + rect.width < -PARKED_PX;
