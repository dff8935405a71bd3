// What a server and a worker both do to run jobs.

import type { Probot } from 'probot';
import { messageOf } from '../report/errors.ts';
import type { Handlers, Workers } from './queue/queue.ts';
import { repeat } from './repeat.ts';
import { createHandlers } from './runs/handlers.ts';
import type { Rush } from './rush.ts';
import { probeSandbox } from './sandbox/run.ts';
import type { Services } from './services.ts';

/** Quick jobs mostly wait for GitHub. */
const QUICK_JOBS = 16;
const PRUNE_MS = 3_600_000;

export async function warnOfNoSandbox({ settings, log }: Services): Promise<void> {
  if (settings.concurrency === 0) return;
  const reason = await probeSandbox(settings).catch(messageOf);
  if (reason) log.error({ reason }, "The sandbox cannot start, so no project's code will be run");
}

export function startWork(
  services: Services,
  probot: Probot,
  stopping: AbortSignal,
  rush?: Rush,
): Workers {
  const { settings, queue, store, metrics, log } = services;
  const onError = (error: unknown): void => {
    metrics.countFailure('prune');
    log.error({ err: error }, 'Old reports could not be deleted');
  };
  void repeat({ run: () => store.prune(), onError, pauseMs: PRUNE_MS }, stopping);
  const handlers = createHandlers({ ...services, probot });
  const run: Handlers['run'] = async (job, context) => {
    await rush?.waitOut();
    return handlers.run(job, context);
  };
  return queue.work({ ...handlers, run }, { quick: QUICK_JOBS, heavy: settings.concurrency });
}
