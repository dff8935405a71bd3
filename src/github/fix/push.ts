import type { Store } from '../../change/store.ts';
import type { GitHub } from '../client.ts';
import { commitFix, type FixedFile, moveBranch, readFixBranch } from './branch.ts';
import { keepOffered } from './keep.ts';
import type { FixRequest } from './request.ts';
import { isFixed, type Row } from './rows.ts';

const MAX_TRIES = 3;

export type Pushed =
  /** `kept`: findings whose fixes come from an earlier request, and not from this round. */
  | { state: 'pushed'; kept: string[] }
  /** `taken`: by a person's commits. `conflict`: with an earlier request's fixes. */
  | { state: 'stale' | 'taken' | 'conflict' };

/** Where the author's branch is now, and whether a fix for the request's head is still of use. */
export async function readPull(
  { octokit, repo }: GitHub,
  { pull, head }: FixRequest,
): Promise<{ branch: string; isFork: boolean; isOpen: boolean; isStale: boolean }> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pull });
  const isOpen = data.state === 'open';
  // A deleted fork has no repository.
  const isFork = data.head.repo?.id !== data.base.repo.id;
  return { branch: data.head.ref, isFork, isOpen, isStale: !isOpen || data.head.sha !== head };
}

/** Puts the files on the fix branch, through the API: git never sees the token. */
export async function pushFix(
  github: GitHub,
  store: Store,
  request: FixRequest,
  { rows, files: own }: { rows: Row[]; files: FixedFile[] },
): Promise<Pushed> {
  const { pull, head } = request;
  const ids = rows.filter(isFixed).map(({ id }) => id);
  for (let tries = 1; tries <= MAX_TRIES; tries++) {
    const branch = await readFixBranch(github, pull);
    if (branch.isTaken) return { state: 'taken' };
    const offer = branch.offer?.parent === head ? branch.offer : undefined;
    const kept = offer?.ids.filter((id) => !ids.includes(id)) ?? [];
    const refused = rows.filter(({ id }) => kept.includes(id)).flatMap((row) => row.refused);
    const files =
      offer && kept.length > 0
        ? await keepOffered(github, store, offer, { files: own, refused })
        : own;
    if (!files) return { state: 'conflict' };

    const commit = await commitFix(github, { head, ids: [...kept, ...ids], files });
    if ((await readPull(github, request)).isStale) return { state: 'stale' };
    if (await moveBranch(github, branch, commit)) return { state: 'pushed', kept };
  }
  throw new Error('The fix branch keeps changing');
}
