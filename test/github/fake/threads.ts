import { addComment, commentJson } from './comments.ts';
import { lineShift } from './diff.ts';
import { found, invalid } from './errors.ts';
import { findPull } from './pulls.ts';

export const threadComments = (state, thread) =>
  state.comments.filter((comment) => comment.threadId === thread.id);

export const pullThreads = (state, number) =>
  state.threads.filter(
    (thread) => thread.pull === number && threadComments(state, thread).length > 0,
  );

export const findReviewComment = (state, id) =>
  found(state.comments.find((comment) => comment.id === id && comment.threadId));

const threadOf = (state, comment) => state.threads.find(({ id }) => id === comment.threadId);

export function startThread(state, review, anchor) {
  const thread = {
    id: `PRRT_${state.nextId()}`,
    pull: review.pull,
    commit: review.commit,
    path: anchor.path,
    side: anchor.side ?? 'RIGHT',
    originalLine: anchor.line ?? null,
    originalStartLine: anchor.start_line ?? null,
    isResolved: false,
  };
  state.threads.push(thread);
  const { pull, user, id: reviewId } = review;
  return addComment(state, { pull, user, body: anchor.body, threadId: thread.id, reviewId });
}

export function addReply(state, pull, rootId, user, body) {
  const root = findReviewComment(state, rootId);
  found(root.pull === pull);
  if (threadComments(state, threadOf(state, root))[0] !== root)
    throw invalid({ field: 'in_reply_to', message: 'Replies to replies are not supported' });
  return addComment(state, { pull, user, body, threadId: root.threadId });
}

/** Where a thread stands on the present head. It is outdated once its lines have changed. */
export function placeOf(state, thread) {
  const { path, originalLine: last, originalStartLine: start } = thread;
  const range = `${thread.commit}..${findPull(state, thread.pull).headSha}`;
  const follows = last !== null && thread.side === 'RIGHT';
  const shift = follows ? lineShift(state.git, range, { path, first: start ?? last, last }) : 0;
  const moved = (line) => (line === null || shift === null ? null : line + shift);
  return { line: moved(last), startLine: moved(start), isOutdated: shift === null };
}

export function reviewCommentJson(state, comment) {
  const thread = threadOf(state, comment);
  const [root] = threadComments(state, thread);
  const { line, startLine, isOutdated } = placeOf(state, thread);
  return {
    ...commentJson(comment),
    pull_request_review_id: comment.reviewId ?? null,
    in_reply_to_id: root === comment ? undefined : root.id,
    path: thread.path,
    side: thread.side,
    line,
    start_line: startLine,
    original_line: thread.originalLine,
    original_start_line: thread.originalStartLine,
    commit_id: isOutdated ? thread.commit : findPull(state, thread.pull).headSha,
    original_commit_id: thread.commit,
    subject_type: thread.originalLine === null ? 'file' : 'line',
  };
}
