// Content that no scrolling brings into view. Past the viewport's side it is page-overflow's,
// and anywhere else clipped's.

import {
  fontSizeOf,
  hasBackground,
  hasOutline,
  hasWords,
  holdsText,
  inkOf,
  isDecoration,
  isField,
  isOutOfFlow,
  isRotated,
  isTransformed,
} from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { contains, EVERYWHERE, excess, intersect, right } from '../../browser/rect.ts';
import { type Box, canScroll, memoise, reachInside, type Scene } from '../../browser/scene.ts';
import { hasModal, isCarousel, isExpandable, isPopup, pathTo } from './patterns.ts';

/** Less than this takes only the side bearing of a letter. */
const MIN_CUT_PX = 3;
/** A card may lose its border to rounding and still look whole. */
const MIN_BOX_CUT_PX = 8;
const DISPLAY_TYPE_PX = 72;

export interface Loss {
  box: Box;
  kind: 'text' | 'control' | 'image' | 'card';
  rect: Rect;
  axis: 'x' | 'y';
  amount: number;
  /** Absent when it is the viewport that cuts. */
  clipper?: Box;
  window: Rect;
  /** Some of this very line or box shows. */
  cutThrough: boolean;
  atPageSide: boolean;
}

function partsOf(box: Box): Pick<Loss, 'kind' | 'rect'>[] {
  if (!box.shown) return [];
  const parts = hasWords(box) ? inkOf(box).map((rect) => ({ kind: 'text' as const, rect })) : [];
  const { rect } = box;
  if (rect.width < 8 || rect.height < 8) return parts;
  if (isField(box)) return [...parts, { kind: 'control', rect }];
  if (box.image) return [{ kind: 'image', rect }];
  const isCard = (hasBackground(box) || hasOutline(box)) && !contains(box.reach, rect);
  return isCard && holdsText(box) ? [...parts, { kind: 'card', rect }] : parts;
}

/** The innermost box that cuts a rectangle, and the window that it leaves. */
function findCutter(
  box: Box,
  rect: Rect,
  own: boolean,
  scene: Scene,
): Pick<Loss, 'clipper' | 'window'> | undefined {
  for (let clipper = own && box.scroll ? box : box.clipper; clipper; clipper = clipper.clipper) {
    if (!clipper.scroll) continue;
    const window = reachInside(clipper.scroll, clipper.style, EVERYWHERE);
    if (!contains(window, rect, 1)) return { clipper, window };
    if (canScroll(clipper)) return undefined;
  }
  const { viewport } = scene;
  const isFixed = box.pinned?.style.position === 'fixed';
  return { window: isFixed ? viewport.port : reachInside(viewport, viewport, EVERYWHERE) };
}

function isTruncatedOnPurpose({ box, axis, clipper }: Loss): boolean {
  if (!clipper) return false;
  const { textOverflow, webkitLineClamp, lineHeight, display } = clipper.style;
  if (axis === 'x') {
    const inline = pathTo(box, clipper).every(({ style }) =>
      /^(inline|contents)/.test(style.display),
    );
    return textOverflow !== 'clip' && inline && !/flex|grid/.test(display);
  }
  const height = clipper.scroll?.port.height ?? 0;
  const showsOneLine = Math.abs(Number.parseFloat(lineHeight ?? '') - height) <= 1;
  return webkitLineClamp !== 'none' || showsOneLine || isExpandable(clipper);
}

/** Drawers, hover captions and skip links wait outside until they are called. */
function isParked(loss: Loss): boolean {
  const { box, clipper, window, axis } = loss;
  const size = axis === 'x' ? 'width' : 'height';
  const middle = (rect: Rect): number => rect[axis] + rect[size] / 2;
  return pathTo(box, clipper).some((step) => {
    const out = excess(step.rect, window)[axis];
    if (out < 1) return false;
    const isCentred = Math.abs(middle(step.rect) - middle(window)) < 2;
    if (isTransformed(step) && !isCentred) return true;
    const showing = intersect(step.rect, window)[size];
    const pull = step.pulled?.[axis] ?? 0;
    if (showing <= 2) return isOutOfFlow(step) || pull >= step.rect[size] / 2;
    if (pull >= out - 1 && loss.kind !== 'text') return true;
    if (step.style.position !== 'absolute') return false;
    const isOrnament =
      loss.kind === 'image' || (loss.kind === 'text' && fontSizeOf(box) >= DISPLAY_TYPE_PX);
    return isOrnament || !(loss.cutThrough || isPopup(step, step.parent));
  });
}

function isNoticed(loss: Loss, scene: Scene): boolean {
  const { box, clipper, window, kind, rect } = loss;
  const isSolid = kind === 'card' || kind === 'image';
  if (loss.amount < (kind === 'text' ? MIN_CUT_PX : MIN_BOX_CUT_PX)) return false;
  if (isSolid && !(loss.atPageSide && loss.cutThrough)) return false;
  // A band that runs from edge to edge looks the same however far it goes on.
  if (isSolid && rect.x <= window.x + 1 && right(rect) >= right(window) - 1 && kind === 'card')
    return false;

  if (clipper) {
    const open = intersect(clipper.innerReach, clipper.rect);
    if (!clipper.shown || open.width < 4 || open.height < 4) return false;
    // Text that is hidden whole, beside none that shows, is a label for an icon or a logo.
    if (!loss.cutThrough && !holdsText(clipper)) return false;
  } else if (loss.axis === 'y' && !box.pinned && hasModal(scene)) return false;

  const isFarOff =
    right(rect) < window.x - 500 ||
    rect.y < window.y - 500 ||
    (!loss.cutThrough && loss.amount > 5000);
  if (isFarOff || isDecoration(box) || isRotated(box)) return false;
  return !isTruncatedOnPurpose(loss) && !isParked(loss) && !isCarousel(box, clipper);
}

export const lossesOf = memoise((scene: Scene): Loss[] => {
  const { port } = scene.viewport;
  const losses: Loss[] = [];
  for (const box of scene.boxes) {
    for (const { kind, rect } of partsOf(box)) {
      if (contains(kind === 'text' ? box.innerReach : box.reach, rect, 1)) continue;
      const cutter = findCutter(box, rect, kind === 'text', scene);
      if (!cutter) continue;
      const { window } = cutter;
      const out = excess(rect, window);
      const showing = intersect(rect, window);
      const cutThrough = showing.width > 1 && showing.height > 1;
      // What lies wholly below the window is lost that way, however wide it is.
      const axes = showing.height <= 1 ? (['y'] as const) : (['x', 'y'] as const);
      const pastEnd = right(rect) > right(window);
      const edgeGap = pastEnd ? right(port) - right(window) : window.x - port.x;
      const spansPage = !cutter.clipper || window.width > port.width / 2;

      for (const axis of axes) {
        const atPageSide = axis === 'x' && edgeGap <= 1 && spansPage && cutter.clipper !== box;
        const loss = {
          box,
          kind,
          rect,
          axis,
          amount: out[axis],
          ...cutter,
          cutThrough,
          atPageSide,
        };
        if (isNoticed(loss, scene)) losses.push(loss);
      }
    }
  }
  return losses;
});
