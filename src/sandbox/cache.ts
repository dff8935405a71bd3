import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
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

export function openCache<T>(name: string): Cache<T> {
  function pathOf(key: unknown): string {
    const hash = createHash('sha256')
      .update(JSON.stringify([VERSION, key]))
      .digest('hex');
    return join(cacheFolder(), name, hash.slice(0, 2), `${hash.slice(2)}.json`);
  }
  return {
    get: (key) =>
      readFile(pathOf(key), 'utf8')
        .then(JSON.parse)
        .catch(() => undefined),
    async set(key, value) {
      const path = pathOf(key);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 })
        .then(() => writeFileAtomic(path, JSON.stringify(value), { fsync: false }))
        .catch(() => {});
    },
  };
}
