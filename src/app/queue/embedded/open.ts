import { type FileHandle, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Logger } from 'pino';
import type { Job } from '../../jobs.ts';
import type { Backlog, Consumer, Lease } from '../backlog.ts';
import { NEW_PROGRESS, type Policy } from '../policy.ts';
import type { Queue } from '../queue.ts';
import { lockFolder } from './folder-lock.ts';
import { Journal, syncFolder } from './journal.ts';
import type { Entry } from './lanes.ts';
import { type QueueRecord, QueueState } from './state.ts';

const PROBE_BYTES = 16 * 1024;

class Embedded implements Backlog {
  readonly journal: Journal<QueueRecord>;
  private readonly state = new QueueState();
  private readonly lock: FileHandle;
  private readonly policy: Policy;
  private readonly adding = new Map<string, Promise<void>>();
  /** One for each consumer: starts as many jobs as it has room for. */
  private readonly fillers = new Set<() => void>();

  constructor(folder: string, lock: FileHandle, log: Logger, policy: Policy) {
    this.journal = new Journal(join(folder, 'journal'), this.state, log);
    this.lock = lock;
    this.policy = policy;
  }

  async add(job: Job): Promise<'stored' | 'known'> {
    // A twin that is still being written is known only if that write succeeds.
    const twin = this.adding.get(job.id);
    if (twin) return twin.then(() => 'known');
    if (this.state.isKnown(job.id)) return 'known';
    const fresh = { job, progress: NEW_PROGRESS, superseded: false, dueAt: 0 };
    const written = this.journal.append({ type: 'job', ...fresh });
    this.adding.set(job.id, written);
    await written.finally(() => this.adding.delete(job.id));
    this.wake();
    return 'stored';
  }

  async isKnown(id: string): Promise<boolean> {
    return this.state.isKnown(id);
  }

  async depth(): ReturnType<Queue['depth']> {
    const depth = { quick: { waiting: 0, running: 0 }, heavy: { waiting: 0, running: 0 } };
    for (const { job, isTaken } of this.state.lanes.entries.values()) {
      depth[job.weight][isTaken ? 'running' : 'waiting']++;
    }
    return depth;
  }

  async count(key: string, amount: number, keepMs: number): Promise<number> {
    const at = Date.now();
    if (amount !== 0) {
      await this.journal.append({ type: 'count', key, amount, at, until: at + keepMs });
    }
    return this.state.counted(key, at);
  }

  async findTrouble(): Promise<string | undefined> {
    if (!this.journal.hasFailed) return undefined;
    return this.journal.append({ type: 'probe', padding: ' '.repeat(PROBE_BYTES) }).then(
      () => undefined,
      (error: Error) => `The queue cannot write to the data folder: ${error.message}`,
    );
  }

  consume(
    weight: Job['weight'],
    concurrency: number,
    handle: (lease: Lease) => Promise<void>,
  ): Consumer {
    let running = 0;
    const fill = (): void => {
      while (running < concurrency) {
        const entry = this.state.lanes.take(weight);
        if (!entry) return;
        running++;
        void handle(this.lease(entry)).finally(() => {
          running--;
          this.wake();
        });
      }
    };
    const timer = setInterval(fill, this.policy.pollMs);
    this.fillers.add(fill);
    const pause = (): void => {
      clearInterval(timer);
      this.fillers.delete(fill);
    };
    return { pause, close: async () => pause() };
  }

  async close(): Promise<void> {
    await this.journal.close().finally(() => this.lock.close());
  }

  private wake(): void {
    for (const fill of this.fillers) fill();
  }

  private lease(entry: Entry): Lease {
    const { id } = entry.job;
    let isHeld = true;
    const write = async (record: QueueRecord): Promise<boolean> => {
      if (isHeld) await this.journal.append(record);
      return isHeld;
    };
    const letGo = async (record: QueueRecord): Promise<void> => {
      if (await write(record)) entry.isTaken = false;
      isHeld = false;
    };
    return {
      job: entry.job,
      progress: entry.progress,
      superseded: entry.superseded,
      check: async () => (entry.superseded ? 'superseded' : 'held'),
      save: (progress) => write({ type: 'progress', id, progress, dueAt: 0 }),
      release: (progress, pauseMs) =>
        letGo({ type: 'progress', id, progress, dueAt: Date.now() + pauseMs }),
      finish: () => letGo({ type: 'done', id, until: Date.now() + this.policy.rememberMs }),
    };
  }
}

/** The queue of one process: in memory, behind a journal in this folder. */
export async function openEmbedded(folder: string, log: Logger, policy: Policy): Promise<Backlog> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await syncFolder(dirname(folder));
  const lock = await lockFolder(folder);
  const embedded = new Embedded(folder, lock, log, policy);
  try {
    await embedded.journal.open();
  } catch (error) {
    await lock.close();
    throw error;
  }
  return embedded;
}
