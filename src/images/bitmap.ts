import sharp from 'sharp';

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** RGB pixels of a region of a page, one for each CSS pixel. Its coordinates are whole numbers. */
export interface Bitmap extends Region {
  data: Buffer;
}

export const CHANNELS = 3;
/** A channel that differs by no more than this differs by rounding. */
const ROUNDING = 2;

/** Decodes a screenshot of a region, whatever its pixel ratio. */
export async function decode(png: Buffer, region: Region): Promise<Bitmap> {
  const image = sharp(png).removeAlpha().resize(region.width, region.height, { fit: 'fill' });
  return { ...region, data: await image.raw().toBuffer() };
}

export function blank({ x, y, width, height }: Region, grey: number = 255): Bitmap {
  return { x, y, width, height, data: Buffer.alloc(width * height * CHANNELS, grey) };
}

export const offsetIn = (bitmap: Bitmap, x: number, y: number): number =>
  ((y - bitmap.y) * bitmap.width + x - bitmap.x) * CHANNELS;

/** Copies what lies in the source, the target and the region alike. */
export function paste(target: Bitmap, source: Bitmap, region: Region = source): void {
  const all = [target, source, region];
  const left = Math.max(...all.map(({ x }) => x));
  const end = Math.min(...all.map(({ x, width }) => x + width));
  const top = Math.max(...all.map(({ y }) => y));
  const low = Math.min(...all.map(({ y, height }) => y + height));
  for (let y = top; y < low && left < end; y++) {
    const from = offsetIn(source, left, y);
    source.data.copy(target.data, offsetIn(target, left, y), from, from + (end - left) * CHANNELS);
  }
}

export function crop(source: Bitmap, region: Region): Bitmap {
  const part = blank(region);
  paste(part, source);
  return part;
}

export interface Difference {
  pixels: number;
  /** Around the pixels that differ, in the first bitmap's coordinates. */
  region: Region;
}

/** Compares two bitmaps of one size, wherever each is from. */
export function difference(
  a: Bitmap,
  b: Bitmap,
  onPixel?: (offset: number) => void,
): Difference | undefined {
  if (a.data.equals(b.data)) return undefined;
  const stride = a.width * CHANNELS;
  let [pixels, left, end, top, low] = [0, a.width, 0, a.height, 0];
  for (let y = 0; y < a.height; y++) {
    const start = y * stride;
    if (a.data.compare(b.data, start, start + stride, start, start + stride) === 0) continue;
    for (let x = 0; x < a.width; x++) {
      const at = start + x * CHANNELS;
      if (distanceAt(a.data, b.data, at) <= ROUNDING) continue;
      onPixel?.(at);
      pixels++;
      left = Math.min(left, x);
      end = Math.max(end, x + 1);
      top = Math.min(top, y);
      low = y + 1;
    }
  }
  if (pixels === 0) return undefined;
  return { pixels, region: { x: a.x + left, y: a.y + top, width: end - left, height: low - top } };
}

export function distanceAt(a: Buffer, b: Buffer, at: number): number {
  return Math.max(
    Math.abs((a[at] as number) - (b[at] as number)),
    Math.abs((a[at + 1] as number) - (b[at + 1] as number)),
    Math.abs((a[at + 2] as number) - (b[at + 2] as number)),
  );
}

/** Compares the mean colours of blocks, which a shift by a pixel hardly changes. */
export function differsFromAfar(a: Bitmap, b: Bitmap): boolean {
  const BLOCK_PX = 8;
  const MAX_MEAN_DIFFERENCE = 48;
  if (a.data.equals(b.data)) return false;
  const columns = Math.ceil(a.width / BLOCK_PX);
  const sums = new Int32Array(columns * Math.ceil(a.height / BLOCK_PX) * CHANNELS);
  for (let y = 0, at = 0; y < a.height; y++) {
    for (let x = 0; x < a.width * CHANNELS; x++, at++) {
      const block = Math.floor(y / BLOCK_PX) * columns + Math.floor(x / CHANNELS / BLOCK_PX);
      const slot = block * CHANNELS + (x % CHANNELS);
      sums[slot] = (sums[slot] as number) + (a.data[at] as number) - (b.data[at] as number);
    }
  }
  return sums.some((sum) => Math.abs(sum) > MAX_MEAN_DIFFERENCE * BLOCK_PX ** 2);
}

/** The second bitmap, faded, with what differs from the first in strong colour. */
export function highlightDifference(before: Bitmap, after: Bitmap): Bitmap {
  const data = Buffer.from(after.data.map((value) => 195 + value * (60 / 255)));
  difference(before, after, (at) => data.set([219, 39, 119], at));
  return { ...after, data };
}
