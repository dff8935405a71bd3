// Designs that cut content off on purpose.

import { fontSizeOf, isMovedAlong, isOutOfFlow } from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { excess, intersect } from '../../browser/rect.ts';
import type { Box } from '../../browser/scene.ts';
import { isCarousel, isScriptedScroller } from './carousels.ts';
import { panelCutBy } from './opened.ts';
import { pathTo } from './paths.ts';
import { isPopup } from './popups.ts';
import { fadesOut, isExpandable } from './teasers.ts';

const DISPLAY_TYPE_PX = 72;
const SIZE = { x: 'width', y: 'height' } as const;

/** A line of text or a box, and the window that it does not fit. */
export interface Cut {
  box: Box;
  kind: 'text' | 'control' | 'image' | 'card';
  rect: Rect;
  axis: 'x' | 'y';
  /** Absent when it is the viewport that cuts. */
  clipper?: Box;
  window: Rect;
  /** Some of this very line or box shows. */
  cutThrough: boolean;
}

function isCentred(rect: Rect, { window, axis }: Cut): boolean {
  const middle = (of: Rect): number => of[axis] + of[SIZE[axis]] / 2;
  return Math.abs(middle(rect) - middle(window)) < 2;
}

/** The browser draws an ellipsis only for a block's own lines, and never in a flex box. */
function endsInEllipsis(box: Box, clipper: Box): boolean {
  const { textOverflow, display } = clipper.style;
  if (textOverflow === 'clip' || /flex|grid/.test(display)) return false;
  return pathTo(box, clipper).every(({ style }) => /^(inline|contents)/.test(style.display));
}

function isTruncated({ box, axis, clipper }: Cut): boolean {
  if (!clipper) return false;
  if (fadesOut(clipper)) return true;
  if (axis === 'x') return endsInEllipsis(box, clipper);
  const { webkitLineClamp, lineHeight = '' } = clipper.style;
  const height = clipper.scroll?.port.height ?? 0;
  const showsOneLine = Math.abs(Number.parseFloat(lineHeight) - height) <= 1;
  return webkitLineClamp !== 'none' || showsOneLine || isExpandable(clipper);
}

/** A marquee at the start of its run has not moved yet. */
const isRunningTrack = ({ animated }: Box, { axis, clipper }: Cut): boolean =>
  axis === 'x' && !!clipper && animated === true;

/** Drawers, hover captions and skip links wait outside until they are called. */
function isParked(step: Box, cut: Cut): boolean {
  const { box, kind, window, axis } = cut;
  const out = excess(step.rect, window)[axis];
  // A slot has no box, and so its rectangle lies at the page's origin.
  if (out < 1 || step.style.display === 'contents') return false;
  const isMoved = isMovedAlong(step, axis) || isRunningTrack(step, cut);
  if (isMoved && !isCentred(step.rect, cut)) return true;

  const pull = step.pulled?.[axis] ?? 0;
  const isAllOut = intersect(step.rect, window)[SIZE[axis]] <= 2;
  if (isAllOut) return isOutOfFlow(step) || pull >= step.rect[SIZE[axis]] / 2;
  if (pull >= out - 1 && kind !== 'text') return true;

  if (step.style.position !== 'absolute') return false;
  const isOrnament = kind === 'image' || (kind === 'text' && fontSizeOf(box) >= DISPLAY_TYPE_PX);
  return isOrnament || !(cut.cutThrough || isPopup(step, step.parent));
}

export function isCutOnPurpose(cut: Cut): boolean {
  const { box, clipper, kind, axis, rect, window } = cut;
  if (kind === 'image' && isCentred(rect, cut)) return true;
  const panel = panelCutBy(clipper, box);
  if (panel) return pathTo(box, panel).some((step) => isOutOfFlow(step) && isParked(step, cut));
  if (isTruncated(cut) || pathTo(box, clipper).some((step) => isParked(step, cut))) return true;
  if (isScriptedScroller(box, clipper)) return true;
  // The slide on show must still fit from top to bottom.
  const isSlideOnShow = axis === 'y' && intersect(box.rect, window).height > 1;
  const isSlideAside = intersect(rect, window).width <= 1;
  return (isSlideAside || !isSlideOnShow) && isCarousel(box, clipper);
}
