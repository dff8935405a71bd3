// The lesson is stored in our answer to its command, so a request needs only to name that comment.

import { z } from 'zod';
import { type Lesson, offerSchema } from '../../learn/lesson.ts';
import type { GitHub } from '../client.ts';
import {
  allComments,
  type Conversation,
  readConversation,
  type Thread,
  threadOf,
} from '../conversation.ts';
import { answersIn } from '../decisions.ts';
import { defineMark } from '../marks.ts';

export const learnRequestSchema = z.object({ pull: z.int(), commentId: z.int() });

/** What the job that drafts hands to the job that pushes. */
export const draftedSchema = z.union([
  z.object({ offer: offerSchema }),
  z.object({ problem: z.string() }),
]);

export type LearnRequest = z.infer<typeof learnRequestSchema>;
export type Drafted = z.infer<typeof draftedSchema>;

interface OpenLesson {
  lesson: Lesson;
  /** The commit that was remarked on. */
  head: string;
  thread?: Thread;
}

export const learnedMark = defineMark('learned', z.object({ to: z.int() }));

export function hasResult(conversation: Conversation, commentId: number): boolean {
  return allComments(conversation).some(
    ({ isOurs, body }) => isOurs && learnedMark.read(body)?.to === commentId,
  );
}

/** Undefined where no writer asked for one, or it has its result. */
export async function readOpenLesson(
  github: GitHub,
  { pull, commentId }: LearnRequest,
): Promise<OpenLesson | undefined> {
  const conversation = await readConversation(github, pull);
  const answer = answersIn(conversation).find(({ to }) => to === commentId);
  if (!answer?.lesson || hasResult(conversation, commentId)) return undefined;
  const thread = threadOf(conversation, commentId);
  return { lesson: answer.lesson, head: answer.head, thread };
}

export async function readDefaultBranch({ octokit, repo }: GitHub): Promise<string> {
  return (await octokit.rest.repos.get(repo)).data.default_branch;
}
