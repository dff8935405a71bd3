// A rough contrast from screenshots that exist anyway, to tell which texts need an exact reading.

import { wcagContrast } from 'culori';
import { visibleInkOf } from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { grow } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { CHANNELS } from '../images/bitmap.ts';
import { type Look, pixelsOf, surfaceOf } from './look.ts';
import type { Looks } from './visual.ts';

const STRIPS = 4;
/** A text that moves by part of a pixel changes by about this much. */
const SAME_CONTRAST = 0.97;

/** For each strip of a line: between its median pixel, the background, and the least like it. */
async function roughContrasts(look: Look, box: Box, line: Rect): Promise<number[]> {
  // With room above and below, the letters are too few of the pixels to move the median.
  const { data, width } = await pixelsOf(look, surfaceOf(box, look), grow(line, 0, 3));
  const channel = (at: number): number => (data[at] as number) / 255;
  const colourAt = (at: number) =>
    ({ mode: 'rgb', r: channel(at), g: channel(at + 1), b: channel(at + 2) }) as const;

  // Lightness in the high bits and the pixel's place in the low ones, for a plain numeric sort.
  const strips = Array.from({ length: STRIPS }, (): number[] => []);
  for (let at = 0; at < data.length; at += CHANNELS) {
    const lightness = Math.round(255 * (3 * channel(at) + 10 * channel(at + 1) + channel(at + 2)));
    strips[Math.floor((((at / CHANNELS) % width) * STRIPS) / width)]?.push(
      lightness * 2 ** 32 + at,
    );
  }
  return strips.map((strip) => {
    const sorted = Float64Array.from(strip).sort();
    const pixel = (share: number) =>
      colourAt((sorted[Math.floor((sorted.length - 1) * share)] ?? 0) % 2 ** 32);
    return Math.max(wcagContrast(pixel(0.5), pixel(0)), wcagContrast(pixel(0.5), pixel(1)));
  });
}

/** False only for the same words in the same type, which stand out no less than before. */
export async function mayBeLessLegible(looks: Looks, base: Box, head: Box): Promise<boolean> {
  const typeOf = (box: Box): string => {
    const { webkitTextFillColor, fontSize, fontWeight } = box.style;
    return [
      webkitTextFillColor,
      fontSize,
      fontWeight,
      box.element.text,
      visibleInkOf(box).length,
    ].join();
  };
  if (typeOf(base) !== typeOf(head)) return true;

  for (const [index, line] of visibleInkOf(head).entries()) {
    const before = await roughContrasts(looks.base, base, visibleInkOf(base)[index] as Rect);
    const after = await roughContrasts(looks.head, head, line);
    if (after.some((ratio, strip) => ratio < (before[strip] ?? 0) * SAME_CONTRAST)) return true;
  }
  return false;
}
