// Designs that cut or cover content on purpose.

import {
  hasBackground,
  hintsOf,
  holdsText,
  isOutOfFlow,
  isTransformed,
  isVisible,
  visibleTextIn,
} from '../../browser/content.ts';
import { areaOf, intersect, touches } from '../../browser/rect.ts';
import { type Box, closest, isInside, memoise, type Scene, subtree } from '../../browser/scene.ts';
import { backgroundIsOver } from './stacking.ts';

const SLIDER = /carousel|slide|swiper|slick|splide|glide|embla|flickity|marquee|ticker|owl-/;
const SCRIPTED_SCROLLER =
  /\bps\b|simplebar|mcustomscroll|slimscroll|nicescroll|os-viewport|scroll-?area|leaflet|mapbox|maplibre|gm-style|cropper|monaco|codemirror/;
const POPUP =
  /dialog|modal|menu\b|listbox|tooltip|popover|popup|dropdown|toast|snackbar|alert\b|drawer|offcanvas|cookie|consent|lightbox|datepicker/;
const EXPANDS = /\b(more|expand|show all|view all|see all|continue reading)\b/i;

/** The boxes from `box` up to, and without, `limit`. */
export function pathTo(box: Box, limit: Box | undefined): Box[] {
  const path: Box[] = [];
  for (let step: Box | undefined = box; step && step !== limit; step = step.parent) path.push(step);
  return path;
}

export function commonAncestor(a: Box, b: Box): Box | undefined {
  return closest(a, (candidate) => isInside(b, candidate));
}

/** A row of equal slides, each a good part of the window through which they show. */
function isSlideTrack(track: Box, clipper: Box): boolean {
  const slides = track.children.filter((child) => child.rect.width > 0);
  const [first, second] = slides;
  if (!first || !second || Math.abs(first.rect.y - second.rect.y) > 1) return false;
  const equal = slides.every(({ rect }) => Math.abs(rect.width - first.rect.width) <= 1);
  const fills = Math.abs(first.rect.width - clipper.rect.width) <= clipper.rect.width * 0.25;
  const waiting = slides.some(({ rect }) => !touches(rect, clipper.rect));
  return equal && (fills || (waiting && (track.style.transform !== 'none' || hasArrows(clipper))));
}

function hasArrows(clipper: Box): boolean {
  return subtree(clipper.parent ?? clipper).some(({ element }) => {
    const words = `${hintsOf(element)} ${element.attributes['aria-label']} ${element.text}`;
    return /^(button|a)$/.test(element.tag) && /\b(next|prev|previous)\b|[›‹❯❮]/i.test(words);
  });
}

export function isCarousel(content: Box, clipper: Box | undefined): boolean {
  const path = pathTo(content, clipper);
  const around = clipper ? pathTo(clipper, clipper.parent?.parent?.parent) : [];
  const named = [...path, ...around].some(({ element }) => {
    const isPage = element.tag === 'body' || element.tag === 'html';
    return !isPage && (SLIDER.test(hintsOf(element)) || SCRIPTED_SCROLLER.test(hintsOf(element)));
  });
  if (named || !clipper) return named;
  return [...path.slice(1), clipper].some((track) => isSlideTrack(track, clipper));
}

/** A teaser or a closed section: a control beside it shows the rest. */
export const isExpandable = memoise((clipper: Box): boolean => {
  if (clipper.style.maskImage !== 'none') return true;
  if (/height|grid-template-rows/.test(clipper.style.transitionProperty ?? '')) return true;
  const siblings = clipper.parent?.children ?? [];
  const at = siblings.indexOf(clipper);
  const beside = [siblings[at - 1], siblings[at + 1]].flatMap((box) => (box ? subtree(box) : []));
  const opens = ({ element }: Box): boolean =>
    element.attributes['aria-expanded'] === 'false' && !element.attributes['aria-haspopup'];
  if ([clipper, ...clipper.children].some(opens)) return true;
  return (
    beside.length <= 12 &&
    beside.some((box) => {
      const { tag, attributes } = box.element;
      const isToggle = /^(button|label)$/.test(tag) || (attributes.href ?? '').startsWith('#');
      return opens(box) || (isToggle && EXPANDS.test(visibleTextIn(box)));
    })
  );
});

/** Something that opens over the page and goes away again. */
export function isPopup(box: Box, limit: Box | undefined): boolean {
  const path = pathTo(box, limit);
  const named = path.some(({ element }) => POPUP.test(hintsOf(element)));
  return named && path.some(isOutOfFlow);
}

export function isDisplaced(box: Box): boolean {
  return isOutOfFlow(box) || isTransformed(box) || box.pulled !== undefined;
}

/** The backdrop of an open dialog or drawer. */
const backdropOf = memoise(({ boxes, viewport }: Scene): Box | undefined => {
  const floating = boxes.filter((box) => isOutOfFlow(box) && isVisible(box));
  return floating.findLast((box) => {
    const { tag, attributes } = box.element;
    if (box.pinned && (tag === 'dialog' || attributes['aria-modal'] === 'true')) return true;
    const share = areaOf(intersect(box.rect, viewport.port)) / areaOf(viewport.port);
    if (share < 0.9 || !(hasBackground(box) || isPopup(box, box.parent))) return false;
    // With nothing on it, it is a left-over that blocks the page.
    return floating.some(
      (panel) =>
        holdsText(panel) &&
        (panel === box || backgroundIsOver(panel, box)) &&
        (box.pinned !== undefined || isPopup(panel, panel.parent)),
    );
  });
});

export const hasModal = (scene: Scene): boolean => backdropOf(scene) !== undefined;

export function isBehindModal(box: Box, scene: Scene): boolean {
  const backdrop = backdropOf(scene);
  return backdrop !== undefined && !isInside(box, backdrop) && backgroundIsOver(backdrop, box);
}
