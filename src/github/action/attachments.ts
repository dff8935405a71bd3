// Submodules and Git LFS files. Git fetches them when a tree is written out, which the render step
// does without a token, so both trees are written out once while there is one.

import { warning } from '@actions/core';
import { records, textOf, tryGit } from '../../change/git.ts';
import { type ChangeRun, withChange } from '../../gate/change-run.ts';
import { messageOf } from '../../report/errors.ts';
import type { Coverage } from '../../report/schema.ts';
import { usesLfs } from '../fetch-change.ts';
import type { FetchedChange } from './plan.ts';

const FETCH_TIMEOUT_MS = 600_000;

async function listSubmodules(cwd: string): Promise<string[]> {
  const query = [
    'config',
    '--null',
    '--file=.gitmodules',
    '--get-regexp',
    '^submodule\\..*\\.path$',
  ];
  const { stdout } = await tryGit(query, { cwd });
  return records(textOf(stdout), '\0').map((entry) => entry.slice(entry.indexOf('\n') + 1));
}

/** One at a time, so that one that the token cannot read loses no other. */
async function initSubmodules(cwd: string, paths: string[]): Promise<Coverage[]> {
  const update = ['submodule', 'update', '--quiet', '--init', '--recursive', '--depth=1', '--'];
  const missing: Coverage[] = [];
  for (const path of paths) {
    const { ok, stderr } = await tryGit([...update, path], { cwd, timeoutMs: FETCH_TIMEOUT_MS });
    if (ok) continue;
    const reason = `this submodule could not be fetched, so pages and steps ran without it (${records(stderr)[0]})`;
    warning(`${path}: ${reason}`);
    missing.push({ kind: 'file', subject: path, state: 'skipped', reason });
  }
  return missing;
}

async function fetchForRun({ change, config }: ChangeRun): Promise<Coverage[]> {
  if (config.app === 'off' && config.steps.length === 0) return [];
  const { root: cwd, commits } = change;
  const sides = [commits.base, commits.head];
  const hasLfs = await usesLfs(cwd, sides);
  const submodules = await listSubmodules(cwd);
  if (!hasLfs && submodules.length === 0) return [];

  if (hasLfs && !process.env.GIT_LFS_SKIP_SMUDGE) {
    // Only for speed: writing out a tree fetches one file at a time.
    await tryGit(['lfs', 'fetch', 'origin', ...sides], { cwd, timeoutMs: FETCH_TIMEOUT_MS });
  }
  const missing = await initSubmodules(cwd, submodules);
  await change.checkout('base');
  await change.checkout('head');
  return missing;
}

/** Returns the submodules that stay missing. The render step meets any other failure again, and reports it. */
export async function fetchAttachments(change: FetchedChange, head: string): Promise<Coverage[]> {
  try {
    return await withChange({ ...change, head }, fetchForRun);
  } catch (error) {
    warning(`Submodules and Git LFS files may be missing: ${messageOf(error)}`);
    return [];
  }
}
