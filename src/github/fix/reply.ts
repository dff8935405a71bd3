// What came of a request is told in one comment, where the request was made.

import { z } from 'zod';
import type { GitHub } from '../client.ts';
import { postComment } from '../commands/answer.ts';
import {
  allComments,
  type Comment,
  type Conversation,
  readConversation,
  threadOf,
} from '../conversation.ts';
import { defineMark } from '../marks.ts';
import { createOnce } from '../patience.ts';
import type { FixRequest } from './request.ts';

const resultSchema = z.object({
  outcome: z.enum(['opened', 'updated', 'suggested', 'nothing', 'stale', 'refused', 'failed']),
  url: z.string().optional(),
  /** The fixes were delivered, so a job that is run again has nothing to do. */
  isDone: z.boolean().optional(),
});

const replyMark = defineMark('fix', resultSchema.extend({ to: z.string(), head: z.string() }));

export type FixResult = z.infer<typeof resultSchema>;
type Asked = Pick<FixRequest, 'commentId' | 'head' | 'ids'>;

const keyOf = ({ commentId, ids }: Asked): string => String(commentId ?? ids.toSorted());

export function findReply(
  conversation: Conversation,
  request: Asked,
): (FixResult & { comment: Comment }) | undefined {
  for (const comment of allComments(conversation)) {
    const reply = comment.isOurs && comment.isIntact ? replyMark.read(comment.body) : undefined;
    if (reply?.to === keyOf(request) && reply.head === request.head) return { ...reply, comment };
  }
  return undefined;
}

/** A job that is run again edits the reply of its first attempt. */
export async function writeReply(
  github: GitHub,
  request: FixRequest,
  { outcome, url, isDone }: FixResult,
  text: string,
): Promise<void> {
  const { pull, head, commentId } = request;
  const conversation = await readConversation(github, pull);
  const body = `${replyMark.write({ outcome, url, isDone, to: keyOf(request), head })}\n${text}`;
  const known = findReply(conversation, request)?.comment;
  if (!known) {
    await createOnce(
      github,
      () => postComment(github, { pull, thread: threadOf(conversation, commentId) }, body),
      async () => findReply(await readConversation(github, pull), request) !== undefined,
    );
  } else if (known.body.trim() !== body.trim()) {
    const { issues, pulls } = github.octokit.rest;
    const edit = threadOf(conversation, known.id)
      ? pulls.updateReviewComment
      : issues.updateComment;
    await edit({ ...github.repo, comment_id: known.id, body });
  }
}
