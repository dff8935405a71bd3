import {
  bordersOf,
  colourOf,
  hasBackground,
  hasWords,
  hintsOf,
  isDecoration,
  isField,
  isMovedAlong,
  isOutOfFlow,
  isPage,
  isRotated,
  isVisible,
  shadowsOf,
  visibleInkOf,
  visibleRectOf,
} from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { bottom, contains, partOutside, right } from '../browser/rect.ts';
import { type Box, canScroll, closest, memoise, type Scene } from '../browser/scene.ts';
import { type Candidate, pixelTolerance, px, type SceneCheck } from './check.ts';
import { isBehindModal } from './shared/popups.ts';

const MIN_SPILL_PX = 3;
const SIDES = ['top', 'right', 'bottom', 'left'] as const;

const colourBehind = ({ parent }: Box): string =>
  closest(parent, hasBackground)?.style.backgroundColor ?? 'rgb(255, 255, 255)';

function standsOut(box: Box): boolean {
  const { style } = box;
  // A gradient under clear letters is clipped to them, and draws no box.
  const fillsLetters = colourOf(style.webkitTextFillColor ?? 'black').alpha === 0;
  if (style.backgroundImage.includes('gradient')) return !fillsLetters;
  return (
    colourOf(style.backgroundColor).alpha > 0.02 && style.backgroundColor !== colourBehind(box)
  );
}

/** A cell may span rows, and a bar is as long as its value whatever its label needs. */
function isMeantToHold(box: Box): boolean {
  if (isPage(box) || /^(inline|contents|table-row)$/.test(box.style.display)) return false;
  return ![box, box.parent].some((bar) => bar && /progress-?bar/.test(hintsOf(bar.element)));
}

/** Whether a person can see each of a box's edges, in the order of SIDES. */
const visibleEdges = memoise((box: Box): boolean[] => {
  if (!box.shown || box.rect.width < 8 || box.rect.height < 8 || !isMeantToHold(box)) return [];
  const isSurrounded = standsOut(box) || shadowsOf(box).some(({ surrounds }) => surrounds);
  if (isSurrounded) return [true, true, true, true];
  return box.style.borderColor === colourBehind(box) ? [] : bordersOf(box);
});

/** What is placed outside on purpose, like a badge on a corner, has not spilled. */
const isPlaced = memoise(
  (box: Box): boolean => isOutOfFlow(box) || isMovedAlong(box, 'x') || isMovedAlong(box, 'y'),
);

interface Spill {
  content: Box;
  rect: Rect;
  container: Box;
  side: (typeof SIDES)[number];
  amount: number;
}

/** The first visible edge that a piece of content crosses on its way out. */
function findSpill(
  content: Box,
  rect: Rect,
  start: Box | undefined,
  port: Rect,
): Spill | undefined {
  const pull = { x: 0, y: 0 };
  let inner = start === content ? undefined : content;
  for (let container = start; container; container = container.parent) {
    if (inner && isPlaced(inner)) return undefined;
    if (canScroll(container) || container.element.tag === 'iframe') return undefined;
    pull.x += inner?.pulled?.x ?? 0;
    pull.y += inner?.pulled?.y ?? 0;
    inner = container;
    const bounds = container.rect;
    if (contains(bounds, rect)) continue;

    const edges = visibleEdges(container);
    // An edge that is the viewport's own is page-overflow's.
    const amounts = [
      bounds.y - rect.y - pull.y,
      right(bounds) >= right(port) - 1 ? 0 : right(rect) - right(bounds) - pull.x,
      bottom(rect) - bottom(bounds) - pull.y,
      bounds.x <= port.x + 1 ? 0 : bounds.x - rect.x - pull.x,
    ].map((amount, side) => (edges[side] ? amount : 0));
    const amount = Math.max(...amounts);
    const side = SIDES[amounts.indexOf(amount)];
    if (side && amount >= MIN_SPILL_PX) return { content, rect, container, side, amount };
  }
  return undefined;
}

function spillsOf(box: Box, { viewport }: Scene): (Spill | undefined)[] {
  const lines = hasWords(box) ? visibleInkOf(box) : [];
  const spills = lines.map((line) => findSpill(box, line, box, viewport.port));
  const isSolid = isField(box) || /^(img|video|canvas|iframe)$/.test(box.element.tag);
  if (isSolid && isVisible(box)) {
    spills.push(findSpill(box, visibleRectOf(box), box.parent, viewport.port));
  }
  return spills;
}

function describe({ content, rect, container, side, amount }: Spill): Candidate {
  const sideways = side === 'left' || side === 'right';
  const size = sideways ? `${px(container.rect.width)} wide` : `${px(container.rect.height)} high`;
  return {
    box: container,
    subject: content,
    amount,
    message:
      content === container
        ? `${sentence(nameOf(content))} spills ${px(amount)} out of the ${side} of its own box, which is ${size}`
        : `${sentence(nameOf(content))} spills ${px(amount)} out of the ${side} of a box that is ${size}`,
    advice: sideways
      ? 'Let the content wrap or shrink, or let the box grow, with min-width in place of width'
      : 'Let the box grow, with min-height in place of height',
    marks: [{ area: rect, note: `${px(amount)} outside a box that is ${size}` }],
    proofs: [{ box: content, area: partOutside(rect, container.rect) }],
  };
}

export const textOverflow: SceneCheck = {
  id: 'text-overflow',
  summary: 'content spills out of its box',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find(scene) {
    const worst = new Map<Box, Spill>();
    for (const spill of scene.boxes.flatMap((box) => spillsOf(box, scene))) {
      if (!spill || spill.amount <= (worst.get(spill.container)?.amount ?? 0)) continue;
      const { content, container } = spill;
      if (isDecoration(content) || isRotated(content) || isBehindModal(content, scene)) continue;
      worst.set(container, spill);
    }
    return [...worst.values()].map(describe);
  },
};
