import type { GitHub } from './client.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { type Decision, decisionsIn } from './decisions.ts';

/** Each costs a request. The newest are read. */
const MAX_EARLIER_PULLS = 100;

interface PullNode {
  number: number;
  state: string;
  headRefOid: string;
  mergeCommit: { oid: string } | null;
}

interface Relatives {
  /** A closed pull request is associated with no commit, so it is sought by its branch. */
  sameBranch: { nodes: PullNode[] };
  pullRequest: {
    commits: {
      pageInfo: { hasNextPage: boolean; endCursor: string };
      nodes: { commit: { oid: string; associatedPullRequests: { nodes: PullNode[] } } }[];
    };
  };
}

const PULLS = '{ nodes { number state headRefOid mergeCommit { oid } } }';
const RELATIVES = `query ($owner: String!, $repo: String!, $pull: Int!, $branch: String!, $after: String) {
  repository(owner: $owner, name: $repo) {
    sameBranch: pullRequests(headRefName: $branch, states: [CLOSED], last: 10) ${PULLS}
    pullRequest(number: $pull) { commits(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { commit { oid associatedPullRequests(first: 5) ${PULLS} } }
    } }
  }
}`;

async function readRelatives(
  github: GitHub,
  { pull, branch }: Conversation,
): Promise<{ commits: Set<string>; pulls: PullNode[] }> {
  const commits = new Set<string>();
  const pulls = new Map<number, PullNode>();
  let after: string | undefined;
  do {
    const variables = { ...github.repo, pull, branch, after };
    const { repository } = await github.graphql<{ repository: Relatives }>(RELATIVES, variables);
    const { nodes, pageInfo } = repository.pullRequest.commits;
    const associated = nodes.flatMap(({ commit }) => commit.associatedPullRequests.nodes);
    for (const { commit } of nodes) commits.add(commit.oid);
    for (const other of [...associated, ...repository.sameBranch.nodes]) {
      if (other.number !== pull) pulls.set(other.number, other);
    }
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  } while (after);
  return { commits, pulls: [...pulls.values()].sort((a, b) => b.number - a.number) };
}

/** What was decided in other pull requests about commits that this one holds. */
export async function readEarlierDecisions(
  github: GitHub,
  conversation: Conversation,
): Promise<Decision[]> {
  const { commits, pulls } = await readRelatives(github, conversation);
  const decisions: Decision[] = [];
  for (const { number, state, headRefOid, mergeCommit } of pulls.slice(0, MAX_EARLIER_PULLS)) {
    // A squash or a rebase brings the work under another id.
    const landed = state === 'MERGED' && mergeCommit !== null && commits.has(mergeCommit.oid);
    const holdsAll = landed || commits.has(headRefOid);
    const theirs = decisionsIn(await readConversation(github, number));
    const held = theirs.filter(({ head }) => holdsAll || commits.has(head));
    decisions.push(...held.map((decision) => ({ ...decision, pull: number })));
  }
  return decisions;
}
