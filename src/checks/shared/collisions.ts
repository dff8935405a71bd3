// Where text and cards are drawn on top of each other, by geometry alone.

import {
  fontSizeOf,
  hasBackground,
  hasOutline,
  hasWords,
  holdsText,
  isDecoration,
  isOutOfFlow,
  isTransformed,
  isVisible,
  visibleInkOf,
  visibleRectOf,
} from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { contains, indexByRow, intersect } from '../../browser/rect.ts';
import { type Box, isInside, type Scene, subtree } from '../../browser/scene.ts';
import type { Proof } from '../check.ts';
import { isOpaque } from './layering.ts';
import { commonAncestor, pathTo } from './paths.ts';
import { backgroundIsOver, paintsOver, textIsOver } from './stacking.ts';

const MIN_OVERLAP_PX = 3;
const MIN_CARD_OVERLAP_PX = 8;
/** Text this much larger than the text on it is a watermark. */
const WATERMARK_RATIO = 3;

interface Piece {
  box: Box;
  rect: Rect;
}

export interface Collision {
  upper: Piece;
  lower: Piece;
  area: Rect;
  proofs: Proof[];
}

/** The part of an area that is on show in each scroller that holds `box` and not `other`. */
function withinScrollers(area: Rect, box: Box, other: Box): Rect {
  const { scroller } = box;
  if (!scroller?.scroll || isInside(other, scroller)) return area;
  return withinScrollers(intersect(area, scroller.scroll.port), scroller, other);
}

function meeting(a: Piece, b: Piece): Rect {
  const area = withinScrollers(intersect(a.rect, b.rect), a.box, b.box);
  return withinScrollers(area, b.box, a.box);
}

function isWatermark(upper: Box, lower: Box): boolean {
  const sizes = [fontSizeOf(upper), fontSizeOf(lower)];
  if (Math.max(...sizes) < Math.min(...sizes) * WATERMARK_RATIO) return false;
  return pathTo(lower, commonAncestor(upper, lower)).some(isOutOfFlow);
}

function textOnText(upper: Piece, lower: Piece, surfaces: Piece[]): Collision | undefined {
  const area = meeting(upper, lower);
  const least = Math.min(upper.rect.height, lower.rect.height);
  if (area.width < MIN_OVERLAP_PX || area.height < Math.max(2, least * 0.2)) return undefined;
  if (isWatermark(upper.box, lower.box)) return undefined;

  // A second copy on the same spot is an effect: an outline, a shadow, a progress bar's label.
  const isCopy =
    upper.box.element.text === lower.box.element.text && contains(upper.rect, lower.rect, 4);
  const isShielded = surfaces.some(
    ({ box, rect }) =>
      contains(rect, area) && paintsOver(box, lower.box) && !isInside(lower.box, box),
  );
  if (isCopy || isShielded || isDecoration(upper.box)) return undefined;
  return { upper, lower, area, proofs: [upper, lower].map(({ box }) => ({ box, area })) };
}

function surfaceOnText(upper: Piece, lower: Piece): Collision | undefined {
  const area = meeting(upper, lower);
  const leastHeight = Math.max(2, lower.rect.height * 0.3);
  if (area.width < MIN_OVERLAP_PX || area.height < leastHeight) return undefined;
  if (isInside(lower.box, upper.box) || !paintsOver(upper.box, lower.box)) return undefined;
  // A layer laid over the whole of its parent, like a photo over initials, replaces what is there.
  const shared = commonAncestor(upper.box, lower.box);
  if (shared && !upper.box.pinned && contains(upper.box.rect, shared.rect, 4)) return undefined;
  return { upper, lower, area, proofs: [{ box: lower.box, area, without: upper.box }] };
}

/** Text that hangs out of the bottom of its block, such as a float, onto the picture below. */
function textOnPicture(upper: Piece, lower: Piece): Collision | undefined {
  if (!lower.box.image) return undefined;
  const area = meeting(upper, lower);
  if (area.width < MIN_OVERLAP_PX || area.height < upper.rect.height / 2) return undefined;
  const shared = commonAncestor(upper.box, lower.box);
  const [toText, toPicture] = [pathTo(upper.box, shared), pathTo(lower.box, shared)];
  const block = toText.at(-1)?.rect;
  if (!block || block.height === 0 || block.y + block.height > lower.rect.y + 1) return undefined;
  const isPlaced = (box: Box): boolean => isOutOfFlow(box) || isTransformed(box) || !!box.pulled?.y;
  if ([...toText, ...toPicture].some(isPlaced)) return undefined;
  return { upper, lower, area, proofs: [upper, lower].map(({ box }) => ({ box, area })) };
}

/** Two cards that normal layout put side by side, and that have grown into each other. */
function cardOnCard(upper: Piece, lower: Piece): Collision | undefined {
  const area = meeting(upper, lower);
  if (Math.min(area.width, area.height) < MIN_CARD_OVERLAP_PX) return undefined;
  if (contains(lower.rect, upper.rect) || contains(upper.rect, lower.rect)) return undefined;
  const shared = commonAncestor(upper.box, lower.box);
  if (shared === upper.box || shared === lower.box) return undefined;
  if (!backgroundIsOver(upper.box, lower.box)) return undefined;

  const paths = [...pathTo(upper.box, shared), ...pathTo(lower.box, shared)];
  const axis = area.width < area.height ? 'x' : 'y';
  const pull = paths.reduce((sum, box) => sum + (box.pulled?.[axis] ?? 0), 0);
  const isPlaced = (box: Box): boolean =>
    isOutOfFlow(box) || isTransformed(box) || (box.style.float !== 'none' && box.parent === shared);
  const outgrowsParent = ({ parent, rect }: Box): boolean =>
    parent !== undefined && parent !== shared && !contains(parent.rect, rect, pull + 4);
  const isOnlyPulled = Math.min(area.width, area.height) < pull + MIN_CARD_OVERLAP_PX;
  if (isOnlyPulled || paths.some(isPlaced) || !paths.some(outgrowsParent)) return undefined;
  return { upper, lower, area, proofs: [{ box: lower.box, area, without: upper.box }] };
}

/** The bounds of an inline box that wraps take in its neighbours' words, so its lines stand for it. */
function fragmentsOf(piece: Piece): Piece[] {
  const { box } = piece;
  if (box.style.display !== 'inline') return [piece];
  const lines = subtree(box).flatMap((part) => visibleInkOf(part));
  const [first] = lines;
  const wraps = first && lines.some(({ y }) => y >= first.y + first.height);
  return wraps ? lines.map((rect) => ({ box, rect })) : [piece];
}

export function findCollisions({ boxes }: Scene): Collision[] {
  const lines = boxes
    .filter(hasWords)
    .flatMap((box) => visibleInkOf(box).map((rect) => ({ box, rect })));
  const pieces = (test: (box: Box) => boolean): Piece[] =>
    boxes
      .filter((box) => test(box) && isVisible(box))
      .map((box) => ({ box, rect: visibleRectOf(box) }));
  const cards = pieces(
    (box) =>
      box.style.display !== 'inline' && (hasBackground(box) || hasOutline(box)) && holdsText(box),
  );
  const linesNear = indexByRow(lines, ({ rect }) => rect);
  const surfacesNear = indexByRow(pieces(isOpaque).flatMap(fragmentsOf), ({ rect }) => rect);
  const cardsNear = indexByRow(cards, ({ rect }) => rect);

  const isAbove = (a: Piece, b: Piece): boolean =>
    a.box === b.box ? a.rect.y > b.rect.y : textIsOver(a.box, b.box);
  const overText = lines.flatMap((line) => {
    const surfaces = surfacesNear(line.rect);
    const others = linesNear(line.rect).filter((other) => isAbove(other, line));
    return [
      ...others.map((other) => textOnText(other, line, surfaces)),
      ...surfaces.map((surface) => surfaceOnText(surface, line) ?? textOnPicture(line, surface)),
    ];
  });
  const overCards = cards.flatMap((card) =>
    cardsNear(card.rect).map((other) => cardOnCard(other, card)),
  );
  return [...overText, ...overCards].filter((collision) => collision !== undefined);
}
