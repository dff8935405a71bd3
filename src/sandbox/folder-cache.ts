import { hash, randomUUID } from 'node:crypto';
import {
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { cacheFolder } from './cache.ts';
import { readConfinement } from './confinement.ts';
import { forEachInBatches, type TreeItem } from './tree.ts';

const FORMAT = 1;
const ENTRY_NAME = /^[0-9a-f]{64}$/;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;
const REMOVAL = { recursive: true, force: true };

interface Index<T> {
  data: T;
  /** The folder that the files came from. */
  origin: string;
  items: (TreeItem & { target?: string })[];
  relocated: string[];
}

interface Contents<T> {
  data: T;
  items: TreeItem[];
  /** The files that name the folder. They will name the one that they are restored to. */
  relocated?: string[];
}

/** Whether a file may be a hard link, which is quick, but shares every later write. */
type MayLink = (path: string) => boolean;

/** Files stored by a key. A cache that cannot be read or written only costs time. */
export interface FolderCache<T> {
  save(key: unknown, folder: string, contents: Contents<T>, mayLink?: MayLink): Promise<void>;
  /** Undefined where there is no whole, unchanged entry. */
  find(key: unknown): Promise<CacheEntry<T> | undefined>;
}

export interface CacheEntry<T> {
  data: T;
  /** Overwrites what is there. False where another run has pruned the entry meanwhile. */
  restore(folder: string, mayLink?: MayLink): Promise<boolean>;
}

function place(from: string, to: string, asLink: boolean): void {
  try {
    // A confined project must have no way to write to the cache.
    if (asLink && !readConfinement()) {
      linkSync(from, to);
      return;
    }
  } catch {
    // Another file system.
  }
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** Renamed first, so that no other run finds half an entry. */
async function discard(entry: string): Promise<void> {
  const doomed = `${entry}.${randomUUID()}`;
  await rename(entry, doomed).catch(() => {});
  await rm(doomed, REMOVAL).catch(() => {});
}

/** Keeps the most recently used entries that fit, and always the last one. */
export async function prune(shelf: string, maxBytes: number): Promise<void> {
  const entries: { path: string; usedAt: number; bytes: number }[] = [];
  for (const name of await readdir(shelf)) {
    const path = join(shelf, name);
    const usedAt = (await stat(path).catch(() => undefined))?.mtimeMs;
    if (usedAt === undefined) continue;
    if (ENTRY_NAME.test(name)) {
      const bytes = Number(await readFile(join(path, 'bytes'), 'utf8').catch(() => 0));
      entries.push({ path, usedAt, bytes });
    } else if (Date.now() - usedAt > ABANDONED_AFTER_MS) await rm(path, REMOVAL);
  }
  let total = 0;
  for (const [rank, { path, bytes }] of entries.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    total += bytes;
    if (rank > 0 && total > maxBytes) await discard(path);
  }
}

async function write<T>(
  entry: string,
  origin: string,
  contents: Contents<T>,
  mayLink?: MayLink,
): Promise<void> {
  await mkdir(entry, { recursive: true, mode: 0o700 });
  const index: Index<T> = {
    data: contents.data,
    origin,
    items: [],
    relocated: contents.relocated ?? [],
  };
  await forEachInBatches(contents.items.entries(), ([number, item]) => {
    const source = join(origin, item.path);
    if (item.kind === 'file') {
      // Files are stored flat, by number, so that no folders need making.
      const stored = join(entry, String(number));
      place(source, stored, mayLink?.(item.path) ?? false);
      index.items.push({ ...item, mtimeMs: lstatSync(stored).mtimeMs });
    } else
      index.items.push(item.kind === 'link' ? { ...item, target: readlinkSync(source) } : item);
  });
  const bytes = index.items.reduce((sum, { size }) => sum + size, 0);
  await writeFile(join(entry, 'bytes'), String(bytes));
  await writeFile(join(entry, 'index.json'), JSON.stringify(index));
}

/** Throws where a file is gone, or has been written through a hard link. */
function verify(entry: string, { items }: Index<unknown>): Promise<void> {
  return forEachInBatches(items.entries(), ([number, { kind, path, size, mtimeMs }]) => {
    if (kind !== 'file') return;
    const stats = lstatSync(join(entry, String(number)));
    // An archive of the cache may keep whole seconds only.
    const isSameTime = [mtimeMs, Math.floor(mtimeMs / 1000) * 1000].includes(stats.mtimeMs);
    if (stats.size !== size || !isSameTime) throw new Error(`${path} has changed.`);
  });
}

function restore(
  entry: string,
  index: Index<unknown>,
  folder: string,
  mayLink?: MayLink,
): Promise<void> {
  const relocated = new Set(index.relocated);
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  const emptyFolders = new Set<string>();
  return forEachInBatches(index.items.entries(), ([number, { kind, path, target, mode }]) => {
    const [from, to] = [join(entry, String(number)), join(folder, path)];
    if (kind === 'folder') {
      if (mkdirSync(to, { recursive: true })) emptyFolders.add(to);
      return;
    }
    if (!emptyFolders.has(dirname(to))) {
      mkdirSync(dirname(to), { recursive: true });
      rmSync(to, REMOVAL);
    }
    if (target !== undefined)
      symlinkSync(
        target.replace(index.origin, () => folder),
        to,
      );
    else if (relocated.has(path)) {
      const text = readFileSync(from, 'latin1').split(asBytes(index.origin)).join(asBytes(folder));
      writeFileSync(to, text, { encoding: 'latin1', mode });
    } else place(from, to, mayLink?.(path) ?? false);
  });
}

export function entryOf(name: string, key: unknown): string {
  return join(cacheFolder(), name, hash('sha256', JSON.stringify([FORMAT, key])));
}

export function openFolderCache<T>(name: string, maxBytes: number): FolderCache<T> {
  return {
    async save(key, folder, contents, mayLink) {
      const entry = entryOf(name, key);
      const draft = `${entry}.${randomUUID()}`;
      try {
        await write(draft, folder, contents, mayLink);
        // Fails where another run was first.
        await rename(draft, entry);
        await prune(dirname(entry), maxBytes);
      } catch {
        await rm(draft, REMOVAL).catch(() => {});
      }
    },
    async find(key) {
      const entry = entryOf(name, key);
      const text = await readFile(join(entry, 'index.json'), 'utf8').catch(() => undefined);
      if (text === undefined) return undefined;
      await utimes(entry, new Date(), new Date()).catch(() => {});
      try {
        const index: Index<T> = JSON.parse(text);
        await verify(entry, index);
        return {
          data: index.data,
          restore: (folder, mayLink) =>
            restore(entry, index, folder, mayLink).then(
              () => true,
              () => false,
            ),
        };
      } catch {
        await discard(entry);
        return undefined;
      }
    },
  };
}
