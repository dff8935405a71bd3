// The quick jobs that start and stop runs.

import { type Check, findCheck, listChecks } from '../../github/check-run.ts';
import type { GitHub } from '../../github/client.ts';
import { closeFixPull } from '../../github/fix/close.ts';
import { findOpen } from '../../github/fix/pull.ts';
import { fixBranchOf } from '../../github/fix/request.ts';
import type { GateTarget } from '../../github/target.ts';
import { TryLater } from '../queue/queue.ts';
import { cancelChecks, openCheck } from './checks.ts';
import type { Context } from './context.ts';
import { digestOf, type TaskOf } from './work.ts';

const LAG_MS = 2000;

/** What the pull request is now. Undefined where it is closed. */
export async function readTarget(
  { octokit, repo }: GitHub,
  pull: number,
  { told, toldAt = '' }: Pick<TaskOf<'pull'>, 'told' | 'toldAt'> = {},
): Promise<GateTarget | undefined> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pull });
  // A delivery can overtake the API, and no other would come for its head.
  if (data.head.sha !== told && Date.parse(data.updated_at) < Date.parse(toldAt)) {
    throw new TryLater('GitHub does not show the new head yet', LAG_MS);
  }
  if (data.state !== 'open') return undefined;
  return { pull, head: data.head.sha, branch: `refs/heads/${data.base.ref}` };
}

export async function startRun(
  context: Context,
  github: GitHub,
  target: GateTarget,
  again: boolean,
): Promise<Check | undefined> {
  const check = await openCheck(github, target, { cause: context.jobId, again });
  // Even where the commit has its result, another head's run is to be cancelled.
  await context.follow(
    { kind: 'gate', target },
    digestOf(`${target.head} ${target.branch} ${check?.id}`),
  );
  return check;
}

export async function followPull(
  context: Context,
  { pull, again, told, toldAt }: TaskOf<'pull'>,
): Promise<void> {
  const github = context.connect('check');
  const target = await readTarget(github, pull, { told, toldAt });
  if (target) await startRun(context, github, target, again);
  else await context.follow({ kind: 'stop', pull });
  // A kill can have left that commit with a check and no job.
  if (told && told !== target?.head) await cancelChecks(github, { pull, head: told }, () => true);
  if (target || !(await findOpen(github, fixBranchOf(pull)))) return;
  await closeFixPull(context.connect('publish'), pull);
}

export async function followGroup(context: Context, { target }: TaskOf<'group'>): Promise<void> {
  await startRun(context, context.connect('check'), target, false);
}

/** A suite names no pull request of a fork, but our checks in it do. */
export async function rerunSuite(context: Context, { head }: TaskOf<'suite'>): Promise<void> {
  const checks = await listChecks(context.connect('check'), head);
  for (const pull of new Set(checks.map((check) => check.pull))) {
    await context.follow({ kind: 'rerun', pull, head }, String(pull));
  }
}

/** An old commit is not run again: that would cancel the head's run. */
export async function rerunCheck(context: Context, task: TaskOf<'rerun'>): Promise<void> {
  const github = context.connect('check');
  const target = await readTarget(github, task.pull);
  if (target?.head !== task.head || !(await findCheck(github, task))) return;
  await startRun(context, github, target, true);
}
