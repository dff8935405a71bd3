import { CHECK_NAME } from '../check-run.ts';
import { createOnce } from '../patience.ts';
import type { Order, Run, Runner } from './order.ts';

async function findWorkflowRun({ github, conversation }: Order): Promise<Run | undefined> {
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

/** Runs the workflow again, so that a fork's code keeps the fork's lack of secrets. */
async function rerunWorkflow(order: Order, last: Run | undefined): Promise<Run | undefined> {
  if (!last) return undefined;
  const { github } = order;
  await createOnce(
    github,
    () => github.octokit.rest.actions.reRunWorkflow({ ...github.repo, run_id: last.id }),
    async () => (await findWorkflowRun(order))?.isDone === false,
  );
  return last;
}

export const WORKFLOW: Runner = { find: findWorkflowRun, start: rerunWorkflow };
