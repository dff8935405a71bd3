// One cache for each scope. A run takes it off the shelf, so no two sandboxes ever share a folder.

import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { prune } from '../../sandbox/folder-cache.ts';
import type { Settings } from '../settings.ts';
import { bytesIn, removeFolder, unlock } from './folders.ts';

const KEPT_MS = 7 * 24 * 60 * 60_000;
/** Both as parts of a run's disk limit. */
const SHARE_OF_ONE = 0.5;
const SHARE_OF_ALL = 2;

const shelfOf = ({ dataDir }: Settings): string => join(dataDir, 'sandbox', 'caches');

function entryOf(settings: Settings, scope: string): string {
  return join(shelfOf(settings), createHash('sha256').update(scope).digest('hex'));
}

/** The part of a cache that its sandbox sees. Its size is noted beside that, out of reach. */
export const filesOf = (cache: string): string => join(cache, 'files');

export async function removeOlderThan(parent: string, ageMs: number): Promise<void> {
  for (const name of await readdir(parent)) {
    const entry = await stat(join(parent, name)).catch(() => undefined);
    if (!entry || Date.now() - entry.mtimeMs <= ageMs) continue;
    // Renamed first, so that no run takes it meanwhile. Another worker may be doing the same.
    const doomed = join(parent, randomUUID());
    await rename(join(parent, name), doomed)
      .then(() => removeFolder(doomed))
      .catch(() => {});
  }
}

export async function takeCache(settings: Settings, scope: string, cache: string): Promise<void> {
  // There is none yet, or another run has it.
  await rename(entryOf(settings, scope), cache).catch(() => {});
  await mkdir(filesOf(cache), { recursive: true });
}

export async function shelveCache(settings: Settings, scope: string, cache: string): Promise<void> {
  const { diskBytes } = settings.sandbox;
  const shelf = shelfOf(settings);
  await mkdir(shelf, { recursive: true, mode: 0o700 });
  await unlock(cache);
  const bytes = await bytesIn(cache);
  if (bytes <= diskBytes * SHARE_OF_ONE) {
    await writeFile(join(cache, 'bytes'), String(bytes));
    await utimes(cache, new Date(), new Date());
    // Another run of the scope may have been first.
    await rename(cache, entryOf(settings, scope)).catch(() => {});
  }
  await removeOlderThan(shelf, KEPT_MS);
  await prune(shelf, diskBytes * SHARE_OF_ALL);
}
