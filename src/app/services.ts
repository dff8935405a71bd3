import { access, constants, mkdir } from 'node:fs/promises';
import type { Logger } from 'pino';
import type { Probot } from 'probot';
import { messageOf, UsageError } from '../report/errors.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { openQueue } from './queue/open.ts';
import type { Handlers, Queue, Workers } from './queue/queue.ts';
import { repeat } from './repeat.ts';
import { createHandlers } from './runs/handlers.ts';
import type { Rush } from './rush.ts';
import { probeSandbox } from './sandbox/run.ts';
import type { Settings } from './settings.ts';
import { openStore } from './store/open.ts';
import type { Store } from './store/store.ts';

/** What a server and a worker both have. */
export interface Services {
  settings: Settings;
  queue: Queue;
  store: Store;
  metrics: Metrics;
  log: Logger;
}

/** Quick jobs mostly wait for GitHub. */
const QUICK_JOBS = 16;
const PRUNE_MS = 3_600_000;

async function prepareDataFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (error) {
    const message = `Cannot write to the data folder (${messageOf(error)}). Set LOOKGATE_DATA_DIR to another.`;
    throw new UsageError('bad-data-folder', message);
  }
}

export async function openServices(settings: Settings, log: Logger): Promise<Services> {
  await prepareDataFolder(settings.dataDir);
  const store = await openStore(settings, log);
  const queue = await openQueue(settings, log);
  return { settings, queue, store, metrics: createMetrics(), log };
}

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
