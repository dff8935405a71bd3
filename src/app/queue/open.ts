import { join } from 'node:path';
import type { Logger } from 'pino';
import { jobSchema } from '../jobs.ts';
import type { Settings } from '../settings.ts';
import type { Backlog } from './backlog.ts';
import { openEmbedded } from './embedded/open.ts';
import { POLICY, type Policy } from './policy.ts';
import type { Queue, Workers } from './queue.ts';
import { startWorkers } from './workers.ts';

type QueueSettings = Pick<Settings, 'dataDir' | 'redisUrl'>;

async function openBacklog(settings: QueueSettings, log: Logger, policy: Policy): Promise<Backlog> {
  if (!settings.redisUrl) return openEmbedded(join(settings.dataDir, 'queue'), log, policy);
  const { openRedis } = await import('./redis/open.ts');
  return openRedis(settings.redisUrl, log, policy);
}

/** BullMQ where there is a Redis, and otherwise a journal in the data folder. */
export async function openQueue(
  settings: QueueSettings,
  log: Logger,
  policy: Policy = POLICY,
): Promise<Queue> {
  const backlog = await openBacklog(settings, log, policy);
  const started: Workers[] = [];
  let closed: Promise<void> | undefined;
  return {
    add: async (job) => backlog.add(jobSchema.parse(job)),
    isKnown: (id) => backlog.isKnown(id),
    depth: () => backlog.depth(),
    count: (key, amount, keepMs) => backlog.count(key, amount, keepMs),
    findTrouble: () => backlog.findTrouble(),
    work(handlers, concurrency) {
      const workers = startWorkers(backlog, { handlers, concurrency, policy, log });
      started.push(workers);
      return workers;
    },
    close() {
      closed ??= Promise.all(started.map((workers) => workers.stop(0))).then(() => backlog.close());
      return closed;
    },
  };
}
