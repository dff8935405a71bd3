import { link, shortId } from '../finding-text.ts';
import { createOnce } from '../patience.ts';
import { type Order, type Result, refuse } from './order.ts';
import { findRun } from './runs.ts';

/** Runs the workflow again, so that a fork's code keeps the fork's lack of secrets. */
export async function review(order: Order): Promise<Result> {
  const { github, conversation } = order;
  const head = shortId(conversation.head);
  const run = await findRun(order);
  if (!run) {
    return refuse(
      `No workflow has run for ${head}, so there is none to run again. Resolve any conflict with the target branch, then push, or close and reopen this pull request.`,
    );
  }
  if (!run.isDone) return { text: `${head} is ${link('being checked', run.url)} already.` };
  await createOnce(
    github,
    () => github.octokit.rest.actions.reRunWorkflow({ ...github.repo, run_id: run.id }),
    async () => (await findRun(order))?.isDone === false,
  );
  return { text: `${link('Checking', run.url)} ${head} again.` };
}
