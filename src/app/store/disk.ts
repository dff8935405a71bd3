import { randomUUID } from 'node:crypto';
import { lstat, mkdir, open, opendir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Shelf } from './shelf.ts';

const PARTIAL = '.partial';
/** A write that is this old was killed. */
const ABANDONED_MS = 60 * 60 * 1000;

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}

export function diskShelf(folder: string): Shelf {
  return {
    place: folder,

    async put(name, content) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const partial = join(folder, randomUUID() + PARTIAL);
      try {
        await writeFile(partial, content, { mode: 0o600, flush: true });
        await rename(partial, join(folder, name));
      } finally {
        await rm(partial, { force: true });
      }
    },

    async open(name) {
      const file = await open(join(folder, name)).catch(undefinedIfMissing);
      if (!file) return undefined;
      return {
        read: async (start, length) =>
          file.createReadStream({ start, end: start + length - 1, autoClose: false }),
        close: () => file.close(),
      };
    },

    async deleteBefore(time) {
      let deleted = 0;
      for await (const { name } of (await opendir(folder).catch(undefinedIfMissing)) ?? []) {
        const path = join(folder, name);
        const entry = await lstat(path).catch(undefinedIfMissing);
        const limit = name.endsWith(PARTIAL) ? Date.now() - ABANDONED_MS : time;
        if (!entry?.isFile() || entry.mtimeMs >= limit) continue;
        await rm(path, { force: true });
        deleted++;
      }
      return deleted;
    },
  };
}
