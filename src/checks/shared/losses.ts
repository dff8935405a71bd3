// Content that no scrolling brings into view. Past the viewport's side it is page-overflow's,
// and anywhere else clipped's.

import {
  hasBackground,
  hasOutline,
  hasWords,
  holdsText,
  inkOf,
  isDecoration,
  isField,
  isRotated,
} from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { contains, EVERYWHERE, excess, intersect, right } from '../../browser/rect.ts';
import { type Box, canScroll, memoise, reachInside, type Scene } from '../../browser/scene.ts';
import { type Cut, isCutOnPurpose } from './cropping.ts';
import { panelCutBy } from './opened.ts';
import { hasModal } from './popups.ts';

/** Less than this takes only the side bearing of a letter. */
const MIN_CUT_PX = 3;
/** A card may lose its border to rounding and still look whole. */
const MIN_BOX_CUT_PX = 8;

export interface Loss extends Cut {
  amount: number;
  atPageSide: boolean;
}

type Part = Pick<Cut, 'box' | 'kind' | 'rect'>;
type Cutter = Pick<Cut, 'clipper' | 'window'>;

function partsOf(box: Box): Part[] {
  if (!box.shown) return [];
  const lines = hasWords(box) ? inkOf(box) : [];
  const parts = lines.map((rect): Part => ({ box, kind: 'text', rect }));
  const { rect } = box;
  if (rect.width < 8 || rect.height < 8) return parts;
  if (isField(box)) return [...parts, { box, kind: 'control', rect }];
  if (box.image) return [{ box, kind: 'image', rect }];
  const isCutCard = !contains(box.reach, rect) && (hasBackground(box) || hasOutline(box));
  return isCutCard && holdsText(box) ? [...parts, { box, kind: 'card', rect }] : parts;
}

/** The innermost box that cuts a part, and the window that it leaves. */
function findCutter({ box, kind, rect }: Part, { viewport }: Scene): Cutter | undefined {
  const innermost = kind === 'text' && box.scroll ? box : box.clipper;
  for (let clipper = innermost; clipper; clipper = clipper.clipper) {
    if (!clipper.scroll) continue;
    const window = reachInside(clipper.scroll, clipper.style, EVERYWHERE);
    if (!contains(window, rect, 1)) return { clipper, window };
    if (canScroll(clipper)) return undefined;
  }
  const isFixed = box.pinned?.style.position === 'fixed';
  return { window: isFixed ? viewport.port : reachInside(viewport, viewport, EVERYWHERE) };
}

function cutsAtPageSide({ box, rect }: Part, { clipper, window }: Cutter, port: Rect): boolean {
  const pastEnd = right(rect) > right(window);
  // A scroller's own edges, since its content lies elsewhere with every scroll.
  const frame = clipper?.scroll && canScroll(clipper) ? clipper.scroll.port : window;
  const gapToEdge = pastEnd ? right(port) - right(frame) : frame.x - port.x;
  const spansPage = !clipper || frame.width > port.width / 2;
  return gapToEdge <= 1 && spansPage && clipper !== box;
}

function lossesOfPart(part: Part, scene: Scene): Loss[] {
  const { box, kind, rect } = part;
  if (contains(kind === 'text' ? box.innerReach : box.reach, rect, 1)) return [];
  const cutter = findCutter(part, scene);
  if (!cutter) return [];

  const showing = intersect(rect, cutter.window);
  // What lies wholly below the window is lost that way, however wide it is.
  const axes: Cut['axis'][] = showing.height <= 1 ? ['y'] : ['x', 'y'];
  return axes.map((axis) => ({
    ...part,
    ...cutter,
    axis,
    amount: excess(rect, cutter.window)[axis],
    cutThrough: showing.width > 1 && showing.height > 1,
    atPageSide: axis === 'x' && cutsAtPageSide(part, cutter, scene.viewport.port),
  }));
}

function isLargeEnough({ kind, amount, rect, window, atPageSide, cutThrough }: Loss): boolean {
  if (amount < (kind === 'text' ? MIN_CUT_PX : MIN_BOX_CUT_PX)) return false;
  if (kind === 'text' || kind === 'control') return true;
  // A band that runs from edge to edge looks the same however far it goes on.
  const isBand = kind === 'card' && rect.x <= window.x + 1 && right(rect) >= right(window) - 1;
  return atPageSide && cutThrough && !isBand;
}

/** Such as `left: -9999px`, which keeps text for screen readers. */
function isFarOff({ rect, window, cutThrough, amount }: Loss): boolean {
  const isBeforeStart = right(rect) < window.x - 500 || rect.y < window.y - 500;
  return isBeforeStart || (!cutThrough && amount > 5000);
}

function isWindowOpen({ box, clipper, axis, cutThrough }: Loss, scene: Scene): boolean {
  // An open dialog stops the page behind it from scrolling.
  if (!clipper) return axis === 'x' || box.pinned !== undefined || !hasModal(scene);
  const open = intersect(clipper.innerReach, clipper.rect);
  if (!clipper.shown || open.width < 4 || open.height < 4) return false;
  if (panelCutBy(clipper, box)) return true;
  // Text that is hidden whole, beside none that shows, is a label for an icon or a logo.
  return cutThrough || holdsText(clipper);
}

function isNoticed(loss: Loss, scene: Scene): boolean {
  if (!isLargeEnough(loss) || !isWindowOpen(loss, scene) || isFarOff(loss)) return false;
  return !isDecoration(loss.box) && !isRotated(loss.box) && !isCutOnPurpose(loss);
}

export const lossesOf = memoise((scene: Scene): Loss[] =>
  scene.boxes
    .flatMap(partsOf)
    .flatMap((part) => lossesOfPart(part, scene))
    .filter((loss) => isNoticed(loss, scene)),
);
