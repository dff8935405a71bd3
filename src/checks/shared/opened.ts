// What a visitor's action has opened. It may lie over the page, and must itself be whole and on top.

import { holdsContent, isOutOfFlow } from '../../browser/content.ts';
import { type Box, closest, isInside, lineage, memoise, type Scene } from '../../browser/scene.ts';
import { commonAncestor, pathTo } from './paths.ts';

/** More than a label that changes with its menu. */
const VIEW_PX = 100;

const isRoot = (box: Box): boolean =>
  !!box.opened && box.shown && !closest(box.parent, ({ opened }) => opened === box.opened);

/** The turns that brought a whole view, which has its own closed drawers. */
const viewTurns = memoise((page: Box): Set<number | undefined> => {
  const turns = new Set<number | undefined>();
  const visit = (box: Box): void => {
    if (isRoot(box) && !isOutOfFlow(box) && box.rect.height > VIEW_PX) turns.add(box.opened);
    box.children.forEach(visit);
  };
  visit(page);
  return turns;
});

const isPanel = memoise((box: Box): boolean => {
  if (!isRoot(box) || !isOutOfFlow(box)) return false;
  return !viewTurns([...lineage(box)].at(-1) ?? box).has(box.opened);
});

/** The opened menu, popover or dialog that a box is in. */
export const panelOf = (box: Box | undefined): Box | undefined => closest(box, isPanel);

export const turnOf = (box: Box | undefined): number =>
  Math.max(0, ...[...lineage(box)].map(({ opened = 0 }) => opened));

const lastTurnIn = memoise((box: Box): number =>
  box.children.reduce(
    (last, child) => Math.max(last, lastTurnIn(child)),
    box.shown ? (box.opened ?? 0) : 0,
  ),
);

const showsOpened = memoise(({ boxes }: Scene): boolean =>
  boxes.some((box) => box.opened && holdsContent(box)),
);

/** Such as a menu, its backdrop, or a header that has grown by one. A backdrop alone is left over. */
export function hasOpenedOver(upper: Box, lower: Box, scene: Scene): boolean {
  if (!showsOpened(scene)) return false;
  const path = pathTo(upper, commonAncestor(upper, lower));
  const layer = path.findLast((box) => isOutOfFlow(box) || box.pinned === box);
  return layer !== undefined && lastTurnIn(layer) > turnOf(lower);
}

/** It has opened, and what was there before is drawn over it. */
export function hasOpenedUnder(lower: Box, upper: Box): boolean {
  const panel = panelOf(lower);
  return panel !== undefined && !isInside(upper, panel) && turnOf(upper) < turnOf(panel);
}

/** The opened panel that a box is in, if the box that cuts it lies outside that. */
export function panelCutBy(clipper: Box | undefined, box: Box): Box | undefined {
  const panel = panelOf(box);
  return panel && !isInside(clipper, panel) ? panel : undefined;
}
