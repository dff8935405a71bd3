import { conversation } from './comments.ts';
import { forbidden, found } from './errors.ts';
import { countCreation } from './faults.ts';
import { updateRefs } from './git-refs.ts';
import { associatedPulls, findPull, pullCommits } from './pulls.ts';
import { allows, BOT, REPOSITORY, repositoryJson, webUrl } from './state.ts';
import { placeOf, pullThreads, threadComments } from './threads.ts';

// The objects that GraphQL queries walk. A connection is a plain array here.

const actor = (login) =>
  login && {
    __typename: login.endsWith('[bot]') ? 'Bot' : 'User',
    login: login.replace(/\[bot\]$/, ''),
  };

const commentNode = (comment) => ({
  __typename: comment.threadId ? 'PullRequestReviewComment' : 'IssueComment',
  id: comment.nodeId,
  fullDatabaseId: String(comment.id),
  url: comment.url,
  body: comment.body,
  createdAt: comment.createdAt,
  updatedAt: comment.editedAt ?? comment.createdAt,
  lastEditedAt: comment.editedAt,
  viewerDidAuthor: comment.user === BOT,
  reactionGroups: comment.reactions.map(() => ({ viewerHasReacted: true })),
  author: actor(comment.user),
  editor: actor(comment.editor),
});

const threadNode = (state, thread) => ({
  __typename: 'PullRequestReviewThread',
  ...thread,
  ...placeOf(state, thread),
  comments: () => threadComments(state, thread).map(commentNode),
});

const commitNode = (state, oid) => ({
  __typename: 'Commit',
  oid,
  associatedPullRequests: () => associatedPulls(state, oid).map((pull) => pullNode(state, pull)),
});

const pullNode = (state, pull) => ({
  __typename: 'PullRequest',
  id: `PR_${pull.id}`,
  number: pull.number,
  url: webUrl(state, `pull/${pull.number}`),
  state: pull.state,
  merged: pull.state === 'MERGED',
  author: actor(pull.user),
  isCrossRepository: pull.fork,
  headRefOid: pull.headSha,
  headRefName: pull.branch,
  baseRefOid: pull.baseSha,
  baseRefName: pull.base,
  mergeCommit: pull.state === 'MERGED' ? commitNode(state, pull.mergeSha) : null,
  comments: () => conversation(state, pull.number).map(commentNode),
  reviewThreads: () => pullThreads(state, pull.number).map((thread) => threadNode(state, thread)),
  commits: () => pullCommits(state, pull).map((oid) => ({ commit: commitNode(state, oid) })),
});

const repositoryNode = (state) => ({
  nameWithOwner: REPOSITORY,
  pullRequest: ({ number }) => pullNode(state, findPull(state, number)),
  pullRequests: ({ headRefName, baseRefName, states }) =>
    state.pulls
      .filter((pull) => !headRefName || pull.branch === headRefName)
      .filter((pull) => !baseRefName || pull.base === baseRefName)
      .filter((pull) => !states || states.includes(pull.state))
      .map((pull) => pullNode(state, pull)),
  object: ({ oid, expression }) => {
    const sha = state.git.resolve(oid ?? expression);
    return sha ? commitNode(state, sha) : null;
  },
});

export function rootValue(state, token) {
  const need = (scope, level) => {
    if (!allows(token, scope, level)) throw forbidden();
  };
  const findThread = (id) => found(state.threads.find((thread) => thread.id === id));
  const setResolved = ({ threadId, clientMutationId = null }, isResolved) => {
    need('contents', 'write');
    countCreation(token);
    const thread = Object.assign(findThread(threadId), { isResolved });
    return { clientMutationId, thread: threadNode(state, thread) };
  };
  return {
    viewer: { login: BOT },
    repository: ({ owner, name }) => {
      found(`${owner}/${name}`.toLowerCase() === REPOSITORY);
      need('pull-requests', 'read');
      return repositoryNode(state);
    },
    node: ({ id }) => {
      need('pull-requests', 'read');
      const pull = state.pulls.find((each) => `PR_${each.id}` === id);
      if (pull) return pullNode(state, pull);
      const comment = state.comments.find(({ nodeId }) => nodeId === id);
      return comment ? commentNode(comment) : threadNode(state, findThread(id));
    },
    updateRefs: ({ input: { repositoryId, refUpdates, clientMutationId = null } }) => {
      found(repositoryId === repositoryJson(state).node_id);
      need('contents', 'write');
      countCreation(token);
      updateRefs(state, refUpdates);
      return { clientMutationId };
    },
    resolveReviewThread: ({ input }) => setResolved(input, true),
    unresolveReviewThread: ({ input }) => setResolved(input, false),
  };
}
