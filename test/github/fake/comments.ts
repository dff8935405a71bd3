import { found, invalid } from './errors.ts';
import { timestamp, userJson, webUrl } from './state.ts';

const MAX_CHARACTERS = 65_536;

export function checkBody(body) {
  const refuse = (message) => invalid({ code: 'unprocessable', field: 'body', message });
  if (body.trim() === '') throw refuse('Body cannot be blank');
  if ([...body].length > MAX_CHARACTERS)
    throw refuse(`Body is too long (maximum is ${MAX_CHARACTERS} characters)`);
}

/** A comment with a `threadId` is a review comment. Any other is in the conversation. */
export function addComment(state, { pull, user, body, threadId, reviewId }) {
  checkBody(body);
  const id = state.nextId();
  const anchor = threadId ? `discussion_r${id}` : `issuecomment-${id}`;
  const comment = {
    id,
    nodeId: `${threadId ? 'PRRC' : 'IC'}_${id}`,
    url: webUrl(state, `pull/${pull}#${anchor}`),
    pull,
    user,
    body,
    threadId,
    reviewId,
    createdAt: timestamp(),
    editedAt: null,
    editor: null,
    reactions: [],
  };
  state.comments.push(comment);
  return comment;
}

export function editComment(comment, editor, body) {
  checkBody(body);
  if (body !== comment.body) Object.assign(comment, { body, editor, editedAt: timestamp() });
  return comment;
}

export const conversation = (state, number) =>
  state.comments.filter((comment) => comment.pull === number && !comment.threadId);

export const commentJson = (comment) => ({
  id: comment.id,
  node_id: comment.nodeId,
  html_url: comment.url,
  body: comment.body,
  user: userJson(comment.user),
  // Even a private member of the organisation can appear so: it is no permission.
  author_association: 'CONTRIBUTOR',
  created_at: comment.createdAt,
  updated_at: comment.editedAt ?? comment.createdAt,
});

export function react(state, comment, content) {
  const existing = comment.reactions.find((reaction) => reaction.content === content);
  if (existing) return existing;
  const reaction = {
    id: state.nextId(),
    content,
    user: userJson(state.bot),
    created_at: timestamp(),
  };
  comment.reactions.push(reaction);
  return reaction;
}

const target = ({ state, params }) =>
  found(state.comments.find(({ id, threadId }) => id === params.comment_id && !threadId));

export const commentRoutes = {
  'issues/list-comments': ({ state, pull, query }) =>
    conversation(state, pull.number)
      .map(commentJson)
      .filter((comment) => !query.since || comment.updated_at >= timestamp(query.since)),
  'issues/get-comment': (call) => commentJson(target(call)),
  'issues/create-comment': ({ state, pull, body }) =>
    commentJson(addComment(state, { pull: pull.number, user: state.bot, body: body.body })),
  'issues/update-comment': (call) =>
    commentJson(editComment(target(call), call.state.bot, call.body.body)),
  'issues/delete-comment': (call) => {
    call.state.comments.splice(call.state.comments.indexOf(target(call)), 1);
  },
  'reactions/list-for-issue-comment': (call) => target(call).reactions,
  'reactions/create-for-issue-comment': (call) =>
    react(call.state, target(call), call.body.content),
};
