import { isDecoration, isRotated } from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import type { Box, Scene } from '../browser/scene.ts';
import { groupBy } from '../report/lists.ts';
import { type Candidate, pixelTolerance, px, type SceneCheck } from './check.ts';
import { type Collision, findCollisions } from './shared/collisions.ts';
import { isAvatarStack, isBadge, isSlideStack, waitsUnderneath } from './shared/layering.ts';
import { hasOpenedOver, hasOpenedUnder } from './shared/opened.ts';
import { branchOf, commonAncestor } from './shared/paths.ts';
import { isBehindModal, isDismissible, isPopup } from './shared/popups.ts';

/** A pinned box covers for good only as a header or a sidebar: scrolling frees the rest. */
function isPassing(upper: Box, lower: Box, { viewport }: Scene): boolean {
  const { pinned } = upper;
  if (pinned === lower.pinned) return false;
  if (!pinned || isDismissible(pinned)) return true;
  const isSidebar =
    pinned.style.position === 'fixed' && pinned.rect.height > viewport.port.height * 0.7;
  return pinned.rect.y > 1 && !isSidebar;
}

function isIntended(
  { upper: { box: upper }, lower: { box: lower } }: Collision,
  scene: Scene,
): boolean {
  if (hasOpenedOver(upper, lower, scene)) return true;
  if (hasOpenedUnder(lower, upper)) return !!upper.pinned && isPassing(upper, lower, scene);
  const shared = commonAncestor(upper, lower);
  if (isPassing(upper, lower, scene) || isBehindModal(lower, scene)) return true;
  if (isPopup(upper, shared) || isPopup(lower, shared)) return true;
  if (isDecoration(lower) || isRotated(upper) || isRotated(lower)) return true;
  const designs = [isBadge, isSlideStack, isAvatarStack, waitsUnderneath];
  return designs.some((isDesign) => isDesign(upper, lower, scene));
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
  summary: 'content is drawn over content',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find(scene) {
    const collisions = findCollisions(scene).filter((collision) => !isIntended(collision, scene));
    // One candidate for each block that runs into others, however many lines it hits.
    const blockOf = ({ upper, lower }: Collision): Box =>
      branchOf(upper.box, lower.box) ?? upper.box;
    return groupBy(collisions, blockOf).map(([block, own]) => describe(block, own));
  },
};
