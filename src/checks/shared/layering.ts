// Designs that lay one thing on another.

import {
  colourOf,
  fontSizeOf,
  hasBackground,
  holdsContent,
  isOutOfFlow,
  isSkipLink,
  visibleTextIn,
} from '../../browser/content.ts';
import { contains } from '../../browser/rect.ts';
import { type Box, closest, memoise, type Scene, subtree } from '../../browser/scene.ts';
import { branchOf, commonAncestor, pathTo } from './paths.ts';
import { fillsScreen } from './popups.ts';

const MAX_BADGE = { width: 40, height: 32, characters: 3 };
const MAX_AVATAR_PX = 64;

export const isOpaque = memoise((box: Box): boolean => {
  const { backgroundColor, backgroundImage } = box.style;
  const solidGradient = backgroundImage.includes('gradient') && !backgroundImage.includes('rgba');
  const isPicture = box.element.tag === 'video' || (box.image !== undefined && !box.image.broken);
  return box.opacity > 0.9 && (isPicture || solidGradient || colourOf(backgroundColor).alpha > 0.9);
});

export function isBadge(upper: Box, lower: Box): boolean {
  const badge = pathTo(upper, commonAncestor(upper, lower)).findLast(isOutOfFlow);
  if (!badge || badge.rect.width > MAX_BADGE.width || badge.rect.height > MAX_BADGE.height) {
    return false;
  }
  if (visibleTextIn(badge).length > MAX_BADGE.characters) return false;
  // A bare count is a badge only on an icon, which a font may draw from a word.
  const isOnIcon = lower.lines.every(({ width }) => width <= fontSizeOf(lower) * 1.5);
  return isOnIcon || subtree(badge).some(hasBackground);
}

/** Slides that fade into each other lie exactly on top of each other. */
export function isSlideStack(upper: Box, lower: Box): boolean {
  const [top, under] = [branchOf(upper, lower), branchOf(lower, upper)];
  if (!top || !under || !holdsContent(top)) return false;
  const sameSpot = contains(top.rect, under.rect, 2) && contains(under.rect, top.rect, 2);
  const hides = (box: Box): boolean => isOpaque(box) && contains(box.rect, top.rect, 2);
  const showsPicture = top.style.backgroundImage.includes('url(');
  return sameSpot && (showsPicture || [top, ...top.children, upper].some(hides));
}

/** A row of small, equal discs, each pulled onto the one before. */
export function isAvatarStack(upper: Box, lower: Box): boolean {
  const [top, under] = [branchOf(upper, lower), branchOf(lower, upper)];
  if (!top || !under || !(top.pulled?.x || under.pulled?.x)) return false;
  const size = top.rect.width;
  const sides = [top.rect.height, under.rect.width, under.rect.height];
  return size <= MAX_AVATAR_PX && sides.every((side) => Math.abs(side - size) <= 4);
}

/** A skip link, or a drawer that the whole page slides off, waits underneath until it is called. */
export function waitsUnderneath(upper: Box, lower: Box, { viewport: { port } }: Scene): boolean {
  if (closest(lower, isSkipLink)) return true;
  const drawer = branchOf(lower, upper);
  if (!drawer || !isOutOfFlow(drawer) || drawer.rect.height < port.height * 0.8) return false;
  const isPageSheet = (box: Box): boolean =>
    isOpaque(box) && fillsScreen(box, port) && holdsContent(box);
  return pathTo(upper, drawer.parent).some(isPageSheet);
}
