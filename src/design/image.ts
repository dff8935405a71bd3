// An image as a design: its scale, and its pixels as CSS pixels.

import sharp from 'sharp';
import { type Bitmap, CHANNELS, offsetIn, type Region } from '../images/bitmap.ts';
import { firstLineOf, UsageError } from '../report/errors.ts';
import { LIMITS } from '../report/limits.ts';

const MAX_PIXELS = LIMITS.designMegapixels * 1e6;
const WIDEST_PLAIN_EXPORT = 1920;
const PHONE_WIDTHS = [360, 375, 390, 393, 402, 412, 414, 428, 430, 440];
const MAX_SCALE = 4;

export interface DesignImage {
  content: Buffer;
  width: number;
  height: number;
  /** From a name such as `home@2x.png`. */
  statedScale?: number;
}

const open = (content: Buffer): ReturnType<typeof sharp> =>
  sharp(content, { limitInputPixels: MAX_PIXELS, autoOrient: true });

export async function readImage(content: Buffer, name: string): Promise<DesignImage> {
  try {
    const { width, height } = (await open(content).metadata()).autoOrient;
    // The header of a file that is cut short is sound, so all of it is decoded once.
    await open(content).resize(1, 1, { fit: 'fill' }).raw().toBuffer();
    const statedScale = Number(/@(\d(?:\.\d+)?)x\.\w+$/.exec(name)?.[1]) || undefined;
    return { content, width, height, statedScale };
  } catch (error) {
    const cause = firstLineOf(error);
    throw new UsageError(
      'bad-design',
      `${name} cannot be read as an image (${cause}). Export it again as a PNG of at most ${MAX_PIXELS / 1e6} megapixels.`,
    );
  }
}

/** Image pixels for each CSS pixel, in an image of a whole page of unknown width. */
export function guessScale({ width, statedScale }: DesignImage): number {
  if (statedScale) return statedScale;
  const ofPhone = [2, 3].find((scale) => PHONE_WIDTHS.includes(width / scale));
  // 1080 and 1200 px are also widths of plain exports.
  if (ofPhone && width % 40 !== 0) return ofPhone;
  return Math.ceil(width / WIDEST_PLAIN_EXPORT);
}

/** The same, in an image of an element that is about so wide. */
export function scaleFor({ width, statedScale }: DesignImage, elementWidth: number): number {
  return statedScale ?? Math.min(MAX_SCALE, Math.max(1, Math.round(width / elementWidth)));
}

/** The page's commonest colour where the image is transparent. */
function colourBehind(alpha: Buffer, region: Region, page: Bitmap): string {
  const counts = new Map<number, number>();
  for (let y = 0; y < Math.min(region.height, page.height); y += 2) {
    for (let x = 0; x < Math.min(region.width, page.width); x += 2) {
      if (alpha[y * region.width + x] !== 0) continue;
      const colour = page.data.readUIntBE(offsetIn(page, page.x + x, page.y + y), CHANNELS);
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  }
  const [commonest = 0xffffff] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return `#${commonest.toString(16).padStart(6, '0')}`;
}

/** Scales an image to a region. What is transparent takes the page's background. */
export async function toBitmap(content: Buffer, region: Region, page: Bitmap): Promise<Bitmap> {
  const { width, height } = region;
  const rgba = await open(content)
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer();
  const scaled = sharp(rgba, { raw: { width, height, channels: 4 } });
  const alpha = await scaled.clone().extractChannel('alpha').raw().toBuffer();
  const background = colourBehind(alpha, region, page);
  return { ...region, data: await scaled.flatten({ background }).raw().toBuffer() };
}
