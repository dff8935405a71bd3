import { isServerError, limitWaitMs } from '../../github/patience.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { TryLater } from '../queue/queue.ts';
import type { Context } from './context.ts';
import { FetchFailure } from './fetch.ts';

/** Whether the fault is the repository's, so that another attempt would do no better. */
export function isLasting(error: unknown): error is UsageError {
  return error instanceof UsageError && error.code !== 'out-unwritable';
}

/**
 * What the queue is to be told of an error. One request that always fails must use up the job's
 * attempts, so GitHub counts as down only if it fails a plain one too.
 */
export async function toQueueError(context: Context, error: unknown): Promise<unknown> {
  if (context.signal.aborted || !(error instanceof Error)) return error;
  const waitMs = limitWaitMs(error);
  if (waitMs !== undefined) return new TryLater("GitHub's rate limit is reached", waitMs);
  if (!isServerError(error) && !(error instanceof FetchFailure)) return error;
  const { octokit, repo } = context.connect('check');
  try {
    await octokit.rest.repos.get(repo);
    return error;
  } catch (second) {
    if (!isServerError(second)) return second;
    context.metrics.countFailure('github-down');
    return new TryLater(`GitHub is down: ${messageOf(error)}`);
  }
}
