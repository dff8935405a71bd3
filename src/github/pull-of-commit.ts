import { UsageError } from '../report/errors.ts';
import type { GitHub } from './client.ts';

interface Pull {
  number: number;
  /** The present tip of the branch that it merges into. */
  target: string;
}

async function findNumber({ octokit, repo }: GitHub, head: string): Promise<number> {
  const open = await octokit.paginate(octokit.rest.pulls.list, { ...repo, per_page: 100 });
  const [pull, rival] = open.filter((candidate) => candidate.head.sha === head);
  if (pull && !rival) return pull.number;
  const cause = pull
    ? `Several pull requests have the head ${head}.`
    : `No open pull request has the head ${head}. Push it and open one, or check the head itself and not GitHub's test merge.`;
  throw new UsageError('no-pull', `${cause} You can name one with --pull.`);
}

export async function findPull(github: GitHub, head: string, given?: number): Promise<Pull> {
  const { octokit, repo } = github;
  const number = given ?? (await findNumber(github, head));
  const { data: pull } = await octokit.rest.pulls.get({ ...repo, pull_number: number });
  // The pull request's own `base.sha` lags behind the branch.
  const { data: tip } = await octokit.rest.git.getRef({ ...repo, ref: `heads/${pull.base.ref}` });
  return { number, target: tip.object.sha };
}
