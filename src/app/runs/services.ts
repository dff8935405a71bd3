import type { Logger } from 'pino';
import type { Probot } from 'probot';
import type { Metrics } from '../metrics.ts';
import type { Queue } from '../queue/queue.ts';
import type { Settings } from '../settings.ts';
import type { Store } from '../store/store.ts';

export interface Services {
  settings: Settings;
  probot: Probot;
  queue: Queue;
  store: Store;
  metrics: Metrics;
  log: Logger;
}
