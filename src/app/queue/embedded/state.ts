import type { Job } from '../../jobs.ts';
import type { Progress } from '../policy.ts';
import type { Journalled } from './journal.ts';
import { Lanes } from './lanes.ts';

export type QueueRecord =
  | { type: 'job'; job: Job; progress: Progress; superseded: boolean; dueAt: number }
  | { type: 'progress'; id: string; progress: Progress; dueAt: number }
  | { type: 'done'; id: string; until: number }
  | { type: 'count'; key: string; amount: number; at: number; until: number }
  /** Only tries whether the disk takes a write. */
  | { type: 'probe'; padding: string };

/** All that the embedded queue knows, as the sum of its journal's records. */
export class QueueState implements Journalled<QueueRecord> {
  readonly lanes = new Lanes();
  private readonly finished = new Map<string, number>();
  private readonly counters = new Map<string, { amount: number; until: number }>();

  isKnown(id: string): boolean {
    return this.lanes.entries.has(id) || (this.finished.get(id) ?? 0) > Date.now();
  }

  counted(key: string, at: number): number {
    const counter = this.counters.get(key);
    return counter && counter.until > at ? counter.amount : 0;
  }

  apply(record: QueueRecord): void {
    if (record.type === 'job') {
      const { job, progress, superseded, dueAt } = record;
      this.finished.delete(job.id);
      if (this.lanes.entries.has(job.id)) return;
      this.lanes.add({ job, progress, superseded, dueAt, isTaken: false });
    } else if (record.type === 'progress') {
      const entry = this.lanes.entries.get(record.id);
      if (!entry) return;
      const awaitsCancel = entry.superseded && record.progress.phase !== 'cancel';
      entry.progress = record.progress;
      entry.dueAt = awaitsCancel ? 0 : record.dueAt;
      // Only a release has a time. A job that is merely saved still runs, and keeps its place.
      if (record.progress.isAside && record.dueAt > 0) this.lanes.setAside(entry);
    } else if (record.type === 'done') {
      this.lanes.remove(record.id);
      this.finished.set(record.id, record.until);
    } else if (record.type === 'count') {
      const amount = this.counted(record.key, record.at) + record.amount;
      this.counters.set(record.key, { amount, until: record.until });
    }
  }

  /** Also forgets what has expired. */
  *snapshot(): Generator<QueueRecord> {
    const now = Date.now();
    for (const [id, until] of this.finished) {
      if (until > now) yield { type: 'done', id, until };
      else this.finished.delete(id);
    }
    for (const [key, { amount, until }] of this.counters) {
      if (until > now) yield { type: 'count', key, amount, at: now, until };
      else this.counters.delete(key);
    }
    for (const { job, progress, superseded, dueAt } of this.lanes.entries.values()) {
      yield { type: 'job', job, progress, superseded, dueAt };
    }
  }
}
