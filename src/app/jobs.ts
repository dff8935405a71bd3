import { z } from 'zod';

/** What the queue stores. A later release must still open every version of it. */
export const jobSchema = z.object({
  version: z.literal(1),
  /** A job whose id is known already, even as finished, is not added again. */
  id: z.string(),
  /** Quick jobs have workers of their own, so that a check shows as queued while renders run. */
  weight: z.enum(['quick', 'heavy']),
  /** Installations take turns. */
  installation: z.int(),
  /** Jobs of one lane never run at the same time, and start in the order in which they came. */
  lane: z.string(),
  /** Cancels the lane's earlier jobs, waiting or running, that have another value here. */
  supersedes: z.string().optional(),
  /** What to do. Only the handlers read it. */
  work: z.record(z.string(), z.unknown()),
});

export type Job = z.infer<typeof jobSchema>;
