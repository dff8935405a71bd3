import type { Job } from '../jobs.ts';

/** Why a running job's signal fired. A job that is `stopping` runs again, and loses no attempt. */
export type Interruption = 'superseded' | 'stopping' | 'lost' | 'overdue';

/** Thrown by a handler whose job is not at fault, as when GitHub is down. It costs no attempt. */
export class TryLater extends Error {
  readonly afterMs?: number;

  constructor(message: string, afterMs?: number) {
    super(message);
    this.afterMs = afterMs;
  }
}

/** Each may be called again for the same job after a kill, and must then repeat nothing. */
export interface Handlers {
  run(job: Job, context: { signal: AbortSignal; attempt: number }): Promise<void>;
  /** The job has failed too often. Retried for days, so that no check stays pending. */
  giveUp(job: Job, reason: string): Promise<void>;
  /** A later job took its place, before or while it ran. Retried like `giveUp`. */
  cancel(job: Job): Promise<void>;
}

export interface Workers {
  /** Takes no more jobs, waits this long for the running ones, and hands the rest back. */
  stop(graceMs: number): Promise<void>;
}

export interface Queue {
  /** Resolves once the job would outlast a kill. Rejects quickly where it cannot be stored. */
  add(job: Job): Promise<'stored' | 'known'>;
  isKnown(id: string): Promise<boolean>;
  work(handlers: Handlers, concurrency: Record<Job['weight'], number>): Workers;
  depth(): Promise<Record<Job['weight'], { waiting: number; running: number }>>;
  /** Adds to a durable, shared counter and returns its value. It lasts `keepMs` from its last change. */
  count(key: string, amount: number, keepMs: number): Promise<number>;
  /** Why no job can be stored now. */
  findTrouble(): Promise<string | undefined>;
  close(): Promise<void>;
}
