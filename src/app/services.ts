import { access, constants, mkdir } from 'node:fs/promises';
import type { Logger } from 'pino';
import { messageOf, UsageError } from '../report/errors.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { openQueue } from './queue/open.ts';
import type { Queue } from './queue/queue.ts';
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
