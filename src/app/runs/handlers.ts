// What the queue calls. Each handler may be killed at any line and run again.

import { reportFixFailure } from '../../github/fix/publish.ts';
import { publishLesson } from '../../github/learn/publish.ts';
import { limitWaitMs, statusOf } from '../../github/patience.ts';
import { messageOf } from '../../report/errors.ts';
import type { Job } from '../jobs.ts';
import { type Handlers, TryLater } from '../queue/queue.ts';
import { cancelChecks, cancelRun } from './checks.ts';
import { answerButton, answerComment, reportUnanswered } from './commands.ts';
import { type Context, contextOf } from './context.ts';
import { runFix } from './fix.ts';
import { ABANDONED_MS, removeLeftovers, withoutPaths } from './folders.ts';
import { failGate, runGate } from './gate.ts';
import { runLearn } from './learn.ts';
import { toQueueError } from './outage.ts';
import { followGroup, followPull, readTarget, rerunCheck, rerunSuite } from './pulls.ts';
import type { JobServices } from './services.ts';
import { createTokens, NoAccess } from './tokens.ts';
import { readWork, type Task } from './work.ts';

const SUSPENDED_WAIT_MS = 10 * 60_000;

async function measure(
  context: Context,
  kind: string,
  run: () => Promise<string | undefined>,
): Promise<void> {
  const start = performance.now();
  const outcome = await run();
  if (!outcome) return;
  const seconds = (performance.now() - start) / 1000;
  context.metrics.observeRun(kind, outcome, seconds);
  context.log.info({ outcome, seconds }, 'The run has ended');
}

async function run(context: Context, task: Task): Promise<void> {
  switch (task.kind) {
    case 'pull':
      return followPull(context, task);
    case 'group':
      return followGroup(context, task);
    case 'suite':
      return rerunSuite(context, task);
    case 'rerun':
      return rerunCheck(context, task);
    case 'comment':
      return answerComment(context, task);
    case 'button':
      return answerButton(context, task);
    case 'gate':
      return measure(context, task.kind, () => runGate(context, task.target));
    case 'fix':
      return measure(context, task.kind, () => runFix(context, task.request));
    case 'learn':
      return runLearn(context, task.request);
    case 'stop':
      return;
  }
}

/** This can come days late. A newer head has a job of its own, whose check must not fail for this one. */
async function failPull(
  context: Context,
  { pull, head }: { pull: number; head?: string },
  reason: string,
): Promise<void> {
  const github = context.connect('check');
  const target = await readTarget(github, pull);
  if (head && head !== target?.head) await cancelChecks(github, { pull, head }, () => true);
  else if (target) await failGate(context, target, reason);
}

async function giveUp(context: Context, task: Task, reason: string): Promise<void> {
  switch (task.kind) {
    case 'gate':
    case 'group':
      return failGate(context, task.target, reason);
    case 'pull':
      return failPull(context, { pull: task.pull, head: task.told }, reason);
    case 'rerun':
      return failPull(context, task, reason);
    case 'comment':
    case 'button':
      return reportUnanswered(context, task, reason);
    case 'fix':
      return reportFixFailure(context.connect('publish'), task.request, reason);
    case 'learn':
      return publishLesson(context.connect('publish'), task.request, { problem: reason });
  }
}

/** Where GitHub says that the subject is gone or out of bounds, a job's end has nobody to tell. */
async function unlessRefused(context: Context, ending: Promise<void>): Promise<void> {
  await ending.catch(async (error) => {
    const isRefused = [403, 404, 410, 422].includes(statusOf(error) ?? 0);
    if (!isRefused || limitWaitMs(error) !== undefined) throw error;
    context.log.error(`GitHub could not be told how the job ended: ${messageOf(error)}`);
  });
}

export function createHandlers(services: JobServices): Handlers {
  const tokens = createTokens(services);
  const never = new AbortController().signal;
  void removeLeftovers(services);
  setInterval(() => removeLeftovers(services), ABANDONED_MS).unref();

  async function handle(
    job: Job,
    signal: AbortSignal,
    work: (context: Context, task: Task) => Promise<void>,
  ): Promise<void> {
    const context = contextOf(services, tokens, job, signal);
    const { task } = readWork(job);
    if (job.weight === 'heavy') await removeLeftovers(services, job.id);
    try {
      await work(context, task);
    } catch (caught) {
      const error = await toQueueError(context, caught);
      if (!(error instanceof NoAccess)) throw error;
      context.metrics.countFailure('no-access');
      // A gate has a pending check, which can be completed once the suspension ends.
      if (error.isSuspended && task.kind === 'gate')
        throw new TryLater(error.message, SUSPENDED_WAIT_MS);
      context.log.warn(`${error.message}, so the job is dropped`);
    }
  }

  return {
    run: (job, { signal }) => handle(job, signal, run),
    giveUp: (job, reason) =>
      handle(job, never, (context, task) =>
        unlessRefused(context, giveUp(context, task, withoutPaths(services, reason))),
      ),
    cancel: (job) =>
      handle(job, never, async (context, task) => {
        if (task.kind !== 'gate') return;
        await unlessRefused(context, cancelRun(context.connect('check'), task.target));
      }),
  };
}
