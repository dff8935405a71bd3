// Reads the pictures of a report folder that a pull request's code may have written.

import { lstat, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { LIMITS, MEGABYTE } from '../report/limits.ts';
import { picturePlaces } from '../report/pictures.ts';
import type { Report } from '../report/schema.ts';

export const PICTURE_NAME =
  /^[0-9a-f]{8}(-(design|page|difference|before|after)(-blocks)?)?(-\d+)?\.png$/;
const POSTER_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*\.(png|webp|jpg)$/u;
const MAX_PICTURE_BYTES = LIMITS.reportPictureMegabytes * MEGABYTE;
const MAX_PICTURES = 2000;
const PICTURE_FOLDERS = { images: PICTURE_NAME, posters: POSTER_NAME };
/** How a file starts, in hexadecimal. */
const SIGNATURES: Record<string, RegExp> = {
  '.png': /^89504e470d0a1a0a/,
  '.jpg': /^ffd8ff/,
  '.webp': /^52494646.{8}57454250/,
};

/** A link could lead to a secret, and a pipe or a device may never end. */
export async function readRegularFile(
  dir: string,
  name: string,
  maxBytes: number,
): Promise<Buffer> {
  const entry = await lstat(join(dir, name)).catch(() => undefined);
  if (!entry) throw new Error(`it has no ${name}`);
  if (!entry.isFile()) throw new Error(`${name} is not a regular file`);
  if (entry.size > maxBytes) throw new Error(`${name} is over ${maxBytes / MEGABYTE} MB`);
  return readFile(join(dir, name));
}

/** Those of the paths that are named as our pictures are, in a folder that is no link. */
async function ourPictures(dir: string, paths: string[]): Promise<string[]> {
  const found = Object.entries(PICTURE_FOLDERS).map(async ([folder, name]) => {
    const entry = await lstat(join(dir, folder)).catch(() => undefined);
    if (!entry?.isDirectory()) return [];
    const start = `${folder}/`;
    return paths.filter((path) => path.startsWith(start) && name.test(path.slice(start.length)));
  });
  return (await Promise.all(found)).flat();
}

/** By path, those of a report's pictures that are sound and fit in `bytes`. */
export async function readPictures(
  dir: string,
  report: Report,
  bytes: number,
): Promise<Map<string, Buffer>> {
  const pictures = new Map<string, Buffer>();
  const named = picturePlaces(report).flatMap(({ image }) => image ?? []);
  const paths = await ourPictures(dir, [...new Set(named)]);
  let bytesLeft = bytes;
  for (const path of paths.slice(0, MAX_PICTURES)) {
    const maxBytes = Math.min(MAX_PICTURE_BYTES, bytesLeft);
    const content = await readRegularFile(dir, path, maxBytes).catch(() => undefined);
    if (!content || !SIGNATURES[extname(path)]?.test(content.toString('hex', 0, 12))) continue;
    pictures.set(path, content);
    bytesLeft -= content.length;
  }
  return pictures;
}
