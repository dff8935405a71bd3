import { runGit } from '../../support/repo.ts';
import { checkBody, editComment, react } from './comments.ts';
import { anchorProblem } from './diff.ts';
import { invalid, Refusal, Violation } from './errors.ts';
import { pullCommits, pullFiles } from './pulls.ts';
import { timestamp, userJson, webUrl } from './state.ts';
import { addReply, findReviewComment, reviewCommentJson, startThread } from './threads.ts';

const MAX_COMMENTS = 100;
const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };
const unprocessable = (problem) => new Refusal(422, 'Unprocessable Entity', { errors: [problem] });

const reviewJson = (state, review) => ({
  id: review.id,
  node_id: `PRR_${review.id}`,
  user: userJson(review.user),
  body: review.body,
  state: review.state,
  commit_id: review.commit,
  submitted_at: review.createdAt,
  html_url: webUrl(state, `pull/${review.pull}#pullrequestreview-${review.id}`),
});

/** Stores the review and all of its comments, or nothing. */
function addReview(state, pull, request, refuse) {
  const { commit_id: commit = pull.headSha, event, body = '', comments = [] } = request;
  if (!pullCommits(state, pull).includes(commit))
    throw refuse('The commitOID is not part of the pull request');
  if (body) checkBody(body);
  for (const comment of comments) {
    if ('position' in comment) throw new Violation(422, 'position is deprecated: send line');
    checkBody(comment.body);
    const problem = anchorProblem(pullFiles(state, pull, commit), comment);
    if (problem) throw refuse(problem);
  }
  const review = {
    id: state.nextId(),
    pull: pull.number,
    user: state.bot,
    body,
    commit,
    state: STATES[event] ?? 'PENDING',
    createdAt: timestamp(),
  };
  state.reviews.push(review);
  // Nobody else sees the comments of a pending review.
  const shown = event ? comments : [];
  return { review, comments: shown.map((comment) => startThread(state, review, comment)) };
}

function createReview({ state, pull, body: request }) {
  if (request.comments?.length > MAX_COMMENTS) throw new Refusal(502, 'Server Error');
  if (['COMMENT', 'REQUEST_CHANGES'].includes(request.event) && !request.body)
    throw new Violation(422, `A review with the event ${request.event} needs a body`);
  if (state.reviews.some((review) => review.pull === pull.number && review.state === 'PENDING'))
    throw unprocessable('User can only have one pending review per pull request');
  return reviewJson(state, addReview(state, pull, request, unprocessable).review);
}

function createComment({ state, pull, body }) {
  if (body.in_reply_to) return addReply(state, pull.number, body.in_reply_to, state.bot, body.body);
  const request = { commit_id: body.commit_id, event: 'COMMENT', comments: [body] };
  const refuse = (message) =>
    invalid({ resource: 'PullRequestReviewComment', code: 'custom', message });
  return addReview(state, pull, request, refuse).comments[0];
}

const target = ({ state, params }) => findReviewComment(state, params.comment_id);
const asJson = (handler) => (call) => reviewCommentJson(call.state, handler(call));

/** As on GitHub, it ends at the comment's line. Here all its lines are shown as added. */
function hunkOf(state, { original_commit_id: commit, path, original_line: line }) {
  const lines = runGit(state.git.dir, 'show', `${commit}:${path}`)
    .split('\n')
    .slice(0, line ?? 0);
  return [`@@ -0,0 +1,${lines.length} @@`, ...lines.map((text) => `+${text}`)].join('\n');
}

export const reviewRoutes = {
  'pulls/create-review': createReview,
  'pulls/list-reviews': ({ state, pull }) =>
    state.reviews
      .filter((review) => review.pull === pull.number)
      .map((review) => reviewJson(state, review)),
  'pulls/list-review-comments': ({ state, pull }) =>
    state.comments
      .filter((comment) => comment.pull === pull.number && comment.threadId)
      .map((comment) => reviewCommentJson(state, comment)),
  'pulls/get-review-comment': (call) => {
    const comment = asJson(target)(call);
    return { ...comment, diff_hunk: hunkOf(call.state, comment) };
  },
  'pulls/create-review-comment': asJson(createComment),
  'pulls/update-review-comment': asJson((call) =>
    editComment(target(call), call.state.bot, call.body.body),
  ),
  'pulls/create-reply-for-review-comment': asJson(({ state, pull, params, body }) =>
    addReply(state, pull.number, params.comment_id, state.bot, body.body),
  ),
  'reactions/list-for-pull-request-review-comment': (call) => target(call).reactions,
  'reactions/create-for-pull-request-review-comment': (call) =>
    react(call.state, target(call), call.body.content),
};
