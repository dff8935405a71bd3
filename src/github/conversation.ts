// Read through GraphQL, because only there does a comment tell who edited it.

import type { GitHub } from './client.ts';

export interface Comment {
  id: number;
  body: string;
  author: string;
  isByBot: boolean;
  isOurs: boolean;
  /** Nobody but its author has edited it. */
  isIntact: boolean;
  /** We have reacted to it. */
  isSeen: boolean;
  /** When it got its present text, in milliseconds. */
  writtenAt: number;
}

export interface Thread {
  id: string;
  isResolved: boolean;
  comments: Comment[];
}

export interface Conversation {
  pull: number;
  isOpen: boolean;
  head: string;
  branch: string;
  comments: Comment[];
  threads: Thread[];
}

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

interface CommentNode {
  fullDatabaseId: string;
  body: string;
  createdAt: string;
  lastEditedAt: string | null;
  viewerDidAuthor: boolean;
  reactionGroups: { viewerHasReacted: boolean }[] | null;
  author: { __typename: string; login: string } | null;
  editor: { __typename: string; login: string } | null;
}

interface ThreadNode {
  id: string;
  isResolved: boolean;
  comments: Page<CommentNode>;
}

interface PullNode {
  id: string;
  state: string;
  headRefOid: string;
  headRefName: string;
  comments: Page<CommentNode>;
  reviewThreads: Page<ThreadNode>;
}

const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
const COMMENTS = `{ ${PAGE_INFO} nodes {
  fullDatabaseId body createdAt lastEditedAt viewerDidAuthor reactionGroups { viewerHasReacted }
  author { __typename login } editor { __typename login }
} }`;
const THREADS = `{ ${PAGE_INFO} nodes { id isResolved comments(first: 50) ${COMMENTS} } }`;
const PULL = `query ($owner: String!, $repo: String!, $pull: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $pull) {
    id state headRefOid headRefName
    comments(first: 100) ${COMMENTS}
    reviewThreads(first: 100) ${THREADS}
  } }
}`;

const nextPageQuery = (type: string, field: string, selection: string): string =>
  `query ($id: ID!, $after: String!) {
    node(id: $id) { ... on ${type} { page: ${field}(first: 100, after: $after) ${selection} } }
  }`;

const MORE_COMMENTS = nextPageQuery('PullRequest', 'comments', COMMENTS);
const MORE_THREADS = nextPageQuery('PullRequest', 'reviewThreads', THREADS);
const MORE_REPLIES = nextPageQuery('PullRequestReviewThread', 'comments', COMMENTS);

async function readAll<Node>(
  github: GitHub,
  query: string,
  id: string,
  first: Page<Node>,
): Promise<Node[]> {
  const nodes = [...first.nodes];
  for (let page = first; page.pageInfo.hasNextPage; ) {
    const after = page.pageInfo.endCursor;
    page = (await github.graphql<{ node: { page: Page<Node> } }>(query, { id, after })).node.page;
    nodes.push(...page.nodes);
  }
  return nodes;
}

function toComment(node: CommentNode): Comment {
  const { author, editor, lastEditedAt } = node;
  // A person may have the same login as a bot, and a deleted account has none.
  const isSelfEdited =
    editor !== null && editor.login === author?.login && editor.__typename === author.__typename;
  return {
    id: Number(node.fullDatabaseId),
    body: node.body,
    author: author?.login ?? '',
    isByBot: author?.__typename !== 'User',
    isOurs: node.viewerDidAuthor,
    isIntact: lastEditedAt === null || isSelfEdited,
    isSeen: node.reactionGroups?.some(({ viewerHasReacted }) => viewerHasReacted) ?? false,
    writtenAt: Date.parse(lastEditedAt ?? node.createdAt),
  };
}

export async function readConversation(github: GitHub, pull: number): Promise<Conversation> {
  const data = await github.graphql<{ repository: { pullRequest: PullNode } }>(PULL, {
    ...github.repo,
    pull,
  });
  const node = data.repository.pullRequest;
  const comments = await readAll(github, MORE_COMMENTS, node.id, node.comments);
  const threads: Thread[] = [];
  for (const thread of await readAll(github, MORE_THREADS, node.id, node.reviewThreads)) {
    const replies = await readAll(github, MORE_REPLIES, thread.id, thread.comments);
    threads.push({ ...thread, comments: replies.map(toComment) });
  }
  return {
    pull,
    isOpen: node.state === 'OPEN',
    head: node.headRefOid,
    branch: node.headRefName,
    comments: comments.map(toComment),
    threads,
  };
}

export function allComments({ comments, threads }: Conversation): Comment[] {
  return [...comments, ...threads.flatMap((thread) => thread.comments)];
}

/** Undefined for a comment that stands in no review thread. */
export function threadOf({ threads }: Conversation, commentId?: number): Thread | undefined {
  return threads.find(({ comments }) => comments.some(({ id }) => id === commentId));
}
