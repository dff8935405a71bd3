// What a job's `work` holds, and the lane in which each kind runs.

import { createHash } from 'node:crypto';
import { z } from 'zod';
import { commitSchema } from '../../change/commit-id.ts';
import { fixRequestSchema } from '../../github/fix/request.ts';
import { learnRequestSchema } from '../../github/learn/request.ts';
import type { Job } from '../jobs.ts';

export const placeSchema = z.object({
  installation: z.int(),
  repositoryId: z.int(),
  /** As `owner/name`. */
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
});

const targetSchema = z.object({
  pull: z.int(),
  head: commitSchema,
  branch: z.string(),
  queueBase: commitSchema.optional(),
});

const taskSchema = z.discriminatedUnion('kind', [
  // Deliveries come in any order, so GitHub is asked for the head. `told` is the delivery's.
  z.object({
    kind: z.literal('pull'),
    pull: z.int(),
    again: z.boolean(),
    told: commitSchema.optional(),
    toldAt: z.string().optional(),
  }),
  z.object({ kind: z.literal('group'), target: targetSchema }),
  z.object({ kind: z.literal('suite'), head: commitSchema }),
  z.object({ kind: z.literal('rerun'), pull: z.int(), head: commitSchema }),
  z.object({ kind: z.literal('comment'), pull: z.int(), commentId: z.int() }),
  z.object({
    kind: z.literal('button'),
    pull: z.int(),
    head: commitSchema,
    checkId: z.int(),
    command: z.enum(['fix', 'approve']),
    by: z.string(),
  }),
  z.object({ kind: z.literal('gate'), target: targetSchema }),
  // Does nothing but take the place of a gate. `group` is a merge group's head.
  z.object({ kind: z.literal('stop'), pull: z.int(), group: commitSchema.optional() }),
  z.object({ kind: z.literal('fix'), request: fixRequestSchema }),
  z.object({ kind: z.literal('learn'), request: learnRequestSchema }),
]);

const workSchema = z.object({ place: placeSchema, task: taskSchema });

export type Place = z.infer<typeof placeSchema>;
export type Task = z.infer<typeof taskSchema>;
export type TaskOf<Kind extends Task['kind']> = Extract<Task, { kind: Kind }>;

export const readWork = (job: Job): z.infer<typeof workSchema> => workSchema.parse(job.work);

/** Twelve hexadecimal digits, which also fit a number. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

function scheduleOf(task: Task): Pick<Job, 'weight' | 'lane' | 'supersedes'> {
  switch (task.kind) {
    case 'gate': {
      const { pull, head, branch, queueBase } = task.target;
      const lane = `gate/${queueBase ? head : pull}`;
      return { weight: 'heavy', lane, supersedes: digestOf(`${head} ${branch}`) };
    }
    case 'stop':
      return { weight: 'quick', lane: `gate/${task.group ?? task.pull}`, supersedes: 'stop' };
    case 'fix':
      return { weight: 'heavy', lane: `fix/${task.request.pull}` };
    case 'learn':
      return { weight: 'heavy', lane: `learn/${task.request.pull}` };
    case 'group':
      return { weight: 'quick', lane: `events/${task.target.head}` };
    case 'suite':
      return { weight: 'quick', lane: `events/${task.head}` };
    default:
      return { weight: 'quick', lane: `events/${task.pull}` };
  }
}

export function jobOf(id: string, place: Place, task: Task): Job {
  const schedule = scheduleOf(task);
  return {
    version: 1,
    id,
    installation: place.installation,
    ...schedule,
    lane: `${place.repositoryId}/${schedule.lane}`,
    work: { place, task },
  };
}
