import { visibleInkOf } from '../browser/content.ts';
import { enclose, grow } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { CHANNELS } from '../images/bitmap.ts';
import { type Look, pixelsOf, surfaceOf } from './look.ts';
import type { Looks } from './visual.ts';

/** A text that moves a little along a gradient meets about this much change. */
const SAME_COLOUR = 10;
const STRIPS = 4;

/** For each strip of a text from left to right, the median of each channel: its background. */
async function backgroundOf(look: Look, box: Box): Promise<number[]> {
  // With room above and below, the letters are too few of the pixels to move the median.
  const area = grow(enclose(visibleInkOf(box)), 0, 3);
  const { data, width } = await pixelsOf(look, surfaceOf(box, look), area);
  const counts = Array.from({ length: STRIPS * CHANNELS }, () => new Uint32Array(256));
  data.forEach((value, at) => {
    const strip = Math.floor(((Math.floor(at / CHANNELS) % width) * STRIPS) / width);
    const levels = counts[strip * CHANNELS + (at % CHANNELS)] as Uint32Array;
    levels[value] = (levels[value] as number) + 1;
  });
  return counts.map((levels) => {
    let left = levels.reduce((sum, count) => sum + count, 0) / 2;
    return levels.findIndex((count) => {
      left -= count;
      return left <= 0;
    });
  });
}

/** Whether a text with the same styles on both sides now lies on other colours. */
export async function backdropDiffers(looks: Looks, base: Box, head: Box): Promise<boolean> {
  const [before, after] = await Promise.all([
    backgroundOf(looks.base, base),
    backgroundOf(looks.head, head),
  ]);
  return before.some((level, index) => Math.abs(level - (after[index] ?? 0)) > SAME_COLOUR);
}
