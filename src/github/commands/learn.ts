// `learn` only writes the lesson down. Another job drafts it, with no token that writes.

import type { Lesson } from '../../learn/lesson.ts';
import { shorten } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';
import { threadOf } from '../conversation.ts';
import { decisionsIn } from '../decisions.ts';
import { describeHistory } from '../learn/history.ts';
import { hasMark } from '../marks.ts';
import { name } from '../text/finding.ts';
import { byIds, findingsSeen } from './accept.ts';
import { type Order, type Result, refuse } from './order.ts';
import { parseCommands, reasonOf, takeIds } from './parse.ts';

const MAX_REMARKS = 5;
const MAX_CHARACTERS = 2000;

/** What people said in the thread before the command, and the code that they said it of. */
async function readThread({
  github,
  conversation,
  comment,
}: Order): Promise<Pick<Lesson, 'remarks' | 'code'>> {
  const thread = threadOf(conversation, comment.id);
  const [root] = thread?.comments ?? [];
  if (!thread || !root) return {};
  const remarks = thread.comments
    .filter(({ id, isIntact, body }) => id < comment.id && isIntact && !hasMark(body))
    .filter(({ body }) => parseCommands(body).length === 0)
    .slice(0, MAX_REMARKS)
    .map(({ body }) => shorten(body, MAX_CHARACTERS));
  const { data } = await github.octokit.rest.pulls.getReviewComment({
    ...github.repo,
    comment_id: root.id,
  });
  // A hunk ends at the line of the comment.
  return { remarks, code: { path: data.path, text: data.diff_hunk.slice(-MAX_CHARACTERS) } };
}

function findFinding(order: Order, id: string): Finding | Result {
  const seen = findingsSeen(order);
  const chosen = Array.isArray(seen) ? byIds([id], seen, order.conversation.head) : seen;
  return Array.isArray(chosen) ? (chosen[0] as Finding) : chosen;
}

function start(lesson: Lesson): Result {
  const what = lesson.except ? `an exception to ${name(lesson.except)}` : 'a rule';
  return { lesson, text: `📚 Drafting ${what}. It is offered only if its examples pass.` };
}

export async function learn(order: Order): Promise<Result> {
  const { github, conversation, comment } = order;
  const { ids, rest } = takeIds(order.words);
  const commands = parseCommands(comment.body).filter((command) => command.name === 'learn');
  if (ids.length > 1 || commands.length > 1) return refuse('Give one lesson in each comment.');
  const text = reasonOf(rest);
  const id = ids[0] ?? order.findingId;
  if (!id) {
    const thread = await readThread(order);
    if (text || thread.remarks?.length) return start({ text, ...thread });
    return { text: await describeHistory(github) };
  }

  const finding = findFinding(order, id);
  if (!('rule' in finding)) return finding;
  const dismissal = decisionsIn(conversation).findLast(
    ({ act, sights }) => act === 'dismiss' && sights.some((sight) => sight.id === id),
  );
  if (dismissal) return start({ text: text || dismissal.reason, finding, except: finding.rule });
  const { text: started, lesson } = start({ text, finding, ...(await readThread(order)) });
  return { lesson, text: `${started} For an exception, dismiss the finding first.` };
}
