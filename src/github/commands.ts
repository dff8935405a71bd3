import { prose } from '../output/markdown-text.ts';
import { shorten } from '../output/plain.ts';
import { messageOf } from '../report/errors.ts';
import type { Report } from '../report/schema.ts';
import { findCheck, writeCheck } from './check-run.ts';
import type { GitHub } from './client.ts';
import { type Call, postAnswer, react } from './commands/answer.ts';
import { type Result, refuse } from './commands/order.ts';
import { parseCommands } from './commands/parse.ts';
import { roleOf } from './commands/role.ts';
import { carryOut } from './commands/table.ts';
import { allComments, type Conversation, readConversation } from './conversation.ts';
import { answersIn, type Decision } from './decisions.ts';
import { hasMark } from './marks.ts';
import { attempt, showStanding, startShowing } from './show.ts';
import { describeDecision } from './summary.ts';
import { showsOtherHead } from './summary-comment.ts';
import { updateThreads } from './thread-endings.ts';
import { findingThreadsIn } from './threads.ts';

const NO_ACCESS = 'Commands need write access to this repository. Ask somebody who has it.';

export interface CommandOptions {
  pull: number;
  /** Without it, every command in a thread that has no answer yet is handled. */
  commentId?: number;
  /** Takes the place of the config's. */
  mode?: Report['mode'];
}

function findCalls(conversation: Conversation, commentId: number | undefined): Call[] {
  const { pull, comments, threads } = conversation;
  const inThreads = threads.flatMap((thread) =>
    thread.comments.map((comment): Call => ({ pull, comment, thread })),
  );
  const calls =
    commentId === undefined
      ? inThreads
      : [...comments.map((comment): Call => ({ pull, comment })), ...inThreads].filter(
          ({ comment }) => comment.id === commentId,
        );
  return calls.filter(({ comment }) => {
    // Any writer can edit a maintainer's comment. With a person's token, our own are no bot's.
    const isSpoken = comment.isIntact && !comment.isByBot && !hasMark(comment.body);
    return isSpoken && parseCommands(comment.body).length > 0;
  });
}

/** Once for each person, so that a stranger cannot make us flood a pull request. */
function wasRefusedBefore(conversation: Conversation, { comment }: Call): boolean {
  const answered = new Set(answersIn(conversation).map(({ to }) => to));
  return allComments(conversation).some(
    ({ id, author }) => author === comment.author && answered.has(id),
  );
}

async function obey(github: GitHub, conversation: Conversation, call: Call): Promise<Result[]> {
  const { pull, comment, thread } = call;
  const role = await roleOf(github, comment.author);
  if (role === 'reader') return wasRefusedBefore(conversation, call) ? [] : [refuse(NO_ACCESS)];
  if (!conversation.isOpen) return [refuse('This pull request is closed.')];

  const check = await findCheck(github, { pull, head: conversation.head });
  const record = showsOtherHead(conversation) ? undefined : check?.record;
  const findingId = findingThreadsIn(conversation).find(
    (known) => known.thread.id === thread?.id && known.root.isIntact,
  )?.id;
  const results: Result[] = [];
  for (const { name, words } of parseCommands(comment.body)) {
    const order = { github, conversation, comment, role, words, findingId, record };
    results.push(await carryOut(name, order));
  }
  return results;
}

async function showDecisions(
  github: GitHub,
  conversation: Conversation,
  decisions: Decision[],
  mode: CommandOptions['mode'],
): Promise<string[]> {
  const target = { pull: conversation.pull, head: conversation.head };
  const record = (await findCheck(github, target))?.record;
  if (!record) {
    // Only an override comes before a run. The run will find it, and keep the check green.
    const output = { title: 'Overridden', summary: decisions.map(describeDecision).join('\n\n') };
    await writeCheck(github, target, { conclusion: 'success', output });
    return [];
  }
  const showing = await startShowing(conversation, { github, record, mode });
  const shown = await showStanding(target.pull, showing);
  if (!shown) return [];
  if (!shown.checkPosted) throw new Error(showing.problems.join(' '));
  await attempt(showing.problems, 'resolve threads', 'contents: write', () =>
    updateThreads(github, shown.conversation, shown.standing),
  );
  return showing.problems;
}

/** Carries out and answers the commands in a pull request's comments. It needs nothing but the API. */
export async function handleCommands(
  github: GitHub,
  { pull, commentId, mode }: CommandOptions,
): Promise<{ handled: number; problems: string[] }> {
  const opening = await readConversation(github, pull);
  const answered = new Map(answersIn(opening).map((answer) => [answer.to, answer]));
  const problems: string[] = [];
  let handled = 0;
  for (const call of findCalls(opening, commentId)) {
    const known = answered.get(call.comment.id);
    if (known && commentId === undefined) continue;
    const conversation = handled === 0 ? opening : await readConversation(github, pull);
    const { head } = conversation;
    // A job that is run again answers nothing twice, and finishes what the first left undone.
    let decisions = known?.decisions.filter((decision) => decision.head === head) ?? [];
    if (!known) {
      await react(github, call, 'eyes');
      const results = await obey(github, conversation, call).catch((error) => [
        refuse(`That did not work: ${prose(shorten(messageOf(error), 300))}`),
      ]);
      decisions = results.flatMap(({ decision }) => decision ?? []);
      const text = results.map((result) => result.text).join('\n\n');
      if (text) await postAnswer(github, call, { to: call.comment.id, head, decisions }, text);
      if (results.every(({ isRefused }) => isRefused)) await react(github, call, 'confused');
      handled++;
    }
    if (decisions.length > 0) {
      problems.push(...(await showDecisions(github, conversation, decisions, mode)));
    }
  }
  return { handled, problems };
}
