// Comments and buttons, which both go through the Action's commands.

import { findCheck, isPending } from '../../github/check-run.ts';
import type { GitHub } from '../../github/client.ts';
import { postAnswer } from '../../github/commands/answer.ts';
import { type CommandOptions, handleCommands } from '../../github/commands/handle.ts';
import type { Runner } from '../../github/commands/order.ts';
import { roleOf } from '../../github/commands/role.ts';
import { allComments, type Comment, readConversation } from '../../github/conversation.ts';
import { answersIn } from '../../github/decisions.ts';
import { brief } from '../../github/fix/text.ts';
import type { Context } from './context.ts';
import { readTarget, startRun } from './pulls.ts';
import { digestOf, type TaskOf } from './work.ts';

function runnerOf(context: Context): Runner {
  return {
    async find({ github, conversation }) {
      const check = await findCheck(github, conversation);
      return check && { ...check, createdAt: check.startedAt, isDone: !isPending(check) };
    },
    async start({ github, conversation: { pull } }) {
      const target = await readTarget(github, pull);
      const check = target && (await startRun(context, github, target, true));
      return { url: check?.url || `${github.webUrl}/pull/${pull}/checks` };
    },
  };
}

async function obey(context: Context, github: GitHub, options: CommandOptions): Promise<void> {
  const { problems, fixes, lessons } = await handleCommands(github, {
    ...options,
    runner: runnerOf(context),
  });
  for (const problem of problems) context.log.warn(problem);
  for (const request of fixes) await context.follow({ kind: 'fix', request });
  for (const request of lessons) await context.follow({ kind: 'learn', request });
}

export function answerComment(
  context: Context,
  { pull, commentId }: TaskOf<'comment'>,
): Promise<void> {
  return obey(context, context.connect('publish'), { pull, commentId });
}

function pressOf(
  { jobId }: Context,
  { command, by }: TaskOf<'button'>,
  writtenAt: number,
): Comment {
  return {
    // No comment has a negative id.
    id: -Number.parseInt(digestOf(jobId), 16),
    body: `/lookgate ${command}`,
    author: by,
    isByBot: false,
    isOurs: false,
    isIntact: true,
    isSeen: false,
    writtenAt,
  };
}

export async function answerButton(context: Context, task: TaskOf<'button'>): Promise<void> {
  const { pull, head, checkId } = task;
  const github = context.connect('publish');
  const check = await findCheck(github, task);
  const isCurrent = check?.id === checkId && (await readTarget(github, pull))?.head === head;
  // Whoever pressed has seen the result that the button was on, and none that came later.
  const press = pressOf(context, task, isCurrent ? (check.record?.at ?? 0) : 0);
  await obey(context, github, { pull, press });
}

/** Tells a writer whose command kept failing. A stranger's gets no answer. */
export async function reportUnanswered(
  context: Context,
  task: TaskOf<'comment' | 'button'>,
  reason: string,
): Promise<void> {
  const github = context.connect('publish');
  const conversation = await readConversation(github, task.pull);
  const comment =
    task.kind === 'button'
      ? pressOf(context, task, 0)
      : allComments(conversation).find(({ id }) => id === task.commentId);
  if (!comment || answersIn(conversation).some(({ to }) => to === comment.id)) return;
  if ((await roleOf(github, comment.author)) === 'reader') return;
  const answer = { to: comment.id, head: conversation.head, decisions: [] };
  const text = `⚠️ A command kept failing, so give it again later: ${brief(reason)}`;
  await postAnswer(github, { pull: task.pull, comment }, answer, text);
}
