import { formatHex } from 'culori';
import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { intersect, roundOut } from '../browser/rect.ts';
import type { PosterResult } from '../report/schema.ts';

export const IMAGE_FORMATS = { png: 'png', webp: 'webp', jpeg: 'jpg' } as const;
export type ImageFormat = keyof typeof IMAGE_FORMATS;

const PAPER = '#ffffff';
const QUALITY = 92;
const COLOUR_SAMPLES = 64;
const MAIN_COLOURS = 5;
const LEAST_SHARE = 0.01;

export type Rgba = [red: number, green: number, blue: number, alpha: number];

/** RGBA, with `scale` pixels for each one of the canvas. */
export interface Pixels {
  data: Buffer;
  width: number;
  height: number;
  scale: number;
}

/** The pixels of a screenshot, as `format` will show them. */
export async function decode(picture: Buffer, scale: number, format: ImageFormat): Promise<Pixels> {
  const image = format === 'jpeg' ? sharp(picture).flatten({ background: PAPER }) : sharp(picture);
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, scale };
}

export async function encode(png: Buffer, format: ImageFormat): Promise<Buffer> {
  if (format === 'png') return png;
  if (format === 'webp') {
    return sharp(png).webp({ quality: QUALITY, smartSubsample: true, effort: 2 }).toBuffer();
  }
  const flat = sharp(png).flatten({ background: PAPER });
  return flat.jpeg({ quality: QUALITY, chromaSubsampling: '4:4:4' }).toBuffer();
}

export function pixelAt({ data, width }: Pixels, x: number, y: number): Rgba {
  const at = (y * width + x) * 4;
  return [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0, data[at + 3] ?? 0];
}

/** The whole pixels that show a part of the canvas. */
export function regionOf({ width, height, scale }: Pixels, rect: Rect): Rect {
  const scaled = {
    x: rect.x * scale,
    y: rect.y * scale,
    width: rect.width * scale,
    height: rect.height * scale,
  };
  return intersect(roundOut(scaled), { x: 0, y: 0, width, height });
}

/** An even grid of at most `count` by `count` points. */
export function gridIn(region: Rect, count: number): [x: number, y: number][] {
  const along = (start: number, length: number): number[] => {
    const steps = Math.min(count, length);
    return Array.from(
      { length: steps },
      (_, i) => start + Math.floor(((i + 0.5) * length) / steps),
    );
  };
  const columns = along(region.x, region.width);
  return along(region.y, region.height).flatMap((y) =>
    columns.map((x): [number, number] => [x, y]),
  );
}

export const isOpaque = (pixel: Rgba): boolean => pixel[3] >= 128;

export function mainColours(pixels: Pixels): PosterResult['colours'] {
  const points = gridIn({ x: 0, y: 0, width: pixels.width, height: pixels.height }, COLOUR_SAMPLES);
  const samples = points.map(([x, y]) => pixelAt(pixels, x, y)).filter(isOpaque);
  const bins = new Map<number, Rgba[]>();
  for (const sample of samples) {
    const key = (sample[0] >> 5) * 64 + (sample[1] >> 5) * 8 + (sample[2] >> 5);
    const bin = bins.get(key) ?? [];
    bin.push(sample);
    bins.set(key, bin);
  }
  const commonest = [...bins.values()].sort((a, b) => b.length - a.length).slice(0, MAIN_COLOURS);
  return commonest
    .filter((bin) => bin.length / points.length >= LEAST_SHARE)
    .map((bin) => {
      // The median is a colour that is really there, which a mean with the edges of letters is not.
      bin.sort((a, b) => a[0] + a[1] + a[2] - b[0] - b[1] - b[2]);
      const [r, g, b] = bin[bin.length >> 1] as Rgba;
      const hex = formatHex({ mode: 'rgb', r: r / 255, g: g / 255, b: b / 255 });
      return { hex, share: Math.round((100 * bin.length) / points.length) / 100 };
    });
}
