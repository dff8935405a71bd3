import type { Job } from '../jobs.ts';
import type { Progress } from './policy.ts';
import type { Queue } from './queue.ts';

export const WEIGHTS: Job['weight'][] = ['quick', 'heavy'];

/** One worker's hold on the first job of a lane. Each write may be repeated after an error. */
export interface Lease {
  job: Job;
  progress: Progress;
  /** As it was when the job was taken. */
  superseded: boolean;
  check(): Promise<'held' | 'superseded' | 'lost'>;
  /** False when the job is another worker's by now. */
  save(progress: Progress): Promise<boolean>;
  /**
   * Hands the job back. One that was superseded meanwhile does not pause. With `progress.isAside`
   * it leaves its lane for the pause.
   */
  release(progress: Progress, pauseMs: number): Promise<void>;
  finish(): Promise<void>;
}

export interface Consumer {
  /** Takes no more jobs. */
  pause(): void;
  close(): Promise<void>;
}

/**
 * Where jobs are kept, and in which order they come out: the first of each lane only, with
 * installations in turn. A superseded job comes out as a quick one, since only `cancel` is left.
 */
export interface Backlog extends Omit<Queue, 'work'> {
  consume(
    weight: Job['weight'],
    concurrency: number,
    handle: (lease: Lease) => Promise<void>,
  ): Consumer;
}
