import {
  hasBackground,
  hasOutline,
  holdsContent,
  isButton,
  isDecoration,
  isVisible,
  visibleRectOf,
} from '../browser/content.ts';
import { nameOf, selectorOf, sentence } from '../browser/naming.ts';
import { areaOf, contains, touches } from '../browser/rect.ts';
import { type Box, closest, isInside, type Scene, subtree } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { isCarousel } from './shared/carousels.ts';
import { isSlideStack, waitsUnderneath } from './shared/layering.ts';
import { hasOpenedOver, hasOpenedUnder } from './shared/opened.ts';
import { branchOf, commonAncestor, pathTo } from './shared/paths.ts';
import { isBehindModal, isDismissible, isPopup } from './shared/popups.ts';

/** A smaller field is one that a script has replaced with a widget. */
const MIN_CONTROL_PX = 9;
const RESTYLED_TYPE = /^(checkbox|radio|file|range|color)$/;

const isControl = ({ element }: Box): boolean =>
  /^(a|button|input|select|label)$/.test(element.tag) || element.attributes.role === 'button';

const isDrawn = (box: Box): boolean => holdsContent(box) || hasBackground(box) || hasOutline(box);

function isOnShow(control: Box): boolean {
  const seen = visibleRectOf(control);
  if (!isVisible(control) || Math.min(seen.width, seen.height) < MIN_CONTROL_PX) return false;
  return areaOf(seen) >= areaOf(control.rect) / 2 && isDrawn(control) && !isDecoration(control);
}

function liesOver(cover: Box, control: Box): boolean {
  const seen = visibleRectOf(control);
  if (!isInside(control, cover)) {
    // A pinned box meets the control only after scrolling.
    if (cover.pinned !== control.pinned) return true;
    return touches(cover.rect, seen) || cover.pseudo !== undefined || cover.lines.length > 0;
  }
  // An ancestor also takes the click where the control is merely clipped.
  const isSunk = pathTo(control, cover).some(({ style }) => Number(style.zIndex) < 0);
  return isSunk || (cover.pseudo !== undefined && contains(cover.rect, seen));
}

/** The cover takes the click on the control's behalf. */
function standsIn(cover: Box, control: Box): boolean {
  const { tag, attributes } = control.element;
  const isRestyled = tag === 'select' || RESTYLED_TYPE.test(attributes.type ?? '');
  const isBeside = pathTo(control, commonAncestor(control, cover)).length <= 2;
  if (isRestyled && isBeside && (isDrawn(cover) || cover.pseudo)) return true;

  const clicked = closest(cover, isControl);
  if (!clicked) return false;
  const target = clicked.element.attributes.href;
  const isInvisibleField = !clicked.shown && clicked.element.tag !== 'a';
  const isSameLink = target !== undefined && target !== '#' && target === attributes.href;
  return isInvisibleField || isSameLink;
}

/** A visitor closes the cover, or moves on to the control's slide. */
function goesAway(cover: Box, control: Box, scene: Scene): boolean {
  if (hasOpenedOver(cover, control, scene)) return true;
  if (hasOpenedUnder(control, cover)) return !!cover.pinned && isDismissible(cover.pinned);
  if (isBehindModal(control, scene)) return true;
  if (isSlideStack(cover, control) || waitsUnderneath(cover, control, scene)) return true;
  const layer = branchOf(cover, control);
  if (!layer || !holdsContent(layer)) return false;
  if (isPopup(cover, layer.parent)) return true;
  if (cover.pinned && cover.pinned !== control.pinned && isDismissible(cover.pinned)) return true;
  const { clipper } = control;
  return clipper !== undefined && isInside(cover, clipper) && isCarousel(control, clipper);
}

/** Such as a notice whose button we cannot read. A bar of links is there to stay. */
function mayClose({ pinned }: Box, control: Box): boolean {
  if (!pinned || control.pinned || pinned.rect.y <= 1) return false;
  if (subtree(pinned).some(({ element }) => element.tag === 'nav')) return false;
  return subtree(pinned).some((box) => isButton(box) || box.element.tag === 'iframe');
}

function describe(control: Box, cover: Box, { elements }: Scene): Candidate {
  const selector = selectorOf(elements, cover.index);
  const ownName = holdsContent(cover) && !isInside(control, cover) ? nameOf(cover) : selector;
  const isPseudo = cover.pseudo && (isInside(control, cover) || !touches(cover.rect, control.rect));
  const name = isPseudo && !cover.pinned ? `a pseudo-element of ${ownName}` : ownName;
  return {
    box: control,
    cause: selectorOf(elements, (branchOf(cover, control) ?? cover).index),
    amount: 1,
    message: `${sentence(nameOf(control))} cannot be clicked: ${name} lies over it`,
    advice: `Move ${selector} off it, lower its z-index, or give it pointer-events: none`,
    marks: [{ area: control.rect, note: `Every click here lands on ${name}` }],
    doubt: mayClose(cover, control) ? 'a visitor may be able to close what covers it' : undefined,
  };
}

export const coveredControl: SceneCheck = {
  id: 'covered-control',
  summary: 'a control cannot be clicked',
  severity: 'error',
  dependsOnFont: true,
  tolerance: anyIncrease,
  find(scene) {
    return scene.boxes.flatMap((control): Candidate[] => {
      const cover = scene.boxOf.get(control.coveredBy ?? -1);
      if (!cover || !isOnShow(control) || !liesOver(cover, control)) return [];
      if (standsIn(cover, control) || goesAway(cover, control, scene)) return [];
      return [describe(control, cover, scene)];
    });
  },
};
