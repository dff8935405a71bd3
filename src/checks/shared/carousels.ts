// Windows onto content that a script or an animation moves.

import { hintsOf, holdsText, isButton, isOutOfFlow, isPage } from '../../browser/content.ts';
import { touches } from '../../browser/rect.ts';
import { type Box, memoise, subtree } from '../../browser/scene.ts';
import { pathTo } from './paths.ts';

/** `slide-in` and its like name an entrance, not a slide. */
const SLIDER =
  /carousel|slide(?!-?(in|out|up|down|left|right))|swiper|slick|splide|glide|embla|flickity|marquee|ticker|\bowl-/;
/** `ps` alone is perfect-scrollbar, and `ps-3` a padding. */
const SCRIPTED_SCROLLER =
  / ps |simplebar|mcustomscroll|slimscroll|nicescroll|os-viewport|scroll-?area|leaflet|mapbox|maplibre|gm-style|cropper|monaco|codemirror/;
const ARROW = /\b(next|prev|previous)\b|[›‹❯❮]/i;

function isNamed(pattern: RegExp, content: Box, clipper: Box | undefined): boolean {
  const around = clipper ? pathTo(clipper, clipper.parent?.parent?.parent) : [];
  return [...pathTo(content, clipper), ...around].some(
    (box) => !isPage(box) && pattern.test(hintsOf(box.element)),
  );
}

const hasArrows = memoise((clipper: Box): boolean =>
  subtree(clipper.parent ?? clipper)
    .filter(isButton)
    .some(({ element }) =>
      ARROW.test(`${hintsOf(element)} ${element.attributes['aria-label']} ${element.text}`),
    ),
);

/** A page's wrapper hides overflow too, but it holds more than one row. */
function isAloneIn(track: Box, clipper: Box): boolean {
  return pathTo(track, clipper).every((step) =>
    step.parent?.children.every((box) => box === step || isOutOfFlow(box) || !holdsText(box)),
  );
}

/** A row of equal slides, with some sign that the row moves. */
function isSlideTrack(track: Box, clipper: Box): boolean {
  const slides = track.children.filter((child) => child.rect.width > 0).map(({ rect }) => rect);
  const [first, second] = slides;
  if (!first || !second || Math.abs(first.y - second.y) > 1) return false;
  if (slides.some(({ width }) => Math.abs(width - first.width) > 1)) return false;

  const misfit = Math.abs(first.width / clipper.rect.width - 1);
  if (misfit <= 0.02 || (misfit <= 0.25 && isAloneIn(track, clipper))) return true;
  const someWait = slides.some((slide) => !touches(slide, clipper.rect));
  return someWait && (track.style.transform !== 'none' || hasArrows(clipper));
}

export function isScriptedScroller(content: Box, clipper: Box | undefined): boolean {
  return isNamed(SCRIPTED_SCROLLER, content, clipper);
}

export function isCarousel(content: Box, clipper: Box | undefined): boolean {
  if (isNamed(SLIDER, content, clipper)) return true;
  if (!clipper) return false;
  const tracks = [...pathTo(content, clipper).slice(1), clipper];
  return tracks.some((track) => isSlideTrack(track, clipper));
}
