import type { GitHub } from '../client.ts';
import { type Comment, readConversation, type Thread } from '../conversation.ts';
import { type Answer, answerMark, answersIn } from '../decisions.ts';
import { createOnce } from '../patience.ts';

/** A comment with commands, and the thread in which it stands, if any. */
export interface Call {
  pull: number;
  comment: Comment;
  thread?: Thread;
  /** The comment stands for the press of a button, and is nowhere on GitHub. */
  isPress?: boolean;
}

/** A reaction is a courtesy, so its failure stops nothing. */
export async function react(
  { octokit, repo }: GitHub,
  { comment, thread, isPress }: Call,
  content: 'eyes' | 'confused',
): Promise<void> {
  if (isPress) return;
  const { reactions } = octokit.rest;
  const create = thread
    ? reactions.createForPullRequestReviewComment
    : reactions.createForIssueComment;
  await create({ ...repo, comment_id: comment.id, content }).catch(() => undefined);
}

/** In the thread if there is one, and else in the conversation. */
export function postComment(
  { octokit, repo }: GitHub,
  { pull, thread }: Omit<Call, 'comment'>,
  body: string,
): Promise<unknown> {
  const { issues, pulls } = octokit.rest;
  const root = thread?.comments[0];
  return root
    ? pulls.createReplyForReviewComment({ ...repo, body, pull_number: pull, comment_id: root.id })
    : issues.createComment({ ...repo, body, issue_number: pull });
}

export async function postAnswer(
  github: GitHub,
  call: Call,
  answer: Answer,
  text: string,
): Promise<void> {
  await createOnce(
    github,
    () => postComment(github, call, `${answerMark.write(answer)}\n${text}`),
    async () =>
      answersIn(await readConversation(github, call.pull)).some(({ to }) => to === answer.to),
  );
}
