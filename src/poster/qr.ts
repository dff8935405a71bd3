import jsqr from 'jsqr';
import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { isEmpty } from '../browser/rect.ts';

/** A camera sees a code at some size or other, and the decoder misses some by rounding alone. */
const ZOOMS = [1, 2, 1.5];
const MAX_SIDE_PX = 800;

/** What the QR code in a region of a picture says. */
export async function readQr(picture: Buffer, region: Rect): Promise<string | undefined> {
  if (isEmpty(region)) return undefined;
  const { x: left, y: top, width, height } = region;
  for (const zoom of ZOOMS) {
    const { data, info } = await sharp(picture)
      .extract({ left, top, width, height })
      .flatten({ background: '#ffffff' })
      .resize({ width: Math.round(Math.min(width, MAX_SIDE_PX) * zoom) })
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const code = jsqr.default(new Uint8ClampedArray(data), info.width, info.height);
    if (code) return code.data;
  }
  return undefined;
}
