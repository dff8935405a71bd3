import {
  hasBackground,
  holdsContent,
  isDecoration,
  isVisible,
  visibleRectOf,
} from '../browser/content.ts';
import { nameOf, selectorOf, sentence } from '../browser/naming.ts';
import { areaOf, contains, intersect } from '../browser/rect.ts';
import { type Box, closest, isInside, type Scene } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { commonAncestor, isBehindModal, isCarousel, isPopup, pathTo } from './shared/patterns.ts';

const isControl = ({ element }: Box): boolean =>
  /^(a|button|input|select|label)$/.test(element.tag) || element.attributes.role === 'button';

function isIntended(control: Box, cover: Box, scene: Scene): boolean {
  const shared = commonAncestor(control, cover);
  if (isDecoration(control) || isBehindModal(control, scene)) return true;
  const layer = pathTo(cover, shared).at(-1);
  if (layer && holdsContent(layer) && isPopup(cover, shared)) return true;
  // A bar at the bottom, such as a cookie notice, is closed or scrolled away from.
  if (
    cover.pinned !== control.pinned &&
    cover.pinned &&
    cover.pinned.rect.y > 1 &&
    holdsContent(cover.pinned) &&
    !control.pinned
  )
    return true;
  if (control.clipper && isCarousel(control, control.clipper) && isInside(cover, control.clipper))
    return true;

  // A styled stand-in takes the clicks for a native field, and a stretched link for its card.
  const { tag, attributes } = control.element;
  const isNative =
    tag === 'select' || /^(checkbox|radio|file|range|color)$/.test(attributes.type ?? '');
  if (isNative && pathTo(control, shared).length <= 2) return true;
  const clicked = closest(cover, isControl);
  if (!clicked) return false;
  const target = clicked.element.attributes.href;
  const isInvisibleField = !clicked.shown && clicked.element.tag !== 'a';
  return isInvisibleField || (target !== undefined && target !== '#' && target === attributes.href);
}

function isCovered(control: Box, cover: Box): boolean {
  const seen = visibleRectOf(control);
  if (!isVisible(control) || seen.width < 4 || seen.height < 4) return false;
  if (areaOf(seen) < areaOf(control.rect) / 2) return false;
  if (!holdsContent(control) && !hasBackground(control)) return false;
  // An ancestor takes the click where the control is clipped, unless its ::before lies on top.
  if (isInside(control, cover)) return cover.pseudo !== undefined && contains(cover.rect, seen);
  return (
    cover.pseudo !== undefined || areaOf(intersect(cover.rect, seen)) > 0 || cover.lines.length > 0
  );
}

export const coveredControl: SceneCheck = {
  id: 'covered-control',
  severity: 'error',
  dependsOnFont: true,
  tolerance: anyIncrease,
  find(scene) {
    return scene.boxes.flatMap((control): Candidate[] => {
      const cover = scene.boxOf.get(control.coveredBy ?? -1);
      if (!cover || !isCovered(control, cover) || isIntended(control, cover, scene)) return [];
      const layer = pathTo(cover, commonAncestor(control, cover)).at(-1) ?? cover;
      const selector = selectorOf(scene.elements, cover.index);
      const name = holdsContent(cover) && !isInside(control, cover) ? nameOf(cover) : selector;
      return [
        {
          box: control,
          cause: selectorOf(scene.elements, layer.index),
          amount: 1,
          message: `${sentence(nameOf(control))} cannot be clicked: ${name} lies over it`,
          advice: `Move ${selector} off it, lower its z-index, or give it pointer-events: none`,
          marks: [{ area: control.rect, note: `Every click here lands on ${name}` }],
        },
      ];
    });
  },
};
