// A report is stored as one object, so it is saved, replaced and deleted whole, in one write.
// The object holds a mark with the format's version, the index's length, the index, and the files.

import { constants } from 'node:fs';
import { lstat, readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import type { ShelfObject } from './shelf.ts';

const MARK = Buffer.from('lookgate-report 1\n');
const HEAD_BYTES = MARK.length + 4;
const MAX_FILES = 10_000;

/** Each file's path and size, in the order of their contents. */
type Index = [path: string, size: number][];

/** The folder is untrusted: a link could name any file of the host, and a pipe would never end. */
async function* plainFiles(folder: string, prefix: string = ''): AsyncGenerator<string> {
  for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* plainFiles(folder, `${prefix}${entry.name}/`);
    if (entry.isFile()) yield prefix + entry.name;
  }
}

export async function packFolder(
  folder: string,
  maxBytes: number,
): Promise<{ paths: string[]; content: Buffer }> {
  // With a final slash, lstat would follow a link.
  if (!(await lstat(resolve(folder))).isDirectory())
    throw new Error(`${folder} is not a plain folder`);
  const index: Index = [];
  const contents: Buffer[] = [];
  let total = 0;
  for await (const path of plainFiles(folder)) {
    const file = join(folder, path);
    total += (await lstat(file)).size;
    if (total > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
    if (index.length === MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
    const content = await readFile(file, { flag: constants.O_RDONLY | constants.O_NOFOLLOW });
    index.push([path, content.length]);
    contents.push(content);
  }

  const indexText = Buffer.from(JSON.stringify(index));
  const head = Buffer.concat([MARK], HEAD_BYTES);
  head.writeUInt32BE(indexText.length, MARK.length);
  const content = Buffer.concat([head, indexText, ...contents]);
  return { paths: index.map(([path]) => path), content };
}

/** Where a file lies in a packed report. */
export async function locate(
  pack: ShelfObject,
  wanted: string,
): Promise<{ start: number; size: number } | undefined> {
  const head = await buffer(await pack.read(0, HEAD_BYTES));
  if (!head.subarray(0, MARK.length).equals(MARK)) throw new Error('its format is unknown');
  const indexBytes = head.readUInt32BE(MARK.length);
  const index = (await json(await pack.read(HEAD_BYTES, indexBytes))) as Index;
  let start = HEAD_BYTES + indexBytes;
  for (const [path, size] of index) {
    if (path === wanted) return { start, size };
    start += size;
  }
  return undefined;
}
