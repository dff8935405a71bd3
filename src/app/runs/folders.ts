// A job's folder. One that a kill left goes when its job comes again, or once it lies untouched.

import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../report/errors.ts';
import { keepFresh } from '../keep-fresh.ts';
import type { Context } from './context.ts';
import type { JobServices } from './services.ts';
import { digestOf } from './work.ts';

export const ABANDONED_MS = 5 * 60_000;

type Host = Pick<JobServices, 'settings' | 'log'>;

const jobsFolder = ({ settings }: Host): string => resolve(settings.dataDir, 'jobs');

async function remove({ log }: Host, folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error) =>
    log.warn(`A job's folder could not be removed: ${messageOf(error)}`),
  );
}

export async function removeLeftovers(host: Host, jobId?: string): Promise<void> {
  for (const name of await readdir(jobsFolder(host)).catch(() => [])) {
    const folder = join(jobsFolder(host), name);
    const entry = await stat(folder).catch(() => undefined);
    const isAbandoned = entry && Date.now() - entry.mtimeMs > ABANDONED_MS;
    if (isAbandoned || (jobId && name.startsWith(digestOf(jobId)))) await remove(host, folder);
  }
}

export async function withFolder<T>(
  context: Context,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  await mkdir(jobsFolder(context), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(jobsFolder(context), `${digestOf(context.jobId)}-`));
  try {
    return await keepFresh(folder, work);
  } finally {
    await remove(context, folder);
  }
}

/** For a text that goes to GitHub, where the operator's folders are nobody's business. */
export function withoutPaths({ settings }: Host, text: string): string {
  return text.replaceAll(resolve(settings.dataDir), '…');
}
