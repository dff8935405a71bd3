// What lies behind a text, as far as styles alone can tell.

import {
  type Colour,
  colourOf,
  hasBackground,
  isMedia,
  isPage,
  isVisible,
  shadowsOf,
  visibleInkOf,
  visibleRectOf,
} from '../../browser/content.ts';
import type { Rect } from '../../browser/facts.ts';
import { contains, enclose, indexByRow, touches } from '../../browser/rect.ts';
import { type Box, isInside, lineage, memoise, type Scene } from '../../browser/scene.ts';
import { backgroundIsOver, paintsOver } from './stacking.ts';

export interface Backdrop {
  text: Colour;
  background: Colour;
  /** The styles, such as pictures and filters, that may make the real colours differ. */
  unknowns: string[];
}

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

/** The text and the backgrounds of its ancestors, laid on each other. */
interface Stack {
  text: Colour;
  background: Colour;
  /** The outermost ancestor whose background shows. */
  floor?: Box;
  unknowns: string[];
}

function altersColours({ style }: Box): boolean {
  return style.mixBlendMode !== 'normal' || !/^(none|drop-shadow)/.test(style.filter);
}

function stackAncestors(box: Box, area: Rect): Stack {
  const { webkitTextFillColor, textShadow = 'none' } = box.style;
  const unknowns = textShadow === 'none' ? [] : [textShadow];
  let text = colourOf(webkitTextFillColor);
  let background = CLEAR;
  let floor: Box | undefined;
  let scrolled = false;

  for (const layer of lineage(box)) {
    const { style } = layer;
    scrolled ||= layer.scroll !== undefined;
    const isAlwaysUnder = scrolled || isPage(layer);
    if (background.alpha < 1) {
      unknowns.push(...pseudoBackdrops(layer));
      if (shadowsOf(layer).some(({ inset }) => inset)) unknowns.push(style.boxShadow);
      if (layer.shown && hasBackground(layer) && (isAlwaysUnder || touches(layer.rect, area))) {
        const isPartly = !isAlwaysUnder && !contains(layer.rect, area, 2);
        if (style.backgroundImage !== 'none' || isPartly) unknowns.push(paintOf(layer));
        text = over(text, colourOf(style.backgroundColor));
        background = over(background, colourOf(style.backgroundColor));
        floor = layer;
      }
    }
    if (altersColours(layer)) unknowns.push(style.mixBlendMode + style.filter);
    text = { ...text, alpha: text.alpha * Number(style.opacity) };
    background = { ...background, alpha: background.alpha * Number(style.opacity) };
  }
  return { text, background, floor, unknowns };
}

/** Boxes other than its ancestors that paint behind or over the text. */
function strangersAt(box: Box, { floor, background }: Stack, scene: Scene): Box[] {
  const ink = visibleInkOf(box);
  return paintersNear(scene)(enclose(ink)).filter((other) => {
    if (isInside(box, other) || !ink.some((line) => touches(line, other.rect))) return false;
    const isBuried = floor && background.alpha === 1 && !backgroundIsOver(other, floor);
    const scrollsAway = other.pinned && other.pinned !== box.pinned && paintsOver(other, box);
    return !isBuried && !scrollsAway;
  });
}

export function backdropOf(box: Box, scene: Scene): Backdrop {
  const stack = stackAncestors(box, enclose(visibleInkOf(box)));
  const strangers = strangersAt(box, stack, scene);
  const canvas = colourOf(scene.canvas);
  return {
    text: over(stack.text, canvas),
    background: over(stack.background, canvas),
    unknowns: [
      ...stack.unknowns,
      ...strangers.flatMap((other) => [paintOf(other), ...pseudoBackdrops(other)]),
    ],
  };
}
