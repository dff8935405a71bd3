import type { GitHub } from '../client.ts';
import { type Comment, readConversation, type Thread } from '../conversation.ts';
import { type Answer, answerMark, answersIn } from '../decisions.ts';
import { createOnce } from '../patience.ts';

/** A comment with commands, and the thread in which it stands, if any. */
export interface Call {
  pull: number;
  comment: Comment;
  thread?: Thread;
}

/** A reaction is a courtesy, so its failure stops nothing. */
export async function react(
  { octokit, repo }: GitHub,
  { comment, thread }: Call,
  content: 'eyes' | 'confused',
): Promise<void> {
  const { reactions } = octokit.rest;
  const create = thread
    ? reactions.createForPullRequestReviewComment
    : reactions.createForIssueComment;
  await create({ ...repo, comment_id: comment.id, content }).catch(() => undefined);
}

export async function postAnswer(
  github: GitHub,
  { pull, thread }: Call,
  answer: Answer,
  text: string,
): Promise<void> {
  const { issues, pulls } = github.octokit.rest;
  const fields = { ...github.repo, body: `${answerMark.write(answer)}\n${text}` };
  const root = thread?.comments[0];
  const post = (): Promise<unknown> =>
    root
      ? pulls.createReplyForReviewComment({ ...fields, pull_number: pull, comment_id: root.id })
      : issues.createComment({ ...fields, issue_number: pull });
  await createOnce(github, post, async () =>
    answersIn(await readConversation(github, pull)).some(({ to }) => to === answer.to),
  );
}
