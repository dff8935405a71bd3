import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { onTestFinished, vi } from 'vitest';
import type { Job } from '../../../src/app/jobs.ts';
import { openQueue } from '../../../src/app/queue/open.ts';
import { POLICY, type Policy } from '../../../src/app/queue/policy.ts';
import type { Handlers, Queue } from '../../../src/app/queue/queue.ts';
import { startRedis } from '../../support/redis.ts';

export const KINDS = ['embedded', 'redis'] as const;
export const ONE_EACH = { quick: 1, heavy: 1 };

export function jobOf(id: string, rest: Partial<Job> = {}): Job {
  return { version: 1, id, weight: 'heavy', installation: 1, lane: id, work: {}, ...rest };
}

export function until(assertion: () => unknown): Promise<unknown> {
  return vi.waitFor(assertion, { timeout: 90_000, interval: 20 });
}

export function untilEmpty(queue: Queue): Promise<unknown> {
  return until(async () => {
    const { quick, heavy } = await queue.depth();
    const left = quick.waiting + quick.running + heavy.waiting + heavy.running;
    if (left !== 0) throw new Error(`${left} jobs are left`);
  });
}

export async function aborted(signal: AbortSignal): Promise<string> {
  if (!signal.aborted) await once(signal, 'abort');
  return signal.reason;
}

/** Handlers that note each call, then do what the test wants. */
export function recorder(own: Partial<Handlers> = {}): Handlers & { calls: string[] } {
  const calls: string[] = [];
  return {
    calls,
    async run(job, context) {
      calls.push(`run ${job.id} ${context.attempt}`);
      await own.run?.(job, context);
    },
    async giveUp(job, reason) {
      calls.push(`giveUp ${job.id} ${reason}`);
      await own.giveUp?.(job, reason);
    },
    async cancel(job) {
      calls.push(`cancel ${job.id}`);
      await own.cancel?.(job);
    },
  };
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** A data folder, and a Redis if wanted, that last for one test. */
export async function setUp(kind: (typeof KINDS)[number], changes: Partial<Policy> = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'test-queue-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
  const redis = kind === 'redis' ? await startRedis() : undefined;
  onTestFinished(() => redis?.close());
  const settings = { dataDir, redisUrl: redis?.url };
  const policy = { ...POLICY, firstPauseMs: 5, longestPauseMs: 20, pollMs: 20, ...changes };
  const diary = join(dataDir, 'diary');
  writeFileSync(diary, '');
  return {
    redis,
    dataDir,
    journal: join(dataDir, 'queue', 'journal'),
    async open(): Promise<Queue> {
      const queue = await openQueue(settings, pino({ level: 'silent' }), policy);
      onTestFinished(() => queue.close());
      return queue;
    },
    /** Starts worker.js, which first adds the jobs. */
    startWorker(jobs: Job[] = []): ChildProcess {
      const child = fork(join(import.meta.dirname, 'worker.js'), { execArgv: [] });
      child.send({ settings, policy, diary, jobs });
      onTestFinished(() => kill(child));
      return child;
    },
    /** What those workers have written down, in lines that start with this word. */
    noted(word: string): string[] {
      const lines = readFileSync(diary, 'utf8').split('\n');
      return lines
        .filter((line) => line.startsWith(word))
        .map((line) => line.slice(word.length + 1));
    },
  };
}
