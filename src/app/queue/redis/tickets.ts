import { Queue as BullQueue, type JobsOptions, Worker } from 'bullmq';
import type { Logger } from 'pino';
import type { Job } from '../../jobs.ts';
import { type Consumer, WEIGHTS } from '../backlog.ts';
import type { Policy } from '../policy.ts';
import { waitAtMost } from '../wait.ts';
import { type RedisLink, reconnectAfterMs } from './link.ts';

const CLOSE_MS = 2000;
/** When a job has had enough is for the policy to say, so BullMQ never gives a ticket up. */
const ENDLESS = 2 ** 31 - 1;
const TICKET: JobsOptions = {
  attempts: ENDLESS,
  backoff: { type: 'fixed', delay: 1000 },
  stackTraceLimit: 1,
  removeOnComplete: true,
};

/** BullMQ's part: it hands each ticket to one worker, and takes it from one that has died. */
export class Tickets {
  private readonly link: RedisLink;
  private readonly log: Logger;
  private readonly policy: Policy;
  private readonly options;
  private readonly queues: BullQueue[];
  private readonly timer: NodeJS.Timeout;
  private sending?: Promise<void>;
  private mayHaveMore = false;

  constructor(url: string, link: RedisLink, log: Logger, policy: Policy) {
    this.link = link;
    this.log = log;
    this.policy = policy;
    const connection = { url, maxRetriesPerRequest: null, retryStrategy: reconnectAfterMs };
    this.options = { connection, prefix: 'lookgate:1:bull' };
    this.queues = WEIGHTS.map((weight) =>
      new BullQueue(weight, this.options).on('error', (error) => this.report(error)),
    );
    // For pauses that have ended, and for tickets that a killed process left in the outbox.
    this.timer = setInterval(() => this.send(), policy.pollMs).unref();
  }

  /** Moves the outbox to BullMQ in the background. A ticket that is sent twice counts once. */
  send(): void {
    this.mayHaveMore = true;
    this.sending ??= this.sendAll();
  }

  consume(
    weight: Job['weight'],
    concurrency: number,
    handle: (ticket: string) => Promise<void>,
  ): Consumer {
    const { leaseMs } = this.policy;
    const worker = new Worker(weight, (ticket) => handle(ticket.name), {
      ...this.options,
      concurrency,
      lockDuration: leaseMs,
      lockRenewTime: leaseMs / 5,
      stalledInterval: Math.ceil(leaseMs / 10),
      maxStalledCount: ENDLESS,
      runRetryDelay: 1000,
    });
    worker.on('error', (error) => this.report(error));
    worker.on('failed', (_, error) => this.report(error));
    return {
      pause: () => void worker.pause(true),
      async close() {
        await waitAtMost(worker.close(true), CLOSE_MS);
      },
    };
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    if (this.link.isUp && this.sending) await waitAtMost(this.sending, CLOSE_MS);
    await waitAtMost(Promise.all(this.queues.map((queue) => queue.close())), CLOSE_MS);
  }

  private async sendAll(): Promise<void> {
    while (this.mayHaveMore) {
      this.mayHaveMore = false;
      await this.sendBatch().catch((error) => this.report(error));
    }
    this.sending = undefined;
  }

  private async sendBatch(): Promise<void> {
    const unsent = await this.link.ask('unsent');
    if (unsent.length === 0) return;
    for (const queue of this.queues) {
      const tickets = unsent
        .filter((name) => name.startsWith(queue.name))
        .map((name) => ({ name, data: {}, opts: { ...TICKET, jobId: name } }));
      if (tickets.length > 0) await queue.addBulk(tickets);
    }
    await this.link.ask('sent', ...unsent);
  }

  /** The link has said once that Redis is down. BullMQ would say so many times a second. */
  private report(error: Error): void {
    if (this.link.isUp) this.log.warn({ reason: error.message }, 'BullMQ reported an error');
  }
}
