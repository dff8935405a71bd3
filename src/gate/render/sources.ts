// What blame needs of a change: as plain data for a render, and then as the files' texts.

import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filesWithin } from '../../change/blob-samples.ts';
import type { Change, Hunk, Side } from '../../change/change.ts';
import type { ChangedSource, Sources } from '../../probe/blame/sources.ts';

const NOT_TEXT =
  /\.(a?png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|mp[34]|webm|pdf|zip|gz|wasm|map)$/i;
const MAX_FILE_BYTES = 4_000_000;

export interface FileHunks {
  path: string;
  oldPath?: string;
  hunks: Hunk[];
}

export async function listHunks(change: Change): Promise<FileHunks[]> {
  const files = change.files.filter(
    ({ kind, status, path }) => kind === 'file' && status !== 'deleted' && !NOT_TEXT.test(path),
  );
  // The text of a larger file is not read, and hunks say nothing without it.
  const hunks = await change.readHunks(await filesWithin(change.store, files, MAX_FILE_BYTES));
  return files.map(({ path, oldPath }) => ({ path, oldPath, hunks: hunks.get(path) ?? [] }));
}

/** As a browser decodes it. Empty for what is missing, a link or too large. */
async function readText(path: string): Promise<string> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return '';
  return new TextDecoder().decode(await readFile(path));
}

export async function readSources(
  folders: Record<Side, string>,
  files: FileHunks[],
): Promise<Sources> {
  const changed: ChangedSource[] = [];
  for (const { path, oldPath = path, hunks } of files) {
    const base = await readText(join(folders.base, oldPath));
    changed.push({ path, base, head: await readText(join(folders.head, path)), hunks });
  }
  const { glob } = await import('tinyglobby');
  const options = { cwd: folders.head, ignore: ['**/node_modules'], followSymbolicLinks: false };
  const read = (path: string): Promise<string> => readText(join(folders.head, path));
  return { changed, paths: await glob('**', options), read };
}
