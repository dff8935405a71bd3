import { z } from 'zod';
import { commitSchema } from '../change/commit-id.ts';

/** What is to be gated. */
export interface GateTarget {
  pull: number;
  head: string;
  /** The full name of the target branch. */
  branch: string;
  /** In the merge queue, the commit on which the group was built. */
  queueBase?: string;
}

export const mergeGroupEvent = z.object({
  merge_group: z.object({
    head_sha: commitSchema,
    head_ref: z.string(),
    base_sha: commitSchema,
    base_ref: z.string(),
  }),
});

/** Undefined where the group names no pull request. */
export function targetOfGroup(event: z.infer<typeof mergeGroupEvent>): GateTarget | undefined {
  const group = event.merge_group;
  const [, number] = /\/pr-(\d+)-[0-9a-f]+$/.exec(group.head_ref) ?? [];
  if (!number) return undefined;
  return {
    pull: Number(number),
    head: group.head_sha,
    branch: group.base_ref,
    queueBase: group.base_sha,
  };
}
