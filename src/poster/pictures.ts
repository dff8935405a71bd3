import { readFile } from 'node:fs/promises';
import sharp, { type Metadata } from 'sharp';
import { firstLineOf } from '../report/errors.ts';
import { LIMITS } from '../report/limits.ts';
import { PosterFailure } from './failure.ts';
import { locateFile, type Place } from './paths.ts';

const MAX_PICTURE_PIXELS = LIMITS.posterMegapixels * 1e6;
export const MAX_PICTURE_BYTES = 50_000_000;
/** A strip that covered a square would otherwise stay far larger than any canvas. */
const MAX_SIDE = 8192;
const TIME_LIMIT_SECONDS = 20;
const FORMATS = ['jpeg', 'png', 'webp', 'heif', 'gif', 'tiff', 'svg'];
const LINK = /(?:href\s*=\s*["']|url\(\s*(?:["']|&quot;)?|@import\s+["'])\s*([^"')\s]+)/gi;

interface Size {
  width: number;
  height: number;
}

/** Upright, in sRGB, and no larger than it takes to cover the size asked for. */
export interface Picture extends Size {
  data: Buffer;
  type: string;
  /** Absolute. */
  file: string;
}

function checkContents({ format, width, height }: Metadata, bytes: Buffer, source: string): void {
  if (!FORMATS.includes(format)) throw new Error(`${format} is not supported`);
  if (width * height > MAX_PICTURE_PIXELS) {
    const limit = `${MAX_PICTURE_PIXELS / 1e6} megapixels`;
    throw new PosterFailure(
      `The picture ${source} has ${width} × ${height} px, and the limit is ${limit}. Scale it down.`,
    );
  }
  if (format !== 'svg') return;
  // Drawn from memory, an SVG can load nothing, so what it links to would be left out in silence.
  const links = [
    ...bytes
      .toString()
      .replace(/<a\s[^>]*>/g, '')
      .matchAll(LINK),
  ];
  const outside = links.find(([, target = '']) => !/^(#|data:)/.test(target));
  if (outside)
    throw new PosterFailure(
      `The picture ${source} refers to ${outside[1]}, and an SVG may load nothing. Embed that as a data URL.`,
    );
}

async function convert(bytes: Buffer, source: string, box: Size): Promise<Omit<Picture, 'file'>> {
  const metadata = await sharp(bytes, { limitInputPixels: false }).metadata();
  checkContents(metadata, bytes, source);
  const { width, height } = metadata.autoOrient;
  const scale = Math.min(
    Math.max(box.width / width, box.height / height),
    MAX_SIDE / Math.max(width, height),
    metadata.format === 'svg' ? Number.POSITIVE_INFINITY : 1,
  );
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const upright = sharp(bytes, { autoOrient: true, limitInputPixels: MAX_PICTURE_PIXELS * 2 })
    .resize(scaled(width), scaled(height), { fit: 'fill' })
    .timeout({ seconds: TIME_LIMIT_SECONDS });
  const encoded =
    metadata.format === 'jpeg'
      ? upright.jpeg({ quality: 95, chromaSubsampling: '4:4:4', optimiseCoding: false })
      : upright.png({ compressionLevel: 1 });
  const { data, info } = await encoded.toBuffer({ resolveWithObject: true });
  return { data, type: `image/${info.format}`, width: info.width, height: info.height };
}

/** Reads a spec's picture for a box of at most `maxSize`. Throws a PosterFailure that says why not. */
export async function preparePicture(
  source: string,
  place: Place,
  maxSize: Size,
): Promise<Picture> {
  const { file, realFile, bytes } = await locateFile('picture', source, place);
  if (bytes > MAX_PICTURE_BYTES)
    throw new PosterFailure(
      `The picture ${source} has ${Math.ceil(bytes / 1e6)} MB, and the limit is ${MAX_PICTURE_BYTES / 1e6} MB. Scale it down.`,
    );
  try {
    return { ...(await convert(await readFile(realFile), source, maxSize)), file };
  } catch (error) {
    if (error instanceof PosterFailure) throw error;
    const cause = firstLineOf(error);
    throw new PosterFailure(
      `The picture ${source} cannot be read (${cause}). Export it again as JPEG, PNG, WebP, AVIF or SVG.`,
      { cause: error },
    );
  }
}
