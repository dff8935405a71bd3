import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { cacheFolder } from './cache.ts';
import { entryOf, prune } from './folder-cache.ts';

/** Large texts stored by a key. A cache that cannot be read or written only costs time. */
export interface FileCache {
  /** Undefined where there is no whole, unchanged entry. */
  read(key: unknown): Promise<string | undefined>;
  /** Replaces what is there. */
  write(key: unknown, text: string): Promise<void>;
  /** Call after the last write. */
  prune(): Promise<void>;
}

export function openFileCache(name: string, maxBytes: number): FileCache {
  return {
    async read(key) {
      const entry = entryOf(name, key);
      try {
        // The format's checksum tells a damaged entry.
        const bytes = await promisify(gunzip)(await readFile(join(entry, 'text.gz')));
        await utimes(entry, new Date(), new Date()).catch(() => {});
        return bytes.toString();
      } catch {
        return undefined;
      }
    },
    async write(key, text) {
      const entry = entryOf(name, key);
      // Beside the entry, where pruning finds what a kill leaves.
      const draft = `${entry}.${randomUUID()}`;
      try {
        const bytes = await promisify(gzip)(text, { level: constants.Z_BEST_SPEED });
        await mkdir(entry, { recursive: true, mode: 0o700 });
        await writeFile(join(entry, 'bytes'), String(bytes.length));
        await writeFile(draft, bytes);
        await rename(draft, join(entry, 'text.gz'));
      } catch {
        await rm(draft, { force: true }).catch(() => {});
      }
    },
    prune: () => prune(join(cacheFolder(), name), maxBytes).catch(() => {}),
  };
}
