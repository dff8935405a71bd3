import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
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
    const id = hash('sha256', JSON.stringify([VERSION, key]));
    return join(cacheFolder(), name, id.slice(0, 2), `${id.slice(2)}.json`);
  }
  // Entries are small, and each trip to the thread pool would cost more than the call itself.
  return {
    async get(key) {
      try {
        return JSON.parse(readFileSync(pathOf(key), 'utf8'));
      } catch {
        return undefined;
      }
    },
    async set(key, value) {
      const path = pathOf(key);
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        // An entry that a kill cuts short does not parse, and so counts as absent.
        writeFileSync(path, JSON.stringify(value));
      } catch {
        // The next run works it out again.
      }
    },
  };
}
