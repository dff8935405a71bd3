// What can be learned of a blob without holding all of it in memory.

import { git, records, tryGit } from './git.ts';
import type { Store } from './store.ts';

const SAMPLE_BYTES = 64 * 1024;

/** Sizes in bytes by blob id, through one git process. */
export async function readSizes(store: Store, ids: string[]): Promise<Map<string, number>> {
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

/** The start of a blob. */
export async function readSample(store: Store, id: string): Promise<Buffer> {
  const options = { ...store.options, maxBytes: SAMPLE_BYTES };
  const { ok, stdout, stderr } = await tryGit(['cat-file', 'blob', id], options);
  if (!ok && stdout.length < SAMPLE_BYTES) throw new Error(`git cat-file failed: ${stderr}`);
  return stdout.subarray(0, SAMPLE_BYTES);
}
