import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Lease } from './backlog.ts';
import type { Floor } from './floor.ts';
import { afterError, type Policy, type Progress, resume } from './policy.ts';
import type { Handlers, Interruption } from './queue.ts';
import { waitAtMost } from './wait.ts';

export interface Workplace {
  handlers: Handlers;
  policy: Policy;
  log: Logger;
  floor: Floor;
  /** No handler is called once this is set. */
  stopping: boolean;
  stopped: boolean;
}

/** One call of a handler, from taking the job to storing what became of it. */
export class Attempt {
  private readonly lease: Lease;
  private readonly place: Workplace;
  private readonly log: Logger;
  private readonly controller = new AbortController();
  private progress: Progress;
  private heardAt = Date.now();

  constructor(lease: Lease, place: Workplace) {
    this.lease = lease;
    this.place = place;
    this.progress = lease.progress;
    this.log = place.log.child({ job: lease.job.id, installation: lease.job.installation });
  }

  async make(): Promise<void> {
    const { lease, place } = this;
    const progress = resume(lease.progress, lease.superseded, place.policy);
    if (!progress) return this.drop(new Error('Its worker died every time.'));
    this.progress = progress;
    if (lease.progress.started) {
      this.log.warn({ crashes: progress.crashes }, 'Resuming a job whose worker died');
      // A kill while it waits for the floor is not this job's doing.
      await this.store(() => lease.save(progress));
    }
    const watch = setInterval(() => this.check(), place.policy.pollMs).unref();
    try {
      await place.floor.run(progress.crashes > place.policy.sharedCrashes, () => this.perform());
    } finally {
      clearInterval(watch);
    }
  }

  interrupt(reason: Interruption): void {
    this.controller.abort(reason);
  }

  /** Returns the job to the queue, and counts no attempt against it. */
  async handBack(): Promise<void> {
    await this.store(() => this.lease.release(this.progress, 0));
  }

  private async check(): Promise<void> {
    const standing = await this.lease.check().catch(() => undefined);
    if (standing) this.heardAt = Date.now();
    // Out of touch for so long, the job may be running elsewhere.
    const isSilent = Date.now() - this.heardAt > this.place.policy.leaseMs * 0.7;
    if (standing === 'lost' || isSilent) this.interrupt('lost');
    if (standing === 'superseded' && this.progress.phase === 'run') this.interrupt('superseded');
  }

  private async perform(): Promise<void> {
    const { lease, place, progress } = this;
    const { signal } = this.controller;
    const isHeld = await this.store(() => lease.save({ ...progress, started: true }));
    if (!isHeld) return;
    if (place.stopping || signal.aborted) return this.handBack();
    const call = this.callHandler();
    if (!(await waitAtMost(call, place.policy.longestCallMs[lease.job.weight], { ref: false }))) {
      this.interrupt('overdue');
      await waitAtMost(call, place.policy.unwindMs);
      return this.retry(new Error('The job did not end within its time limit.'));
    }
    try {
      await call;
    } catch (error) {
      return signal.aborted ? this.handBack() : this.retry(error);
    }
    // An aborted run may have returned early.
    if (signal.aborted && progress.phase === 'run') return this.handBack();
    await this.store(() => lease.finish());
  }

  private async callHandler(): Promise<void> {
    const { handlers } = this.place;
    const { job } = this.lease;
    const { phase, reason = '', failures } = this.progress;
    if (phase === 'cancel') return handlers.cancel(job);
    if (phase === 'giveUp') return handlers.giveUp(job, reason);
    return handlers.run(job, { signal: this.controller.signal, attempt: failures + 1 });
  }

  private async retry(error: unknown): Promise<void> {
    const next = afterError(this.progress, error, this.place.policy);
    if (!next) return this.drop(error);
    const { progress, pauseMs } = next;
    this.log.warn({ err: error, next: progress.phase, pauseMs }, 'A job did not finish');
    await this.store(() => this.lease.release(progress, pauseMs));
  }

  private async drop(error: unknown): Promise<void> {
    this.log.error({ err: error }, 'Dropping a job that could not even be ended');
    await this.store(() => this.lease.finish());
  }

  /** Waits out a full disk or an absent Redis, so that finished work is not done again. */
  private async store<T>(write: () => Promise<T>): Promise<T | undefined> {
    for (let tries = 0; !this.place.stopped; tries++) {
      try {
        return await write();
      } catch (error) {
        if (tries === 0) this.log.error({ err: error }, 'Waiting to store the state of a job');
        await sleep(this.place.policy.pollMs * 2);
      }
    }
    return undefined;
  }
}
