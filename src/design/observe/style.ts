// Fonts, colours, borders and corners of matched parts.

import { alphaOf, hexOf, isSameColour, over } from '../colour.ts';
import { insetOf, isNear, middleOf, px, SIDES } from '../geometry.ts';
import { borderedSides, isDivider } from '../redraw.ts';
import type { Deviation, Part, Side } from '../sketch.ts';
import { hasBorder, holderOf, type Node } from '../structure.ts';
import { followsFont, type Observation, placeAt } from './observation.ts';

interface Difference {
  kind: Deviation['kind'];
  property: string;
  /** As a person says it. */
  label: string;
  actual: string;
  expected: string;
  /** What like elements share, where that is not the two values. */
  cause?: string;
}

const FONT_TOLERANCE_PX = 0.2;
const LETTER_TOLERANCE_PX = 0.06;

const firstFamily = (list?: string): string | undefined =>
  list?.split(',')[0]?.replace(/["']/g, '').trim();

/** Font loaders rename a family, such as Inter to `__Inter_d65c78` or `Inter Variable`. */
function isSameFamily(first: string = '', second: string = ''): boolean {
  const [a, b] = [first, second].map((name) =>
    name.toLowerCase().replace(/_[\da-f]{6}$|var(iable)?$|[^\p{L}\d]/gu, ''),
  );
  return a === b;
}

function lengths(
  kind: Difference['kind'],
  property: string,
  expected: number,
  actual: number,
): Difference {
  const label = property.replaceAll('-', ' ');
  return { kind, property, label, expected: px(expected), actual: px(actual) };
}

/** A single line's height shows only in where the line sits and how high its surface is. */
function isLineInPlace(design: Node, page: Node): boolean {
  const measures = [design, page].map((node) => {
    const { rect, font } = node.part;
    const around = holderOf(node).part.rect;
    const isSingle = rect.height < 1.5 * (font?.lineHeight ?? rect.height);
    return { isSingle, height: around.height, top: middleOf(rect, 'y') - around.y };
  });
  const [a, b] = measures;
  if (!a?.isSingle || !b?.isSingle || holderOf(page).weight > 3) return false;
  return isNear(a.height, b.height) && isNear(a.top, b.top);
}

/** Where the font decides, the height of a single line tells. */
function lineHeightOf({ font, rect }: Part): number | undefined {
  return font?.lineHeight ?? (rect.height < 2 * (font?.size ?? 0) ? rect.height : undefined);
}

function fontDifferences(design: Node, page: Node): Difference[] {
  const [a = {}, b = {}] = [design.part.font, page.part.font];
  const found: Difference[] = [];
  const isResized = a.size && b.size && Math.abs(a.size - b.size) > FONT_TOLERANCE_PX;
  if (a.size && b.size && isResized) {
    const cause = `font-size ${(b.size / a.size).toFixed(3)}`;
    found.push({ ...lengths('font', 'font-size', a.size, b.size), cause });
  }
  if (page.part.role !== 'text') return found;

  const named = (property: string, expected?: string, actual?: string): void => {
    if (!expected || !actual || expected.toLowerCase() === actual.toLowerCase()) return;
    found.push({ kind: 'font', property, label: property.replace('-', ' '), expected, actual });
  };
  const slant = (isItalic?: boolean): string | undefined => {
    if (isItalic === undefined) return undefined;
    return isItalic ? 'italic' : 'normal';
  };
  named('font-weight', a.weight?.toString(), b.weight?.toString());
  const families = [firstFamily(a.family), firstFamily(b.family)] as const;
  if (!isSameFamily(...families)) named('font-family', ...families);
  named('font-style', slant(a.isItalic), slant(b.isItalic));

  const [from, to] = [lineHeightOf(design.part), lineHeightOf(page.part)];
  const isSet = a.lineHeight !== undefined && b.lineHeight !== undefined;
  if (from && to && (isSet || ((a.lineHeight || b.lineHeight) && !isResized))) {
    const differs = Math.abs(from - to) > (isSet ? 0.5 : 1.5);
    if (differs && !followsFont(design, page, from, to) && !isLineInPlace(design, page)) {
      const cause = `line-height ${(to / from).toFixed(3)}`;
      found.push({ ...lengths('font', 'line-height', from, to), cause });
    }
  }
  if (a.letterSpacing !== undefined && b.letterSpacing !== undefined) {
    const differs = Math.abs(a.letterSpacing - b.letterSpacing) > LETTER_TOLERANCE_PX;
    if (differs && !(isResized && a.letterSpacing && b.letterSpacing)) {
      found.push(lengths('font', 'letter-spacing', a.letterSpacing, b.letterSpacing));
    }
  }
  return found;
}

export function colours(property: string, label: string, from?: string, to?: string): Difference {
  const [expected, actual] = [hexOf(from), hexOf(to)];
  return { kind: 'colour', property, label, expected, actual, cause: `${expected} ${actual}` };
}

/** The line along one side, whether a border or a ring draws it. */
function edgeLineOf(part: Part, side: Side): { width: number; colour?: string } {
  if (part.ring && !hasBorder(part)) return part.ring;
  return { width: part.border?.[side] ?? 0, colour: part.borderColour?.[side] };
}

/** A line in the colour of the fill is only room. */
function seenWidthOf({ part, backdrop }: Node, side: Side): number {
  const { width, colour = 'black' } = edgeLineOf(part, side);
  return alphaOf(colour) === 0 || isSameColour(colour, part.background ?? backdrop) ? 0 : width;
}

export const hasSameEdge = (design: Node, page: Node, side: Side): boolean =>
  isNear(seenWidthOf(design, side), seenWidthOf(page, side));

/** One is drawn by its border, and the other by its fill. */
const areUnlikeDividers = (a: Part, b: Part): boolean =>
  isDivider(a) && isDivider(b) && hasBorder(a) !== hasBorder(b);

function inkOf(divider: Part): string | undefined {
  const [side] = borderedSides(divider);
  return side ? divider.borderColour?.[side] : divider.background;
}

function colourDifferences(design: Node, page: Node): Difference[] {
  const [a, b] = [design.part, page.part];
  const found: Difference[] = [];
  const compare = (property: string, label: string, from?: string, to?: string): void => {
    if (isSameColour(from, to)) return;
    const seen: [string, string] = [
      over(from, design.backdrop, a.opacity),
      over(to, page.backdrop, b.opacity),
    ];
    if (isSameColour(...seen)) return;
    found.push(colours(property, label, from, to));
  };
  if (a.colour && b.colour && a.role === b.role) {
    compare('color', b.role === 'text' ? 'text colour' : 'colour', a.colour, b.colour);
  }
  if (areUnlikeDividers(a, b)) {
    compare(hasBorder(b) ? 'border-color' : 'background-color', 'colour', inkOf(a), inkOf(b));
    return found;
  }
  const isFilled = [a, b].every(({ role }) => role === 'surface' || role === 'group');
  // A root without a fill lies on whatever surrounds it, which is not compared.
  const isKnown = page.parent ? !a.hasPattern === !b.hasPattern : a.background !== undefined;
  if (isFilled && isKnown) compare('background-color', 'background', a.background, b.background);
  for (const side of SIDES) {
    const [from, to] = [edgeLineOf(a, side), edgeLineOf(b, side)];
    const hasBoth = from.width && to.width && from.colour && to.colour;
    if (hasBoth) compare('border-color', 'border colour', from.colour, to.colour);
  }
  return found;
}

function borderDifferences(design: Node, page: Node): Difference[] {
  const { role } = page.part;
  if (role === 'text' || role !== design.part.role) return [];
  if (areUnlikeDividers(design.part, page.part)) return [];
  return SIDES.flatMap((side) => {
    const [from, to] = [seenWidthOf(design, side), seenWidthOf(page, side)];
    const isSame = isNear(edgeLineOf(design.part, side).width, edgeLineOf(page.part, side).width);
    return isSame || isNear(from, to) ? [] : [lengths('size', 'border-width', from, to)];
  });
}

/** The radius of a corner, or that of a box around it which cuts that corner off. */
function seenRadiusOf({ part, parent }: Node, corner: number): number {
  const sides = [SIDES.at(corner - 1), SIDES[corner]] as Side[];
  let radius = part.radius?.[corner] ?? 0;
  for (let outer = parent; outer; outer = outer.parent) {
    const { clips, rect, border, radius: radii } = outer.part;
    const isFlush = (side: Side): boolean =>
      insetOf(rect, part.rect, side) <= (border?.[side] ?? 0) + 0.5;
    if (clips && sides.every(isFlush)) radius = Math.max(radius, radii?.[corner] ?? 0);
  }
  return radius;
}

function radiusDifferences(design: Node, page: Node): Difference[] {
  const [a, b] = [design.part, page.part];
  const share = a.declared?.['border-radius'];
  if (![a, b].every(({ role }) => /surface|image/.test(role))) return [];
  if (share && share === b.declared?.['border-radius']) return [];
  const isFull = ({ rect }: Part, radius: number): boolean =>
    radius >= Math.min(rect.width, rect.height) / 2 - 0.5;
  return [0, 1, 2, 3].flatMap((corner) => {
    if (isNear(a.radius?.[corner] ?? 0, b.radius?.[corner] ?? 0)) return [];
    const [from, to] = [seenRadiusOf(design, corner), seenRadiusOf(page, corner)];
    const isPill = from > 0 && to > 0 && isFull(a, from) && isFull(b, to);
    if (isNear(from, to) || isPill || followsFont(design, page, from, to)) return [];
    return [{ ...lengths('radius', 'border-radius', from, to), label: 'corner radius' }];
  });
}

export function styleObservation(design: Node, page: Node, difference: Difference): Observation {
  const { kind, property, label, actual, expected } = difference;
  const own = kind === 'radius' ? [`radius of ${page.id}`] : [];
  return {
    kind,
    property,
    causes: [difference.cause ?? `${property} ${expected} ${actual}`, ...own],
    culprit: page,
    rank: page.part.role === 'icon' ? 1 : 0,
    design: placeAt(design),
    page: placeAt(page),
    tell: () => ({
      message: `The ${label} of ${page.part.name} is ${actual}, the design has ${expected}.`,
      advice: `Set the ${property} of ${page.part.name} to ${expected.replace(' px', 'px')}.`,
    }),
  };
}

export function observeStyle(page: Node): Observation[] {
  const design = page.twin;
  if (!design) return [];
  const hasFont = /text|icon/.test(page.part.role) && page.part.markup?.[0] !== 'svg';
  return [
    ...(hasFont ? fontDifferences(design, page) : []),
    ...colourDifferences(design, page),
    ...borderDifferences(design, page),
    ...radiusDifferences(design, page),
  ].map((difference) => styleObservation(design, page, difference));
}
