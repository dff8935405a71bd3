import { conversation } from './comments.ts';
import { forbidden, found } from './errors.ts';
import { countCreation } from './faults.ts';
import { updateRefs } from './git-refs.ts';
import { associatedPulls, findPull, pullCommits } from './pulls.ts';
import { allows, asSeenBy, findRepository, reaches, repositoryJson, webUrl } from './state.ts';
import { placeOf, pullThreads, threadComments } from './threads.ts';

// The objects that GraphQL queries walk. A connection is a plain array here.

const actor = (login) =>
  login && {
    __typename: login.endsWith('[bot]') ? 'Bot' : 'User',
    login: login.replace(/\[bot\]$/, ''),
  };

const commentNode = (state, comment) => ({
  __typename: comment.threadId ? 'PullRequestReviewComment' : 'IssueComment',
  id: comment.nodeId,
  fullDatabaseId: String(comment.id),
  url: comment.url,
  body: comment.body,
  createdAt: comment.createdAt,
  updatedAt: comment.editedAt ?? comment.createdAt,
  lastEditedAt: comment.editedAt,
  viewerDidAuthor: comment.user === state.bot,
  reactionGroups: comment.reactions.map(() => ({ viewerHasReacted: true })),
  author: actor(comment.user),
  editor: actor(comment.editor),
});

const threadNode = (state, thread) => ({
  __typename: 'PullRequestReviewThread',
  ...thread,
  ...placeOf(state, thread),
  comments: () => threadComments(state, thread).map((comment) => commentNode(state, comment)),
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
  comments: () => conversation(state, pull.number).map((comment) => commentNode(state, comment)),
  reviewThreads: () => pullThreads(state, pull.number).map((thread) => threadNode(state, thread)),
  commits: () => pullCommits(state, pull).map((oid) => ({ commit: commitNode(state, oid) })),
});

const repositoryNode = (state) => ({
  nameWithOwner: state.name,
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

const holds = (state, id) =>
  repositoryJson(state).node_id === id ||
  state.pulls.some((pull) => `PR_${pull.id}` === id) ||
  state.comments.some(({ nodeId }) => nodeId === id) ||
  state.threads.some((thread) => thread.id === id);

export function rootValue(site, token) {
  const open = (state) => asSeenBy(found(reaches(token, state) && state), token);
  const holderOf = (id) => open(site.repositories.find((state) => holds(state, id)));
  const need = (scope, level) => {
    if (!allows(token, scope, level)) throw forbidden();
  };
  const findThread = (state, id) => found(state.threads.find((thread) => thread.id === id));
  const setResolved = ({ threadId, clientMutationId = null }, isResolved) => {
    need('contents', 'write');
    countCreation(token);
    const state = holderOf(threadId);
    const thread = Object.assign(findThread(state, threadId), { isResolved });
    return { clientMutationId, thread: threadNode(state, thread) };
  };
  return {
    viewer: { login: `${token.app.slug}[bot]` },
    repository: ({ owner, name }) => {
      const state = open(findRepository(site, `${owner}/${name}`));
      need('pull-requests', 'read');
      return repositoryNode(state);
    },
    node: ({ id }) => {
      need('pull-requests', 'read');
      const state = holderOf(id);
      const pull = state.pulls.find((each) => `PR_${each.id}` === id);
      if (pull) return pullNode(state, pull);
      const comment = state.comments.find(({ nodeId }) => nodeId === id);
      return comment ? commentNode(state, comment) : threadNode(state, findThread(state, id));
    },
    updateRefs: ({ input: { repositoryId, refUpdates, clientMutationId = null } }) => {
      const state = holderOf(repositoryId);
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
