import { z } from 'zod';
import { messageOf } from '../../report/errors.ts';
import type { Job } from '../jobs.ts';
import { TryLater } from './queue.ts';

const HOUR_MS = 3_600_000;

export interface Policy {
  /** Of `run`. */
  attempts: number;
  /** Of `giveUp` and `cancel`, before the job is set aside so that its lane can go on. */
  endingAttempts: number;
  firstPauseMs: number;
  longestPauseMs: number;
  /** Between two tries of a job that is set aside. */
  asidePauseMs: number;
  /** How long `run` may answer `TryLater`. */
  patienceMs: number;
  /** How long `giveUp` and `cancel` are tried. Only they can complete a failed job's check. */
  endingPatienceMs: number;
  /** A handler that takes longer is taken to hang, and has failed. */
  longestCallMs: Record<Job['weight'], number>;
  /** After more kills than this a job runs alone, so that a neighbour's crash is not its own. */
  sharedCrashes: number;
  crashes: number;
  /** How long a finished job's id is known. GitHub redelivers for three days. */
  rememberMs: number;
  /** How long the job of a silent worker is left to it. */
  leaseMs: number;
  pollMs: number;
  /** How long a stopping worker waits for an aborted handler to return. */
  unwindMs: number;
}

export const POLICY: Policy = {
  attempts: 4,
  endingAttempts: 10,
  firstPauseMs: 2000,
  longestPauseMs: 60_000,
  asidePauseMs: 10 * 60_000,
  patienceMs: 24 * HOUR_MS,
  endingPatienceMs: 7 * 24 * HOUR_MS,
  longestCallMs: { quick: HOUR_MS, heavy: 6 * HOUR_MS },
  sharedCrashes: 10,
  crashes: 13,
  rememberMs: 4 * 24 * HOUR_MS,
  leaseMs: 15_000,
  pollMs: 250,
  unwindMs: 5000,
};

/** How far a job has come. The counts are those of its phase. */
export const progressSchema = z.object({
  phase: z.enum(['run', 'giveUp', 'cancel']).default('run'),
  /** Still true when the job is taken again, if its worker was killed. */
  started: z.boolean().default(false),
  failures: z.int().default(0),
  crashes: z.int().default(0),
  waits: z.int().default(0),
  waitingSince: z.number().optional(),
  /** It pauses outside its lane, and then joins that at the back. */
  isAside: z.boolean().default(false),
  /** Why it is given up. */
  reason: z.string().optional(),
});

export type Progress = z.infer<typeof progressSchema>;

export const NEW_PROGRESS: Progress = progressSchema.parse({});

interface Retry {
  progress: Progress;
  pauseMs: number;
}

function abandon(reason: string): Progress {
  return { ...NEW_PROGRESS, phase: 'giveUp', reason };
}

/** Jobs that failed together should not come back together. */
function withJitter(pauseMs: number): number {
  return Math.ceil(pauseMs * (0.75 + Math.random() / 4));
}

function backOff(earlierTries: number, policy: Policy): number {
  return withJitter(Math.min(policy.firstPauseMs * 3 ** earlierTries, policy.longestPauseMs));
}

/** Where a job stands when a worker takes it. Undefined when nothing more can be done. */
export function resume(
  stored: Progress,
  superseded: boolean,
  policy: Policy,
): Progress | undefined {
  if (superseded && stored.phase !== 'cancel') return { ...NEW_PROGRESS, phase: 'cancel' };
  if (!stored.started) return stored;
  const crashes = stored.crashes + 1;
  if (crashes <= policy.crashes) return { ...stored, started: false, crashes };
  if (stored.phase !== 'run') return undefined;
  return abandon(`The worker died ${crashes} times while it ran this job.`);
}

/** An ending that keeps failing is tried seldom, and holds up no other job meanwhile. */
function setAside(progress: Progress, policy: Policy): Retry | undefined {
  const { waitingSince = Date.now() } = progress;
  if (Date.now() - waitingSince >= policy.endingPatienceMs) return undefined;
  return {
    progress: { ...progress, waitingSince, isAside: true },
    pauseMs: withJitter(policy.asidePauseMs),
  };
}

/** What follows a handler's error. Undefined when nothing more can be done. */
export function afterError(progress: Progress, error: unknown, policy: Policy): Retry | undefined {
  const isRun = progress.phase === 'run';
  if (error instanceof TryLater) {
    const { waitingSince = Date.now(), waits } = progress;
    const leftMs =
      waitingSince + (isRun ? policy.patienceMs : policy.endingPatienceMs) - Date.now();
    const askedMs = error.afterMs ?? 0;
    const pauseMs = Math.ceil(Math.min(askedMs > 0 ? askedMs : backOff(waits, policy), leftMs));
    if (leftMs > 0) return { progress: { ...progress, waitingSince, waits: waits + 1 }, pauseMs };
  } else if (progress.failures + 1 < (isRun ? policy.attempts : policy.endingAttempts)) {
    const { failures } = progress;
    return {
      progress: { ...progress, failures: failures + 1 },
      pauseMs: backOff(failures, policy),
    };
  }
  return isRun ? { progress: abandon(messageOf(error)), pauseMs: 0 } : setAside(progress, policy);
}
