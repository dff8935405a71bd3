import {
  colourOf,
  fontSizeOf,
  hasBackground,
  hasOutline,
  hasWords,
  holdsText,
  isDecoration,
  isOutOfFlow,
  isRotated,
  isTransformed,
  isVisible,
  visibleInkOf,
  visibleRectOf,
  visibleTextIn,
} from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { contains, enclose, indexByRow, intersect } from '../browser/rect.ts';
import { type Box, isInside, memoise, type Scene } from '../browser/scene.ts';
import { type Candidate, type Proof, pixelTolerance, px, type SceneCheck } from './check.ts';
import { commonAncestor, isBehindModal, isCarousel, isPopup, pathTo } from './shared/patterns.ts';
import { backgroundIsOver, paintsOver, textIsOver } from './shared/stacking.ts';

const MIN_OVERLAP_PX = 3;
const MIN_CARD_OVERLAP_PX = 8;
/** Text this much larger than the text on it is a watermark. */
const WATERMARK_RATIO = 3;
const MAX_BADGE_LENGTH = 3;

interface Piece {
  box: Box;
  rect: Rect;
}

interface Collision {
  upper: Piece;
  lower: Piece;
  area: Rect;
  proofs: Proof[];
}

const isOpaque = memoise((box: Box): boolean => {
  const { backgroundColor, backgroundImage } = box.style;
  const solidGradient = backgroundImage.includes('gradient') && !backgroundImage.includes('rgba');
  const isPicture = box.element.tag === 'video' || (box.image !== undefined && !box.image.broken);
  return box.opacity > 0.9 && (isPicture || solidGradient || colourOf(backgroundColor).alpha > 0.9);
});

/** Where two pieces meet, leaving out what a scroller hides of one and not of the other. */
function meeting(a: Piece, b: Piece): Rect {
  let area = intersect(a.rect, b.rect);
  for (const [one, other] of [
    [a.box, b.box],
    [b.box, a.box],
  ] as const) {
    for (let box = one.scroller; box?.scroll && !isInside(other, box); box = box.scroller) {
      area = intersect(area, box.scroll.port);
    }
  }
  return area;
}

function isIntended(upper: Box, lower: Box, scene: Scene): boolean {
  const shared = commonAncestor(upper, lower);
  // Scrolling frees content from a pinned box, unless that box holds the top of the screen.
  if (upper.pinned !== lower.pinned && upper.pinned && upper.pinned.rect.y > 1) return true;
  if (upper.pinned !== lower.pinned && !upper.pinned) return true;
  if (isPopup(upper, shared) || isPopup(lower, shared)) return true;
  if (isBehindModal(lower, scene) || isDecoration(lower)) return true;
  if (isRotated(upper) || isRotated(lower)) return true;

  const floating = pathTo(upper, shared).findLast(isOutOfFlow);
  const isSmall = floating && floating.rect.width <= 40 && floating.rect.height <= 32;
  if (floating && isSmall && visibleTextIn(floating).length <= MAX_BADGE_LENGTH) return true;
  // Slides that fade into each other lie in a stack.
  const [top, under] = [pathTo(upper, shared).at(-1), pathTo(lower, shared).at(-1)];
  const stacked =
    top && under && contains(top.rect, under.rect, 2) && contains(under.rect, top.rect, 2);
  return Boolean(stacked && (isOpaque(top) || isOpaque(upper) || isCarousel(upper, shared)));
}

function textOnText(upper: Piece, lower: Piece, surfaces: Piece[]): Collision | undefined {
  const area = meeting(upper, lower);
  const least = Math.min(upper.rect.height, lower.rect.height);
  if (area.width < MIN_OVERLAP_PX || area.height < Math.max(2, least * 0.2)) return undefined;
  const sizes = [fontSizeOf(upper.box), fontSizeOf(lower.box)];
  const floats = pathTo(lower.box, commonAncestor(upper.box, lower.box)).some(isOutOfFlow);
  if (floats && Math.max(...sizes) >= Math.min(...sizes) * WATERMARK_RATIO) return undefined;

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
  if (area.width < MIN_OVERLAP_PX || area.height < Math.max(2, lower.rect.height * 0.3))
    return undefined;
  if (isInside(lower.box, upper.box) || !paintsOver(upper.box, lower.box)) return undefined;
  // A layer laid over the whole of its parent, like a photo over initials, replaces what is there.
  const shared = commonAncestor(upper.box, lower.box);
  if (shared && !upper.box.pinned && contains(upper.box.rect, shared.rect, 4)) return undefined;
  return { upper, lower, area, proofs: [{ box: lower.box, area, without: upper.box }] };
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
  const placed = paths.some(
    (box) =>
      isOutOfFlow(box) ||
      isTransformed(box) ||
      (box.style.float !== 'none' && box.parent === shared),
  );
  const outgrown = paths.some(
    (box) => box.parent !== shared && box.parent && !contains(box.parent.rect, box.rect, pull + 4),
  );
  if (placed || !outgrown || Math.min(area.width, area.height) < pull + MIN_CARD_OVERLAP_PX)
    return undefined;
  return { upper, lower, area, proofs: [{ box: lower.box, area, without: upper.box }] };
}

function findCollisions({ boxes }: Scene): (Collision | undefined)[] {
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
  const surfacesNear = indexByRow(pieces(isOpaque), ({ rect }) => rect);
  const cardsNear = indexByRow(cards, ({ rect }) => rect);

  const isAbove = (a: Piece, b: Piece): boolean =>
    a.box === b.box ? a.rect.y > b.rect.y : textIsOver(a.box, b.box);
  const overText = lines.flatMap((line) => {
    const surfaces = surfacesNear(line.rect);
    const others = linesNear(line.rect).filter((other) => isAbove(other, line));
    return [
      ...others.map((other) => textOnText(other, line, surfaces)),
      ...surfaces.map((surface) => surfaceOnText(surface, line)),
    ];
  });
  const overCards = cards.flatMap((card) =>
    cardsNear(card.rect).map((other) => cardOnCard(other, card)),
  );
  return [...overText, ...overCards];
}

function describe(box: Box, collisions: Collision[]): Candidate {
  const depth = ({ area }: Collision): number => Math.min(area.width, area.height * 4);
  const worst = collisions.reduce((a, b) => (depth(b) > depth(a) ? b : a));
  const { upper, lower, area } = worst;
  const size = `${Math.round(area.width)} × ${px(area.height)}`;
  const message =
    upper.box === lower.box
      ? `The lines of ${nameOf(upper.box)} run into each other`
      : `${sentence(nameOf(upper.box))} is drawn over ${nameOf(lower.box)}`;
  return {
    box,
    subject: lower.box,
    amount: depth(worst),
    message: `${message}, across ${size}`,
    advice:
      'Give them room: let the row wrap, or take back the size, margin or offset that moves one onto the other',
    marks: [{ area: enclose([area, lower.rect]), note: `${size} of overlap` }],
    proofs: worst.proofs,
  };
}

export const overlap: SceneCheck = {
  id: 'overlap',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find(scene) {
    // One candidate for each block that runs into others, however many lines it hits.
    const byBlock = new Map<Box, Collision[]>();
    for (const collision of findCollisions(scene)) {
      if (!collision || isIntended(collision.upper.box, collision.lower.box, scene)) continue;
      const { upper, lower } = collision;
      const block = pathTo(upper.box, commonAncestor(upper.box, lower.box)).at(-1) ?? upper.box;
      const collisions = byBlock.get(block) ?? [];
      collisions.push(collision);
      byBlock.set(block, collisions);
    }
    return [...byBlock].map(([block, collisions]) => describe(block, collisions));
  },
};
