import type { GitHub } from '../client.ts';
import { readFixBranch } from './branch.ts';
import { findOpen } from './pull.ts';
import { fixBranchOf } from './request.ts';

/** Closes the fix pull request of one that is closed, unless a person has pushed to it. */
export async function closeFixPull(github: GitHub, parent: number): Promise<void> {
  const fix = await findOpen(github, fixBranchOf(parent));
  if (!fix || (await readFixBranch(github, parent)).isTaken) return;
  await github.octokit.rest.pulls.update({
    ...github.repo,
    pull_number: fix.number,
    state: 'closed',
  });
}
