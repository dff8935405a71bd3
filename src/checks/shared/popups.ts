// What opens over a page and goes away again.

import {
  hasBackground,
  hintsOf,
  holdsText,
  isButton,
  isOutOfFlow,
  isVisible,
  shadowsOf,
  visibleTextIn,
} from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { areaOf, bottom, intersect } from '../../browser/rect.ts';
import { type Box, isInside, memoise, type Scene, subtree } from '../../browser/scene.ts';
import { pathTo } from './paths.ts';
import { backgroundIsOver } from './stacking.ts';

/** `menu` counts as a whole name or role: a `nav-menu` or a `side-menu` is there to stay. */
const POPUP =
  /dialog|modal| menu |(sub|context|mega)-?menu|listbox|tooltip|popover|popup|dropdown|toast|snackbar|alert\b|drawer|offcanvas|cookie|consent|lightbox|datepicker/;
const DISMISSES =
  /\b(close|dismiss|accept|agree|allow|reject|decline|ok|okay|got it|no thanks)\b|[×✕✖]/i;

/** With no telling name: a raised panel that hangs below its anchor, or whose button says so. */
function isDropdown(box: Box): boolean {
  const { parent } = box;
  if (!parent || !isOutOfFlow(box) || !hasBackground(box)) return false;
  const isOpener = ({ element }: Box): boolean => element.attributes['aria-expanded'] === 'true';
  const hangs = box.rect.y >= bottom(parent.rect) - 4 && shadowsOf(box).length > 0;
  return hangs || parent.children.some(isOpener);
}

export function isPopup(box: Box, limit: Box | undefined): boolean {
  const path = pathTo(box, limit);
  if (!path.some(isOutOfFlow)) return false;
  return path.some((step) => POPUP.test(hintsOf(step.element)) || isDropdown(step));
}

export const isDismissible = memoise((layer: Box): boolean =>
  subtree(layer)
    .filter((box) => isButton(box) && isVisible(box))
    .some((button) => {
      const { attributes, classes } = button.element;
      return DISMISSES.test(`${visibleTextIn(button)} ${attributes['aria-label']} ${classes}`);
    }),
);

export const fillsScreen = ({ rect }: Box, port: Rect): boolean =>
  areaOf(intersect(rect, port)) >= areaOf(port) * 0.9;

const isTopBar = ({ rect }: Box, port: Rect): boolean =>
  rect.y <= 1 && rect.height < port.height * 0.15;

/** A backdrop may be clear or only blur. Then the panel in its middle tells what it is. */
function holdsCentredPanel(box: Box, port: Rect): boolean {
  const isCentred = ({ rect }: Box): boolean =>
    Math.abs(rect.x + rect.width / 2 - port.width / 2) < 10;
  return subtree(box).some((part) => hasBackground(part) && holdsText(part) && isCentred(part));
}

/** The backdrop of an open dialog or drawer. */
const backdropOf = memoise(({ boxes, viewport: { port } }: Scene): Box | undefined => {
  const floating = boxes.filter((box) => isOutOfFlow(box) && isVisible(box));
  const panels = floating.filter((box) => holdsText(box) && !isTopBar(box, port));

  return floating.findLast((box) => {
    const { tag, attributes } = box.element;
    if (box.pinned && (tag === 'dialog' || attributes['aria-modal'] === 'true')) return true;
    if (!fillsScreen(box, port)) return false;
    if (!hasBackground(box) && !isPopup(box, box.parent) && !holdsCentredPanel(box, port)) {
      return false;
    }
    // With no panel on it, it is a left-over that blocks the page.
    return panels
      .filter((panel) => panel === box || backgroundIsOver(panel, box))
      .some((panel) => box.pinned !== undefined || isPopup(panel, panel.parent));
  });
});

export const hasModal = (scene: Scene): boolean => backdropOf(scene) !== undefined;

export function isBehindModal(box: Box, scene: Scene): boolean {
  const backdrop = backdropOf(scene);
  return backdrop !== undefined && !isInside(box, backdrop) && backgroundIsOver(backdrop, box);
}
