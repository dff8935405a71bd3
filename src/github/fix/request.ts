const FIX_BRANCH = /^lookgate\/fix-pr-(\d+)$/;

/** A fix that somebody with write access asked for. */
export interface FixRequest {
  pull: number;
  /** The commit whose findings they saw. */
  head: string;
  /** What they named, and what earlier requests fixed or still wait for. */
  ids: string[];
  /** The comment that asked. */
  commentId?: number;
  by: string;
}

export const fixBranchOf = (pull: number): string => `lookgate/fix-pr-${pull}`;

/** The pull request that a branch holds fixes for. Anybody can name a branch so: it grants nothing. */
export function pullFixedBy(branch: string): number | undefined {
  const [, pull] = FIX_BRANCH.exec(branch) ?? [];
  return pull ? Number(pull) : undefined;
}
