import type { Logger } from 'pino';
import type { Job } from '../jobs.ts';
import { Attempt, type Workplace } from './attempt.ts';
import { type Backlog, type Lease, WEIGHTS } from './backlog.ts';
import { Floor } from './floor.ts';
import type { Policy } from './policy.ts';
import type { Handlers, Workers } from './queue.ts';
import { waitAtMost } from './wait.ts';

const HAND_BACK_MS = 2000;

interface WorkOptions {
  handlers: Handlers;
  concurrency: Record<Job['weight'], number>;
  policy: Policy;
  log: Logger;
}

export function startWorkers(backlog: Backlog, options: WorkOptions): Workers {
  const { concurrency, policy } = options;
  const place: Workplace = { ...options, floor: new Floor(), stopping: false, stopped: false };
  const running = new Map<Attempt, Promise<void>>();

  function handle(lease: Lease): Promise<void> {
    const attempt = new Attempt(lease, place);
    const made = attempt.make().finally(() => running.delete(attempt));
    running.set(attempt, made);
    return made;
  }

  const consumers = WEIGHTS.filter((weight) => concurrency[weight] > 0).map((weight) =>
    backlog.consume(weight, concurrency[weight], handle),
  );

  async function stop(graceMs: number): Promise<void> {
    place.stopping = true;
    for (const consumer of consumers) consumer.pause();
    await waitAtMost(Promise.all(running.values()), graceMs);
    for (const attempt of running.keys()) attempt.interrupt('stopping');
    await waitAtMost(Promise.all(running.values()), policy.unwindMs);
    const deaf = [...running.keys()];
    await waitAtMost(Promise.all(deaf.map((attempt) => attempt.handBack())), HAND_BACK_MS);
    place.stopped = true;
    await Promise.all(consumers.map((consumer) => consumer.close()));
  }

  let stopped: Promise<void> | undefined;
  return {
    stop(graceMs) {
      stopped ??= stop(graceMs);
      return stopped;
    },
  };
}
