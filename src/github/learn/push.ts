// Commits an offer through the API. The offer is the claim of a job that spoke to a model.

import { type Offer, titleOf } from '../../learn/lesson.ts';
import type { GitHub } from '../client.ts';
import { moveBranch, readTip } from '../fix/branch.ts';

const POLICY_FILE = /^\.lookgate\/(config|rules(\/[^./\\\p{Cc}][^/\\\p{Cc}]*)+)\.ya?ml$/u;

async function readTrees(
  { octokit, repo }: GitHub,
  commit: string,
): Promise<{ root: string; policy?: string }> {
  const root = (await octokit.rest.git.getCommit({ ...repo, commit_sha: commit })).data.tree.sha;
  const { tree } = (await octokit.rest.git.getTree({ ...repo, tree_sha: root })).data;
  return { root, policy: tree.find(({ path }) => path === '.lookgate')?.sha };
}

/** Makes the branch, with one commit on the tip of `base`. Returns why not, where it is refused. */
export async function pushOffer(
  github: GitHub,
  offer: Offer,
  { head, base }: { head: string; base: string },
): Promise<string | undefined> {
  const { octokit, repo } = github;
  const { path, content } = offer;
  if (!POLICY_FILE.test(path)) return `${path} is no rule or config file under .lookgate/.`;
  // An earlier attempt got this far.
  if (await readTip(github, head)) return undefined;
  const tip = await readTip(github, base);
  if (!tip) return `The branch ${base} is gone.`;
  const [now, then] = [await readTrees(github, tip), await readTrees(github, offer.parent)];
  if (now.policy !== then.policy) return `.lookgate/ changed on ${base} meanwhile. Say it again.`;

  const { git } = octokit.rest;
  const blob = await git.createBlob({ ...repo, content, encoding: 'utf-8' });
  const entry = { path, mode: '100644', type: 'blob', sha: blob.data.sha } as const;
  const tree = (await git.createTree({ ...repo, base_tree: now.root, tree: [entry] })).data.sha;
  const commit = await git.createCommit({ ...repo, message: titleOf(offer), tree, parents: [tip] });
  await moveBranch(github, { name: head, isTaken: false }, commit.data.sha);
  return undefined;
}
