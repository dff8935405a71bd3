import { z } from 'zod';
import { coverageSchema } from '../../report/schema.ts';
import { runnerVariable } from './runner.ts';

const changeSchema = z.object({
  /** The merge base. */
  base: z.string(),
  /** The tip of the target branch. */
  policy: z.string(),
  installing: z.boolean(),
});

/** What `prepare` tells the later steps of its job, which have no token. */
const planSchema = z.object({
  pull: z.int(),
  head: z.string(),
  queue: z.boolean(),
  out: z.string(),
  change: z.union([changeSchema, z.object({ problem: z.string() })]),
  /** The submodules that the render has to do without. */
  missing: z.array(coverageSchema),
});

export type FetchedChange = z.infer<typeof changeSchema>;
export type Plan = z.infer<typeof planSchema>;
export type PlannedChange = FetchedChange & { cwd: string; head: string };

export function readPlan(): Plan {
  return planSchema.parse(JSON.parse(runnerVariable('LOOKGATE_PLAN')));
}

export function changeOf({ change, head }: Plan): PlannedChange {
  if ('problem' in change) throw new Error(change.problem);
  return { ...change, cwd: process.cwd(), head };
}
