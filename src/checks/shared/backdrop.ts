// What lies behind a text, as far as styles alone can tell.

import {
  type Colour,
  colourOf,
  hasBackground,
  isMedia,
  isVisible,
  visibleInkOf,
  visibleRectOf,
} from '../../browser/content.ts';
import { contains, enclose, indexByRow, touches } from '../../browser/rect.ts';
import { type Box, isInside, lineage, memoise, type Scene } from '../../browser/scene.ts';
import { backgroundIsOver, paintsOver } from './stacking.ts';

export type Backdrop =
  | { known: true; text: Colour; background: Colour }
  /** The signature changes whenever one of the styles in question does. */
  | { known: false; signature: string };

const CLEAR: Colour = { r: 0, g: 0, b: 0, alpha: 0 };

export function over(top: Colour, under: Colour): Colour {
  const alpha = top.alpha + under.alpha * (1 - top.alpha);
  const share = alpha === 0 ? 0 : top.alpha / alpha;
  const mix = (channel: 'r' | 'g' | 'b'): number =>
    top[channel] * share + under[channel] * (1 - share);
  return { r: mix('r'), g: mix('g'), b: mix('b'), alpha };
}

const pseudoBackdrops = (box: Box): string[] =>
  (box.pseudo ?? []).flatMap((pseudo) => pseudo.backdrop ?? []);

const paintersNear = memoise((scene: Scene) => {
  const paints = (box: Box): boolean =>
    hasBackground(box) || isMedia(box) || pseudoBackdrops(box).length > 0;
  return indexByRow(
    scene.boxes.filter((box) => paints(box) && isVisible(box)),
    visibleRectOf,
  );
});

const paintOf = ({ style, opacity, image }: Box): string =>
  [style.backgroundColor, style.backgroundImage, opacity, image?.url].join();

export function backdropOf(box: Box, scene: Scene): Backdrop {
  const ink = visibleInkOf(box);
  const area = enclose(ink);
  const unknowns: string[] = [];
  let text = colourOf(box.style.webkitTextFillColor);
  let background = CLEAR;
  let floor: Box | undefined;
  let scrolled = false;

  if (box.style.textShadow !== 'none') unknowns.push(String(box.style.textShadow));
  for (const layer of lineage(box)) {
    const { style } = layer;
    scrolled ||= layer.scroll !== undefined;
    const isPage = /^(html|body)$/.test(layer.element.tag);
    const isUnder = scrolled || isPage || touches(layer.rect, area);
    if (background.alpha < 1) {
      unknowns.push(...pseudoBackdrops(layer));
      if (isUnder && layer.shown && hasBackground(layer)) {
        const isPartly = !scrolled && !isPage && !contains(layer.rect, area, 2);
        if (style.backgroundImage !== 'none' || isPartly) unknowns.push(paintOf(layer));
        text = over(text, colourOf(style.backgroundColor));
        background = over(background, colourOf(style.backgroundColor));
        floor = layer;
      }
      if (style.boxShadow.includes('inset') && layer === box) unknowns.push(style.boxShadow);
    }
    if (style.mixBlendMode !== 'normal' || !/^(none|drop-shadow)/.test(style.filter)) {
      unknowns.push(style.mixBlendMode + style.filter);
    }
    text = { ...text, alpha: text.alpha * Number(style.opacity) };
    background = { ...background, alpha: background.alpha * Number(style.opacity) };
  }

  for (const other of paintersNear(scene)(area)) {
    if (isInside(box, other) || !ink.some((line) => touches(line, other.rect))) continue;
    const isBuried = floor && background.alpha === 1 && !backgroundIsOver(other, floor);
    const scrollsAway = other.pinned && other.pinned !== box.pinned && paintsOver(other, box);
    if (!isBuried && !scrollsAway) unknowns.push(paintOf(other), ...pseudoBackdrops(other));
  }

  const canvas = colourOf(scene.canvas);
  const flat = { text: over(text, canvas), background: over(background, canvas) };
  if (unknowns.length === 0) return { known: true, ...flat };
  const signature = JSON.stringify([flat, box.style.fontSize, unknowns]);
  return { known: false, signature: signature.replaceAll(scene.log.origin, '') };
}
