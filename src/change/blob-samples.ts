// What can be learned of a blob without holding all of it in memory.

import type { ChangedFile } from './diff.ts';
import { git, records, tryGit } from './git.ts';
import type { Store } from './store.ts';

const SAMPLE_BYTES = 64 * 1024;

export function blobIdsOf({ blobs }: ChangedFile): string[] {
  return [blobs.base ?? [], blobs.head ?? []].flat();
}

/** Sizes in bytes by blob id, through one git process. */
async function readSizes(store: Store, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const input = `${ids.join('\n')}\n`;
  const listing = await git(['cat-file', '--batch-check'], { ...store.options, input });
  return new Map(
    records(listing).map((record) => {
      const [id = '', , size] = record.split(' ');
      return [id, Number(size)];
    }),
  );
}

/** Tells how many bytes one of the files has on each side: 0 on a side that lacks it. */
export async function measureFiles(
  store: Store,
  files: ChangedFile[],
): Promise<(file: ChangedFile) => { base: number; head: number }> {
  const sizes = await readSizes(store, files.flatMap(blobIdsOf));
  return ({ blobs: { base = '', head = '' } }) => ({
    base: sizes.get(base) ?? 0,
    head: sizes.get(head) ?? 0,
  });
}

/** The files that have at most `maxBytes` on both sides. */
export async function filesWithin(
  store: Store,
  files: ChangedFile[],
  maxBytes: number,
): Promise<ChangedFile[]> {
  const sizesOf = await measureFiles(store, files);
  return files.filter((file) => Object.values(sizesOf(file)).every((bytes) => bytes <= maxBytes));
}

/** The start of a blob. */
export async function readSample(store: Store, id: string): Promise<Buffer> {
  const options = { ...store.options, maxBytes: SAMPLE_BYTES };
  const { ok, stdout, stderr } = await tryGit(['cat-file', 'blob', id], options);
  if (!ok && stdout.length < SAMPLE_BYTES) throw new Error(`git cat-file failed: ${stderr}`);
  return stdout.subarray(0, SAMPLE_BYTES);
}
