import { once } from 'node:events';
import { Redis, type Result } from 'ioredis';
import type { Logger } from 'pino';
import { waitAtMost } from '../wait.ts';
import { type Answers, SCRIPT } from './script.ts';

declare module 'ioredis' {
  interface RedisCommander<Context> {
    lookgate(...args: (string | number)[]): Result<unknown, Context>;
  }
}

const ANSWER_MS = 3000;

export function reconnectAfterMs(tries: number): number {
  return Math.min(tries * 100, 1000);
}

/** A connection on which nothing waits for Redis to come back. */
export class RedisLink {
  private readonly client: Redis;
  private readonly log: Logger;
  private lastError?: Error;

  constructor(url: string, log: Logger) {
    this.log = log;
    this.client = new Redis(url, {
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      autoResendUnfulfilledCommands: false,
      commandTimeout: ANSWER_MS,
      socketTimeout: 3 * ANSWER_MS,
      retryStrategy: reconnectAfterMs,
      // After a failover, the address leads to the new primary.
      reconnectOnError: (error) => error.message.includes('READONLY'),
      scripts: { lookgate: { lua: SCRIPT, numberOfKeys: 0 } },
    });
    this.client.on('error', (error: Error) => {
      // Only the message: the error of a refused login holds the password.
      if (!this.lastError) log.error({ reason: error.message }, 'Redis cannot be reached');
      this.lastError = error;
    });
    this.client.on('ready', () => {
      this.lastError = undefined;
      log.info('Connected to Redis');
      void this.warnOfLosses();
    });
  }

  get isUp(): boolean {
    return this.client.status === 'ready';
  }

  /** Resolves even if Redis is down, so that a server can start before it. */
  async tryToConnect(): Promise<void> {
    await waitAtMost(once(this.client, 'ready'), ANSWER_MS);
  }

  async ask<A extends keyof Answers>(action: A, ...args: (string | number)[]): Promise<Answers[A]> {
    try {
      if (!this.isUp) throw this.lastError ?? new Error('not connected');
      return (await this.client.lookgate(action, ...args)) as Answers[A];
    } catch (error) {
      throw new Error(`Redis at REDIS_URL is not available: ${(error as Error).message}`);
    }
  }

  close(): void {
    this.client.disconnect();
  }

  private async warnOfLosses(): Promise<void> {
    const info = await this.client.info().catch(() => '');
    if (/^aof_enabled:0/m.test(info)) {
      this.log.warn('Redis loses accepted deliveries if it crashes. Set "appendonly yes".');
    }
    if (/^maxmemory_policy:(?!noeviction)/m.test(info)) {
      this.log.warn('Redis drops jobs when it is full. Set "maxmemory-policy noeviction".');
    }
  }
}
