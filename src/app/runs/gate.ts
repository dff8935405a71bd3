// One run of the gate, from its queued check to its result.

import { join } from 'node:path';
import { type Check, isPending, writeCheck } from '../../github/check-run.ts';
import type { GitHub } from '../../github/client.ts';
import { incompleteReport, writeReport } from '../../github/parts.ts';
import { publish } from '../../github/publish.ts';
import type { GateTarget } from '../../github/target.ts';
import { prose } from '../../output/markdown-text.ts';
import { messageOf } from '../../report/errors.ts';
import type { Report } from '../../report/schema.ts';
import type { StoredReport } from '../store/store.ts';
import { cancelChecks, cancelRun, openCheck, showProgress } from './checks.ts';
import type { Context } from './context.ts';
import { showReview } from './early.ts';
import { fetchChange } from './fetch.ts';
import { withFolder, withoutPaths } from './folders.ts';
import { keepReport } from './keep.ts';
import { isLasting } from './outage.ts';
import { readTarget } from './pulls.ts';
import { makeReport } from './report.ts';

const NOT_STORED = {
  kind: 'step',
  subject: 'report',
  state: 'skipped',
  reason: "the pictures and the full report could not be stored. The App's log says why",
} as const;

interface Run {
  github: GitHub;
  target: GateTarget;
  check: Check;
}

async function isCurrent(
  github: GitHub,
  { pull, head, branch, queueBase }: GateTarget,
): Promise<boolean> {
  if (queueBase) return true;
  const now = await readTarget(github, pull);
  return now?.head === head && now.branch === branch;
}

/** The delivery that told of the move may be lost, so the pull request is looked at again. */
async function standDown(context: Context, target: GateTarget): Promise<string> {
  await context.follow({ kind: 'pull', pull: target.pull, again: false });
  await cancelRun(context.connect('check'), target);
  return 'stale';
}

async function reportOn(
  context: Context,
  { github, target }: Run,
  folder: string,
): Promise<Report> {
  const { pull, head } = target;
  const out = join(folder, 'report');
  // The final result posts whatever is missing.
  const onReview = (review: Report): Promise<void> =>
    showReview(github, target, review).catch((error) => context.log.warn(messageOf(error)));
  let step = 'fetch';
  try {
    const change = await fetchChange(context, target, folder);
    step = 'policy';
    return await makeReport(context, { change, pull, folder, out, onReview });
  } catch (error) {
    if (!isLasting(error)) throw error;
    return writeReport(out, incompleteReport({ head }, step, withoutPaths(context, error.message)));
  }
}

/** Returns the run's outcome. */
async function conclude(
  context: Context,
  { github, target, check }: Run,
  report: Report,
  stored?: StoredReport,
): Promise<string> {
  // A result under the old target's policy must not stand for the new one.
  if (!(await isCurrent(github, target))) return standDown(context, target);
  // Two jobs at once can each have made a check.
  await cancelChecks(github, target, ({ id }) => id < check.id);
  const { outcome, verdict, checkPosted, problems } = await publish(github, {
    report,
    folder: '',
    pull: target.pull,
    queue: target.queueBase !== undefined,
    checkId: check.id,
    links: stored?.links ?? {},
    reportUrl: stored?.reportUrl,
  });
  for (const problem of problems) context.log.warn(problem);
  if (outcome === 'stale') return standDown(context, target);
  if (!checkPosted) throw new Error(problems.join(' '));
  return verdict;
}

/** Returns the outcome, or nothing where the commit has its result already. */
export async function runGate(context: Context, target: GateTarget): Promise<string | undefined> {
  const github = context.connect('publish');
  if (!(await isCurrent(github, target))) return standDown(context, target);
  const check = await openCheck(github, target, { cause: context.jobId });
  if (!check) return undefined;
  await showProgress(github, check);
  const run = { github, target, check };
  return withFolder(context, async (folder) => {
    const report = await reportOn(context, run, folder);
    context.signal.throwIfAborted();
    const stored = await keepReport(context, String(check.id), join(folder, 'report'));
    if (!stored) report.coverage.push(NOT_STORED);
    return conclude(context, run, report, stored);
  });
}

/** Needs no disk, which may be why the job failed. */
export async function failGate(
  context: Context,
  target: GateTarget,
  reason: string,
): Promise<void> {
  const github = context.connect('check');
  if (!(await isCurrent(github, target))) return cancelRun(github, target);
  const check = await openCheck(github, target, { cause: context.jobId });
  if (!check) return;
  const why = `the run failed several times: ${reason}`;
  const report = incompleteReport(target, 'run', why);
  try {
    await conclude(context, { github: context.connect('publish'), target, check }, report);
  } catch {
    // Publishing itself may be what keeps failing.
    if (!isPending(check)) return;
    const summary = `Nothing was checked, because ${prose(why)}\n\nComment \`/lookgate review\` to run it again. In a hurry, a maintainer can comment \`/lookgate override REASON\`.`;
    const output = { title: 'Incomplete: the run kept failing', summary };
    await writeCheck(github, target, { conclusion: 'failure', output }, check.id);
  }
}
