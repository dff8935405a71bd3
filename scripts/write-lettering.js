// Annotated pictures need a font on a machine that has none, and sharp reads no WOFF2.

import { copyFile, readFile, writeFile } from 'node:fs/promises';
import decompress from 'woff2-encoder/decompress';

const PACKAGE = 'node_modules/@fontsource-variable/manrope';

export async function writeLettering() {
  const packed = await readFile(`${PACKAGE}/files/manrope-latin-wght-normal.woff2`);
  await writeFile('dist/images/lettering.ttf', await decompress(packed));
  await copyFile(`${PACKAGE}/LICENSE`, 'dist/images/lettering.LICENSE.txt');
}
