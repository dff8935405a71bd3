import { hasBackground, hasOutline, inkOf, isMedia } from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { kindOf, nameOf, sentence } from '../browser/naming.ts';
import { enclose, excess, intersect, isEmpty } from '../browser/rect.ts';
import { type Box, isInside, type Scene, scrolls, subtree } from '../browser/scene.ts';
import { groupBy } from '../report/lists.ts';
import { type Candidate, pixelTolerance, px, type SceneCheck } from './check.ts';
import { type Loss, lossesOf } from './shared/losses.ts';
import { pathTo } from './shared/paths.ts';

/** One pixel comes from rounding. */
const MIN_SCROLL_PX = 2;

interface Protrusion {
  box: Box;
  rect: Rect;
  amount: number;
}

/** A protrusion, with the outermost box that sticks out along with it. */
interface Carried extends Protrusion {
  outer: Box;
}

const isTopPage = ({ element }: Box): boolean =>
  /^(html|body)$/.test(element.tag) && element.parent <= 0;

const isUnwrappable = ({ element }: Box): boolean => /^(table|pre)$/.test(element.tag);

/** A wrapper is often only stretched by what is in it, so the box with a set width is at fault. */
function culpritIn(outer: Box, bounds: Rect): Box {
  const sticksOut = (box: Box): boolean => excess(box.rect, bounds).x >= 1;
  const inside = subtree(outer).filter((box) => sticksOut(box) && !box.scroller);
  const isSolid = (box: Box): boolean => isMedia(box) || hasBackground(box) || hasOutline(box);
  // An icon at the far end of a wide box is only carried along.
  const isLarge = ({ rect }: Box): boolean => rect.width >= outer.rect.width / 2;
  const large = inside.filter(isLarge);
  return (
    large.find((box) => box.fixedWidth) ?? large.find(isUnwrappable) ?? large.find(isSolid) ?? outer
  );
}

function describe({ box, rect, amount }: Protrusion, scene: Scene, effect: string): Candidate {
  const room = scene.viewport.port.width;
  const name = sentence(nameOf(box)) + (box.shown ? '' : ', which is invisible,');
  const size =
    rect.width > room
      ? `is ${px(rect.width)} wide in a ${px(room)} viewport`
      : `ends ${px(amount)} past the edge of a ${px(room)} viewport`;
  const [, value] = box.fixedWidth?.split(': ') ?? [];
  const flexible = value === '100vw' ? 'width: 100%' : `max-width: ${value}`;
  const general =
    rect === box.rect
      ? 'Let it shrink or wrap, or put it in a box with overflow-x: auto'
      : 'Let the text wrap, with white-space: normal or overflow-wrap: anywhere';
  return {
    box,
    amount,
    cause: box.fixedWidth && `${kindOf(scene.elements, box.index)} ${box.fixedWidth}`,
    message: `${name} ${size}, ${effect}`,
    advice: value ? `Replace ${box.fixedWidth} with ${flexible}` : general,
    marks: [
      { area: rect, note: `${px(rect.width)} wide: ${px(amount)} past the edge of the screen` },
    ],
  };
}

/** One wide item stretches a grid's column, and with it every other item in that column. */
function onePerColumn(protrusions: Carried[]): Protrusion[] {
  const blame = ({ box }: Protrusion): number => Number(!!box.fixedWidth || isUnwrappable(box));
  const columns = new Map<string, Protrusion>();
  for (const protrusion of protrusions) {
    const { parent, rect, index } = protrusion.outer;
    const isItem = parent?.style.display.includes('grid');
    const column = isItem ? `${parent?.index} ${rect.x} ${rect.width}` : String(index);
    const other = columns.get(column);
    if (!other || blame(protrusion) > blame(other)) columns.set(column, protrusion);
  }
  return [...columns.values()];
}

function findScrolling(scene: Scene): Candidate[] {
  const { port, extent, overflowX } = scene.viewport;
  const distance = extent.width - port.width;
  const [root] = scene.boxes;
  if (!root || !scrolls(overflowX) || distance < MIN_SCROLL_PX) return [];

  const found: Carried[] = [];
  const amountOf = (rect: Rect, reach: Rect): number => {
    const part = intersect(intersect(rect, reach), extent);
    return isEmpty(part) ? 0 : excess(part, port).x;
  };
  const visit = (box: Box): void => {
    if (box.scroller || box.pinned?.style.position === 'fixed') return;
    const amount = amountOf(box.rect, box.reach);
    if (amount >= MIN_SCROLL_PX && (!isTopPage(box) || box.fixedWidth)) {
      const culprit = culpritIn(box, port);
      found.push({ outer: box, box: culprit, rect: culprit.rect, amount });
      return;
    }
    const ink = box.scroll || inkOf(box).length === 0 ? undefined : enclose(inkOf(box));
    const inkAmount = ink ? amountOf(ink, box.innerReach) : 0;
    if (ink && inkAmount >= MIN_SCROLL_PX)
      found.push({ outer: box, box, rect: ink, amount: inkAmount });
    box.children.forEach(visit);
  };
  visit(root);

  // A pseudo-element or a margin has no box of its own to name.
  const page = { box: root, rect: { ...extent, height: port.height }, amount: distance };
  return (found.length > 0 ? onePerColumn(found) : [page]).map((protrusion) =>
    describe(protrusion, scene, 'so the page scrolls sideways'),
  );
}

/** The outermost box that takes the lost content past the edge. */
function carrierOf({ box, clipper, window }: Loss): Box {
  // A grid row's negative margin hangs out by design, and says nothing about what is in it.
  const sticksOut = (step: Box): boolean =>
    !isTopPage(step) && excess(step.rect, window).x > (step.pulled?.x ?? 0) + 1;
  return pathTo(box, clipper).findLast(sticksOut) ?? box;
}

function findLost(scene: Scene): Candidate[] {
  const atSide = lossesOf(scene).filter(({ atPageSide }) => atPageSide);
  return groupBy(atSide, carrierOf).map(([outer, losses]) => {
    const worst = losses.reduce((a, b) => (b.amount > a.amount ? b : a));
    const box = culpritIn(outer, worst.window);
    const rect = excess(box.rect, worst.window).x >= 1 ? box.rect : worst.rect;
    const seen = losses.find((loss) => loss.cutThrough && isInside(loss.box, outer));
    // A field may draw nothing itself, and leave its frame to a box around it.
    const drawn = seen?.kind === 'control' ? outer : seen?.box;
    const onlyImages = losses.every((loss) => loss.kind === 'image');
    return {
      ...describe({ box, rect, amount: worst.amount }, scene, 'and what lies beyond is cut off'),
      proofs: seen && drawn && [{ box: drawn, area: intersect(seen.rect, seen.window) }],
      doubt: onlyImages ? 'a picture may run off the page by design' : undefined,
    };
  });
}

export const pageOverflow: SceneCheck = {
  id: 'page-overflow',
  summary: 'the page scrolls sideways, or loses content past its edge',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find: (scene) => [...findScrolling(scene), ...findLost(scene)],
};
