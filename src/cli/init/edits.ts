// Edits of files that belong to the user: through links, and with their BOM and line ends.

import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../site/routes.ts';

const BOM = '\uFEFF';

/** Gives a file's new text. It gets no BOM, and `undefined` if there is no file. */
export type Edit = (text: string | undefined) => string;

/** Why a file that the user has made their own stays as it is. It is no failure. */
export class Kept extends Error {}

/** Where a write would land, even through a link to something that is not there yet. */
function destinationOf(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  const folder = destinationOf(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

export function withLineEndsOf(model: string, text: string): string {
  return /^[^\n]*\r\n/.test(model) ? text.replaceAll('\n', '\r\n') : text;
}

export function appendParagraph(text: string, paragraph: string): string {
  const endsBlank = text === '' || /\n\r?\n$/.test(text);
  const gap = endsBlank ? '' : '\n'.repeat(text.endsWith('\n') ? 1 : 2);
  return text + withLineEndsOf(text, `${gap}${paragraph}\n`);
}

/** Tells whether the file changed. */
export async function editFile(root: string, path: string, edit: Edit): Promise<boolean> {
  const target = destinationOf(join(root, path));
  if (!isInside(realpathSync(root), target)) {
    throw new Error(`a link leads out of the project, to ${target}`);
  }
  const bytes = existsSync(target) ? await readFile(target) : undefined;
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw new Error('it is not UTF-8 text');
  const before = bytes?.toString();
  const bom = before?.startsWith(BOM) ? BOM : '';
  const after = bom + edit(before?.slice(bom.length));
  if (after === before) return false;
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, after);
  return true;
}
