import { CHECK_NAME } from '../check-run.ts';
import type { Order } from './order.ts';

export interface WorkflowRun {
  id: number;
  createdAt: number;
  isDone: boolean;
  url: string;
}

/** The newest run of our workflow for the pull request's head. */
export async function findRun({ github, conversation }: Order): Promise<WorkflowRun | undefined> {
  const { octokit, repo } = github;
  const runs = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, {
    ...repo,
    head_sha: conversation.head,
    event: 'pull_request',
    per_page: 100,
  });
  const [newest] = runs
    .filter(({ name, path }) => name === CHECK_NAME || /\/lookgate\.ya?ml(@|$)/.test(path))
    .filter((run) => run.head_branch === conversation.branch && run.conclusion !== 'skipped')
    .sort((a, b) => b.id - a.id);
  if (!newest) return undefined;
  const { id, created_at, status, html_url } = newest;
  return { id, createdAt: Date.parse(created_at), isDone: status === 'completed', url: html_url };
}
