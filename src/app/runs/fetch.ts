// Fetches a change into a job's folder. No file of it is written out on the host.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { git, records } from '../../change/git.ts';
import { openRepository, type Repository } from '../../change/repository.ts';
import { fetchTarget, gitAccess } from '../../github/fetch-change.ts';
import type { GateTarget } from '../../github/target.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Commits } from '../sandbox/task.ts';
import type { Context } from './context.ts';
import { withFetchLimit } from './fetch-limit.ts';

const REFUSED_TOKEN = /could not read Username|Authentication failed|error: 40[13]/;

export interface Fetched extends Commits {
  cwd: string;
}

/** It may pass, as when GitHub is down. */
export class FetchFailure extends Error {}

export async function createRepository(cwd: string, url: string): Promise<Repository> {
  await mkdir(cwd, { recursive: true });
  await git(['init', '--quiet', '--template='], { cwd });
  await git(['remote', 'add', 'origin', url], { cwd });
  // This outranks the address in a repository's own .lfsconfig.
  await git(['config', 'lfs.url', `${url}/info/lfs`], { cwd });
  const repository = await openRepository(cwd);
  // A shallow clone gets no more history than the comparison needs.
  await writeFile(repository.shallowFile, '');
  return repository;
}

export async function accessOf(context: Context): Promise<Record<string, string>> {
  return gitAccess(context.settings.serverUrl, await context.token('fetch'));
}

const complaintOf = (error: unknown): string | undefined =>
  error instanceof UsageError && error.code === 'fetch-failed' ? messageOf(error.cause) : undefined;

async function fetchInto(context: Context, target: GateTarget, cwd: string): Promise<Fetched> {
  const url = `${context.settings.serverUrl}/${context.place.repository}.git`;
  const repository = {
    ...(await createRepository(cwd, url)),
    access: () => accessOf(context),
    signal: context.signal,
  };
  const token = await context.token('fetch');
  try {
    const commits = await fetchTarget(repository, 'origin', target).catch(async (error) => {
      if (!REFUSED_TOKEN.test(complaintOf(error) ?? '')) throw error;
      await context.token('fetch', token);
      return fetchTarget(repository, 'origin', target);
    });
    return { ...commits, head: target.head, cwd };
  } catch (error) {
    const complaint = complaintOf(error);
    if (complaint === undefined) throw error;
    throw new FetchFailure(`the commits could not be fetched (${records(complaint)[0]})`);
  }
}

/** Throws a UsageError where no later attempt would do better. */
export function fetchChange(
  context: Context,
  target: GateTarget,
  folder: string,
): Promise<Fetched> {
  const cwd = join(folder, 'repository');
  return withFetchLimit(context, cwd, (limited) => fetchInto(limited, target, cwd));
}
