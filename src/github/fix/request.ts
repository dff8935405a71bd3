import { z } from 'zod';
import { commitSchema } from '../../change/commit-id.ts';

const FIX_BRANCH = /^lookgate\/fix-pr-(\d+)$/;

/** A fix that somebody with write access asked for. */
export const fixRequestSchema = z.object({
  pull: z.int(),
  /** The commit whose findings they saw. */
  head: commitSchema,
  /** What they named, and what earlier requests fixed or still wait for. */
  ids: z.array(z.string()),
  /** The comment that asked. */
  commentId: z.int().optional(),
  by: z.string(),
});

export type FixRequest = z.infer<typeof fixRequestSchema>;

export const fixBranchOf = (pull: number): string => `lookgate/fix-pr-${pull}`;

/** The pull request that a branch holds fixes for. Anybody can name a branch so: it grants nothing. */
export function pullFixedBy(branch: string): number | undefined {
  const [, pull] = FIX_BRANCH.exec(branch) ?? [];
  return pull ? Number(pull) : undefined;
}
