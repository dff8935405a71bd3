// The fix branch holds one commit of ours on the author's head, and is replaced as a whole.

import { createHash } from 'node:crypto';
import { count } from '../../output/plain.ts';
import type { GitHub } from '../client.ts';
import { statusOf } from '../patience.ts';
import { fixBranchOf } from './request.ts';

const SEALED = /^([\s\S]*\nLookgate-Findings: ([0-9a-f ]+))\nLookgate-Seal: v1 (\w+)\s*$/;

const REPLACE = `mutation ($repository: ID!, $update: RefUpdate!) {
  updateRefs(input: { repositoryId: $repository, refUpdates: [$update] }) { clientMutationId }
}`;

export interface FixedFile {
  path: string;
  mode: '100644' | '100755';
  content: Buffer;
}

/** Fixes that are on the branch, and neither merged nor turned down. */
export interface Offer {
  commit: string;
  parent: string;
  ids: string[];
}

interface FixBranch {
  name: string;
  /** Absent where there is no such branch. */
  tip?: string;
  /** It holds a person's work that was not merged. */
  isTaken: boolean;
  offer?: Offer;
}

/** An amended or rebased commit keeps its author and its message, but no longer fits its seal. */
function sealOf(tree: string, parents: string[], text: string): string {
  const sealed = [tree, ...parents, text].join('\n');
  return createHash('sha256').update(sealed).digest('hex').slice(0, 16);
}

export async function readTip(github: GitHub, name: string): Promise<string | undefined> {
  try {
    const { data } = await github.octokit.rest.git.getRef({ ...github.repo, ref: `heads/${name}` });
    return data.object.sha;
  } catch (error) {
    if (statusOf(error) === 404) return undefined;
    throw error;
  }
}

async function readOffer({ octokit, repo }: GitHub, commit: string): Promise<Offer | undefined> {
  const { data } = await octokit.rest.git.getCommit({ ...repo, commit_sha: commit });
  const [, text = '', ids = '', seal] = SEALED.exec(data.message) ?? [];
  const parents = data.parents.map(({ sha }) => sha);
  const [parent] = parents;
  if (!parent || seal !== sealOf(data.tree.sha, parents, text)) return undefined;
  return { commit, parent, ids: ids.split(' ') };
}

export async function readFixBranch(github: GitHub, pull: number): Promise<FixBranch> {
  const { octokit, repo } = github;
  const name = fixBranchOf(pull);
  const tip = await readTip(github, name);
  if (!tip) return { name, isTaken: false };
  const offer = await readOffer(github, tip);
  const head = `${repo.owner}:${name}`;
  const { data: pulls } = await octokit.rest.pulls.list({ ...repo, head, state: 'all' });
  const [newest] = pulls.filter((each) => each.head.sha === tip);
  return {
    name,
    tip,
    isTaken: !offer && !newest?.merged_at,
    offer: newest?.state === 'closed' ? undefined : offer,
  };
}

/** The message holds no user's text, where `[skip ci]` or `Closes #1` would be obeyed. */
export async function commitFix(
  { octokit, repo }: GitHub,
  { head, ids, files }: { head: string; ids: string[]; files: FixedFile[] },
): Promise<string> {
  const { git } = octokit.rest;
  const entries = [];
  for (const { path, mode, content } of files) {
    const blob = { ...repo, content: content.toString('base64'), encoding: 'base64' };
    entries.push({ path, mode, type: 'blob', sha: (await git.createBlob(blob)).data.sha } as const);
  }
  const base = (await git.getCommit({ ...repo, commit_sha: head })).data.tree.sha;
  const tree = (await git.createTree({ ...repo, base_tree: base, tree: entries })).data.sha;
  const text = `Fix ${count(ids.length, 'Lookgate finding')}\n\nLookgate-Findings: ${ids.join(' ')}`;
  const message = `${text}\nLookgate-Seal: v1 ${sealOf(tree, [head], text)}`;
  return (await git.createCommit({ ...repo, message, tree, parents: [head] })).data.sha;
}

/** Moves the branch only from the tip that was read. Tells whether it was still there. */
export async function moveBranch(
  github: GitHub,
  { name, tip }: FixBranch,
  commit: string,
): Promise<boolean> {
  const { octokit, repo } = github;
  const ref = `refs/heads/${name}`;
  try {
    if (tip) {
      // REST can only force a ref blindly, over whatever was pushed a moment ago.
      const repository = (await octokit.rest.repos.get(repo)).data.node_id;
      const update = { name: ref, beforeOid: tip, afterOid: commit, force: true };
      await github.graphql(REPLACE, { repository, update });
    } else {
      await octokit.rest.git.createRef({ ...repo, ref, sha: commit });
    }
    return true;
  } catch (error) {
    const present = await readTip(github, name);
    if (present === tip) throw error;
    return present === commit;
  }
}
