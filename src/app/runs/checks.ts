// A run's check before it has a result. The checks on GitHub are the only record of what has run.

import { externalIdOf } from '../../github/check-identity.ts';
import {
  CHECK_NAME,
  type Check,
  isPending,
  listChecks,
  type Target,
  writeCheck,
} from '../../github/check-run.ts';
import type { GitHub } from '../../github/client.ts';
import { readConversation } from '../../github/conversation.ts';
import { createOnce } from '../../github/patience.ts';
import { showsOtherHead } from '../../github/summary-comment.ts';
import type { GateTarget } from '../../github/target.ts';
import { digestOf } from './work.ts';

const QUEUED = { title: 'Queued', summary: 'This commit is waiting for its turn.' };
const STARTED = { title: 'In progress', summary: 'This commit is being checked.' };
const CANCELLED = {
  title: 'Cancelled',
  summary:
    'The pull request got a new commit or target, or was closed, so this run has no result. To check its head again, comment `/lookgate review`.',
};

/** One that an override made has no tag, and holds for any target branch. */
function isFor({ tag }: Check, { branch }: GateTarget): boolean {
  return !tag || tag.branch === digestOf(branch);
}

/** The newest first. */
async function checksOf(github: GitHub, { pull, head }: Target): Promise<Check[]> {
  return (await listChecks(github, head)).filter((check) => check.pull === pull);
}

/** The check that waits for the run's result. An early override completes it without one. */
function awaiting(checks: Check[], target: GateTarget): Check | undefined {
  const [newest] = checks;
  if (!newest || !isFor(newest, target)) return undefined;
  return isPending(newest) || (newest.state === 'success' && !newest.record) ? newest : undefined;
}

export async function findAwaiting(github: GitHub, target: GateTarget): Promise<Check | undefined> {
  return awaiting(await checksOf(github, target), target);
}

async function createCheck(
  github: GitHub,
  target: GateTarget,
  cause: string,
  known: Check[],
): Promise<Check> {
  const tag = { branch: digestOf(target.branch), cause: digestOf(cause) };
  const findNew = async (): Promise<Check | undefined> =>
    (await checksOf(github, target)).find(({ id }) => id > (known[0]?.id ?? 0));
  await createOnce(
    github,
    () =>
      github.octokit.rest.checks.create({
        ...github.repo,
        name: CHECK_NAME,
        head_sha: target.head,
        external_id: externalIdOf(target.pull, tag),
        status: 'queued',
        output: QUEUED,
      }),
    async () => (await findNew()) !== undefined,
  );
  const check = await findNew();
  if (!check) throw new Error('GitHub does not list the check that it has just made');
  return check;
}

/**
 * The check that awaits a result, made now if need be. Undefined where the commit has its result.
 * With `again`, only a result that this `cause` asked for counts.
 */
export async function openCheck(
  github: GitHub,
  target: GateTarget,
  { cause, again = false }: { cause: string; again?: boolean },
): Promise<Check | undefined> {
  const checks = await checksOf(github, target);
  const open = awaiting(checks, target);
  if (open) return open;
  const [newest] = checks;
  if (newest && newest.state !== 'cancelled' && isFor(newest, target)) {
    if (checks.some(({ tag }) => tag?.cause === digestOf(cause))) return undefined;
    // After a push back to an old commit, the comments still tell of the other one.
    const isShown = async (): Promise<boolean> =>
      target.queueBase !== undefined ||
      !showsOtherHead(await readConversation(github, target.pull));
    if (!again && (await isShown())) return undefined;
  }
  return createCheck(github, target, cause, checks);
}

export async function showProgress(github: GitHub, check: Check, output = STARTED): Promise<void> {
  if (!isPending(check)) return;
  const fields = { check_run_id: check.id, status: 'in_progress', output } as const;
  await github.octokit.rest.checks.update({ ...github.repo, ...fields });
}

/** Ends those of a commit's pending checks that are `over`. GitHub takes `cancelled` for no pass. */
export async function cancelChecks(
  github: GitHub,
  target: Target,
  isOver: (check: Check) => boolean,
): Promise<void> {
  for (const check of (await checksOf(github, target)).filter(isPending).filter(isOver)) {
    await writeCheck(github, target, { conclusion: 'cancelled', output: CANCELLED }, check.id);
  }
}

export function cancelRun(github: GitHub, target: GateTarget): Promise<void> {
  return cancelChecks(github, target, (check) => isFor(check, target));
}
