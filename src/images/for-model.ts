import sharp from 'sharp';

const MAX_SIDE_PX = 1536;
const MAX_PIXELS = 100_000_000;

/** A picture as a JPEG, at a size that every model takes. */
export function shrinkForModel(picture: Buffer): Promise<Buffer> {
  return sharp(picture, { limitInputPixels: MAX_PIXELS })
    .resize(MAX_SIDE_PX, MAX_SIDE_PX, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 85 })
    .toBuffer();
}

export async function toDataAddress(picture: Buffer): Promise<string> {
  const small = await shrinkForModel(picture);
  return `data:image/jpeg;base64,${small.toString('base64')}`;
}
