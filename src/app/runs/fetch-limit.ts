// A repository decides how much a fetch brings, and the queue lives on the same disk.

import { execa } from 'execa';
import { UsageError } from '../../report/errors.ts';
import { repeat } from '../repeat.ts';
import { formatSize } from '../sandbox/watch.ts';
import type { Context } from './context.ts';

const PAUSE_MS = 1000;

async function bytesOnDisk(folder: string): Promise<number> {
  // It fails before the folder is made, and for a file that git renames, where it still gives the sum.
  const { stdout } = await execa('du', ['-sk', folder], { reject: false });
  return Number.parseInt(stdout || '0', 10) * 1024;
}

/** Stops a fetch that fills `folder` past the disk limit, and then throws a UsageError. */
export async function withFetchLimit<T>(
  context: Context,
  folder: string,
  fetch: (context: Context) => Promise<T>,
): Promise<T> {
  const { diskBytes } = context.settings.sandbox;
  const [full, ended] = [new AbortController(), new AbortController()];
  async function measure(): Promise<void> {
    if ((await bytesOnDisk(folder)) <= diskBytes) return;
    const reason = `the repository is larger than the App's limit of ${formatSize(diskBytes)} of disk. Its operator can raise LOOKGATE_DISK_MB`;
    full.abort(new UsageError('too-large', reason));
  }
  const watching = repeat({ run: measure, onError: () => {}, pauseMs: PAUSE_MS }, ended.signal);
  const fetching = fetch({ ...context, signal: AbortSignal.any([context.signal, full.signal]) });
  await Promise.allSettled([fetching]);
  ended.abort();
  await watching;
  await measure();
  full.signal.throwIfAborted();
  return fetching;
}
