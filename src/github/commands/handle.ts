import { prose } from '../../output/markdown-text.ts';
import { shorten } from '../../output/plain.ts';
import { messageOf } from '../../report/errors.ts';
import type { Report } from '../../report/schema.ts';
import { findCheck } from '../check-run.ts';
import type { GitHub } from '../client.ts';
import { allComments, type Comment, type Conversation, readConversation } from '../conversation.ts';
import { type Answer, answersIn } from '../decisions.ts';
import { findReply } from '../fix/reply.ts';
import type { FixRequest } from '../fix/request.ts';
import { findingThreadsIn } from '../inline/threads.ts';
import { hasResult, type LearnRequest } from '../learn/request.ts';
import { hasMark } from '../marks.ts';
import { rethrowOutage } from '../patience.ts';
import { showsOtherHead } from '../summary-comment.ts';
import { type Call, postAnswer, react } from './answer.ts';
import { showDecisions } from './effect.ts';
import type { Runner } from './order.ts';
import { type Result, refuse } from './order.ts';
import { parseCommands } from './parse.ts';
import { roleOf } from './role.ts';
import { carryOut } from './table.ts';
import { WORKFLOW } from './workflow.ts';

const NO_ACCESS = 'Commands need write access to this repository. Ask somebody who has it.';

export interface CommandOptions {
  pull: number;
  /** Without it, every command in a thread that has no answer yet is handled. */
  commentId?: number;
  /** A command that was given with a button, as the comment that it stands for. */
  press?: Comment;
  /** Default: the workflow. */
  runner?: Runner;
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

async function obey(
  github: GitHub,
  conversation: Conversation,
  call: Call,
  runner: Runner,
): Promise<Result[]> {
  const { pull, comment, thread } = call;
  const role = await roleOf(github, comment.author);
  if (role === 'reader') return wasRefusedBefore(conversation, call) ? [] : [refuse(NO_ACCESS)];
  if (!conversation.isOpen) return [refuse('This pull request is closed.')];

  const check = await findCheck(github, { pull, head: conversation.head });
  const record = showsOtherHead(conversation) ? undefined : check?.record;
  const findingId = findingThreadsIn(conversation).find(
    (known) => known.thread.id === thread?.id && known.root.isIntact,
  )?.subject.id;
  const results: Result[] = [];
  for (const { name, words } of parseCommands(comment.body)) {
    const order = {
      github,
      runner,
      conversation,
      comment,
      role,
      words,
      findingId,
      inThread: !!thread,
      record,
    };
    results.push(await carryOut(name, order));
  }
  return results;
}

/** Obeys a comment's commands and replies. Returns what the reply stores. */
async function answerCall(
  github: GitHub,
  conversation: Conversation,
  call: Call,
  runner: Runner,
): Promise<Answer> {
  await react(github, call, 'eyes');
  const results = await obey(github, conversation, call, runner).catch((error) => {
    rethrowOutage(error);
    return [refuse(`That did not work: ${prose(shorten(messageOf(error), 300))}`)];
  });
  const answer = {
    to: call.comment.id,
    head: conversation.head,
    decisions: results.flatMap(({ decision }) => decision ?? []),
    fix: [...new Set(results.flatMap(({ fix }) => fix ?? []))],
    lesson: results.find((result) => result.lesson)?.lesson,
  };
  const text = results.map((result) => result.text).join('\n\n');
  if (text) await postAnswer(github, call, answer, text);
  if (results.every(({ isRefused }) => isRefused)) await react(github, call, 'confused');
  return answer;
}

/**
 * Carries out and answers the commands in a pull request's comments. It needs nothing but the API,
 * so the caller drafts the `lessons` and makes the `fixes`. Each fix includes the ids of those before it.
 */
export async function handleCommands(
  github: GitHub,
  { pull, commentId, press, runner = WORKFLOW, mode }: CommandOptions,
): Promise<{ handled: number; problems: string[]; fixes: FixRequest[]; lessons: LearnRequest[] }> {
  const opening = await readConversation(github, pull);
  const answered = new Map(answersIn(opening).map((answer) => [answer.to, answer]));
  const problems: string[] = [];
  const fixes: FixRequest[] = [];
  const lessons: LearnRequest[] = [];
  let handled = 0;
  const calls = press ? [{ pull, comment: press, isPress: true }] : findCalls(opening, commentId);
  for (const call of calls) {
    const { id, author, isSeen } = call.comment;
    const known = answered.get(id);
    // Our reaction outlasts an answer that was deleted to take its decision back.
    if (commentId === undefined && !press && (known || isSeen)) continue;
    const conversation = handled === 0 ? opening : await readConversation(github, pull);
    const { head } = conversation;
    // A job that is run again answers nothing twice, and finishes what the first left undone.
    const answer = known ?? (await answerCall(github, conversation, call, runner));
    if (!known) handled++;

    const ids = answer.head === head ? (answer.fix ?? []) : [];
    const request = { pull, head, ids, commentId: id, by: author };
    const { outcome = 'failed' } = findReply(conversation, request) ?? {};
    if (ids.length > 0 && outcome === 'failed') fixes.push(request);
    if (answer.lesson && !hasResult(conversation, id)) lessons.push({ pull, commentId: id });
    const decisions = answer.decisions.filter((decision) => decision.head === head);
    if (decisions.length > 0) {
      problems.push(...(await showDecisions(github, conversation, decisions, mode)));
    }
  }
  return { handled, problems, fixes, lessons };
}
