import { hash, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { MEGABYTE } from '../report/limits.ts';
import { VERSION } from '../report/version.ts';

/** Results stored by content. A cache that cannot be read or written only costs time. */
export interface Cache<T> {
  /** The key is everything that the result depends on, as JSON. */
  get(key: unknown): Promise<T | undefined>;
  set(key: unknown, value: T): Promise<void>;
}

export function cacheFolder(): string {
  const { LOOKGATE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return LOOKGATE_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'lookgate');
}

const MAX_BYTES = 256 * MEGABYTE;
/** Entries lie in a folder for each first byte of their hash. */
const FOLDERS = 256;
/** What the smallest file takes on a disk. */
const BLOCK_BYTES = 4096;

/** Keeps the most recently used files that fit, and always the last one. */
function trim(folder: string, maxBytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? { path, usedAt: stats.mtimeMs, bytes: Math.max(stats.size, BLOCK_BYTES) } : [];
  });
  let total = 0;
  for (const [rank, { path, bytes }] of files.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    total += bytes;
    if (rank > 0 && total > maxBytes) rmSync(path, { force: true });
  }
}

/** Each folder keeps to its share of `maxBytes`, so that no run has to list the whole cache. */
export function openCache<T>(name: string, maxBytes: number = MAX_BYTES): Cache<T> {
  const share = maxBytes / FOLDERS;
  const writtenSinceTrim = new Map<string, number>();
  function trimWhenDue(folder: string, bytes: number): void {
    const written = (writtenSinceTrim.get(folder) ?? share) + Math.max(bytes, BLOCK_BYTES);
    const isDue = written > share / 10;
    writtenSinceTrim.set(folder, isDue ? 0 : written);
    if (isDue) trim(folder, share);
  }
  function pathOf(key: unknown): string {
    const id = hash('sha256', JSON.stringify([VERSION, key]));
    return join(cacheFolder(), name, id.slice(0, 2), `${id.slice(2)}.json`);
  }
  // Entries are small, and each trip to the thread pool would cost more than the call itself.
  return {
    async get(key) {
      const path = pathOf(key);
      let value: T | undefined;
      try {
        value = JSON.parse(readFileSync(path, 'utf8'));
        utimesSync(path, new Date(), new Date());
      } catch {
        // It is absent or damaged, or the cache is only to be read.
      }
      return value;
    },
    async set(key, value) {
      const path = pathOf(key);
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        // No run sees half an entry. A draft that a kill leaves is trimmed like any other file.
        const draft = `${path}.${randomUUID()}`;
        const text = JSON.stringify(value);
        writeFileSync(draft, text);
        renameSync(draft, path);
        trimWhenDue(dirname(path), text.length);
      } catch {
        // The next run works it out again.
      }
    },
  };
}
