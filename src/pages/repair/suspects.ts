// The boxes whose styles may end a defect.

import { isPage } from '../../browser/content.ts';
import { type Box, lineage, memoise, subtree } from '../../browser/scene.ts';
import type { Case } from './remedy.ts';

const MAX_ANCESTORS = 5;
const MAX_INSIDE = 6;
const COST_OF_A_STEP = 0.15;

export const isLayout = ({ defect }: Pick<Case, 'defect'>): boolean =>
  /^(page-overflow|text-overflow|clipped|overlap|covered-control|distorted-image|orphan-wrap|breakpoint-gap)$/.test(
    defect.rule,
  );

/** Each with a cost for its distance from the defect, the nearest first. */
export const suspectsOf = memoise(({ sighting, head }: Case): Map<Box, number> => {
  const { box, subject } = sighting.candidate;
  const cover = head.boxOf.get(box?.coveredBy ?? -1);
  const steps = new Map<Box, number>();
  const add = (one: Box, distance: number): void => {
    if (!isPage(one)) steps.set(one, Math.min(distance, steps.get(one) ?? distance));
  };
  for (const start of [box, subject, cover]) {
    [...lineage(start)].slice(0, MAX_ANCESTORS + 1).forEach(add);
  }
  // What is nearly as wide as the box may be what makes it so.
  const inside = box ? subtree(box).filter(({ rect }) => rect.width >= box.rect.width / 2) : [];
  for (const one of inside.slice(1, MAX_INSIDE + 1)) add(one, 2);
  const ordered = [...steps].sort((a, b) => a[1] - b[1]);
  return new Map(ordered.map(([one, distance]) => [one, distance * COST_OF_A_STEP]));
});
