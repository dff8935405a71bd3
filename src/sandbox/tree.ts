import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';

const BATCH_SIZE = 200;

export interface TreeItem {
  /** From the top of the tree, with `/`. */
  path: string;
  kind: 'folder' | 'file' | 'link';
  size: number;
  mtimeMs: number;
  mode: number;
}

/** Synchronous calls are several times as fast on small files. Others get a turn in between. */
export async function forEachInBatches<T>(
  items: Iterable<T>,
  act: (item: T) => void,
): Promise<void> {
  let count = 0;
  for (const item of items) {
    act(item);
    if (++count % BATCH_SIZE === 0) await setImmediate();
  }
}

/** The `starts` that exist and all that is in them, each folder before its contents. */
export async function listTree(
  top: string,
  starts: string[] = readdirSync(top),
  isSkipped: (path: string) => boolean = () => false,
): Promise<TreeItem[]> {
  const items: TreeItem[] = [];
  const pending = [...starts].sort();
  await forEachInBatches(pending, (path) => {
    const stats = isSkipped(path)
      ? undefined
      : lstatSync(join(top, path), { throwIfNoEntry: false });
    if (!stats) return;
    const { size, mtimeMs, mode } = stats;
    if (stats.isSymbolicLink()) items.push({ path, kind: 'link', size, mtimeMs, mode });
    if (stats.isFile()) items.push({ path, kind: 'file', size, mtimeMs, mode });
    if (!stats.isDirectory()) return;
    items.push({ path, kind: 'folder', size: 0, mtimeMs: 0, mode });
    for (const name of readdirSync(join(top, path)).sort()) pending.push(`${path}/${name}`);
  });
  return items;
}

export async function hashTree(top: string, items: TreeItem[]): Promise<string> {
  const hash = createHash('sha256');
  await forEachInBatches(items, ({ path, kind, size, mode }) => {
    hash.update(JSON.stringify([path, kind, size, mode & 0o100]));
    if (kind === 'file') hash.update(readFileSync(join(top, path)));
    if (kind === 'link') hash.update(readlinkSync(join(top, path)));
  });
  return hash.digest('hex');
}

/** The paths of the files that hold one of the texts. */
export async function findHolders(
  top: string,
  items: TreeItem[],
  texts: string[],
): Promise<string[]> {
  const holders: string[] = [];
  await forEachInBatches(items, ({ path, kind }) => {
    if (kind !== 'file') return;
    const bytes = readFileSync(join(top, path));
    if (texts.some((text) => bytes.includes(text))) holders.push(path);
  });
  return holders;
}
