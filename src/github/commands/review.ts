import { link, shortId } from '../text/finding.ts';
import { type Order, type Result, refuse } from './order.ts';

export async function review(order: Order): Promise<Result> {
  const { runner, conversation } = order;
  const head = shortId(conversation.head);
  const last = await runner.find(order);
  if (last && !last.isDone)
    return { text: `${head} is ${link('being checked', last.url)} already.` };
  const run = await runner.start(order, last);
  if (run) return { text: `${link('Checking', run.url)} ${head} again.` };
  return refuse(
    `No workflow has run for ${head}, so there is none to run again. Resolve any conflict with the target branch, then push, or close and reopen this pull request.`,
  );
}
