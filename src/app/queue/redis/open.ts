import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { messageOf } from '../../../report/errors.ts';
import { jobSchema } from '../../jobs.ts';
import type { Backlog, Lease } from '../backlog.ts';
import { NEW_PROGRESS, type Policy, progressSchema } from '../policy.ts';
import { RedisLink } from './link.ts';
import { Tickets } from './tickets.ts';

/** The queue that any number of processes share. `redis/script.ts` explains how. */
export async function openRedis(url: string, log: Logger, policy: Policy): Promise<Backlog> {
  const link = new RedisLink(url, log);
  await link.tryToConnect();
  const tickets = new Tickets(url, link, log, policy);

  async function claim(ticket: string): Promise<Lease | undefined> {
    const holder = randomUUID();
    const claimed = await link.ask('claim', ticket, holder);
    tickets.send();
    if (!claimed) return undefined;
    const job = jobSchema.parse(JSON.parse(claimed[0]));
    return {
      job,
      progress: progressSchema.parse(JSON.parse(claimed[1])),
      superseded: Boolean(claimed[2]),
      check: () => link.ask('check', job.id, holder),
      async save(progress) {
        return (await link.ask('save', job.id, holder, JSON.stringify(progress))) === 1;
      },
      async release(progress, pauseMs) {
        await link.ask('release', job.id, holder, JSON.stringify(progress), pauseMs);
        tickets.send();
      },
      async finish() {
        await link.ask('finish', job.id, holder, policy.rememberMs);
        tickets.send();
      },
    };
  }

  return {
    async add(job) {
      const texts = [JSON.stringify(job), JSON.stringify(NEW_PROGRESS)];
      const order = [job.weight, job.installation, job.lane];
      if (job.supersedes !== undefined) order.push(job.supersedes);
      const outcome = await link.ask('add', job.id, ...texts, ...order);
      tickets.send();
      return outcome;
    },
    isKnown: async (id) => (await link.ask('isKnown', id)) > 0,
    async depth() {
      const counts = (await link.ask('depth')).map(Number);
      const [quick = 0, quickRunning = 0, heavy = 0, heavyRunning = 0] = counts;
      return {
        quick: { waiting: quick - quickRunning, running: quickRunning },
        heavy: { waiting: heavy - heavyRunning, running: heavyRunning },
      };
    },
    count: async (key, amount, keepMs) =>
      Number(await link.ask('count', key, amount, Math.ceil(keepMs))),
    findTrouble: () => link.ask('probe').then(() => undefined, messageOf),
    consume: (weight, concurrency, handle) =>
      tickets.consume(weight, concurrency, async (ticket) => {
        const lease = await claim(ticket);
        if (!lease) return;
        await handle(lease);
        // The job is still bound to this ticket, so the ticket must come back.
        if ((await lease.check()) !== 'lost') throw new Error('A worker stopped holding a job.');
      }),
    async close() {
      await tickets.close();
      link.close();
    },
  };
}
