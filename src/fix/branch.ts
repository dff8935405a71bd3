// Puts a proved fix on a branch of its own.

import {
  commitTree,
  createBranch,
  listBranchNames,
  patchBetween,
  patchTree,
} from '../change/amend.ts';
import { type Change, WORKING_TREE } from '../change/change.ts';
import { git, textOf, tryGit } from '../change/git.ts';
import { count, plainLine } from '../output/plain.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import type { Fix } from '../report/schema.ts';
import type { Proof } from './prover.ts';

const MAX_SUBJECT_CHARACTERS = 72;

/** Git keeps `a/b` in a folder, so `a` stands in its way. */
function findClash(name: string, branches: string[]): string | undefined {
  return branches.find(
    (other) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`),
  );
}

/** Throws a UsageError unless a branch of this name can be made. */
export async function requireFreeBranch(root: string, name: string): Promise<void> {
  const checked = await tryGit(['check-ref-format', '--branch', name], { cwd: root });
  // Git would expand `@{-1}` to the name of another branch.
  if (!checked.ok || textOf(checked.stdout) !== name) {
    throw new UsageError(
      'bad-branch',
      `"${name}" cannot name a branch. Give --branch another name.`,
    );
  }
  const clash = findClash(name, await listBranchNames(root));
  if (!clash) return;
  const message = `The branch ${clash} exists, and Lookgate never overwrites one. Give --branch another name.`;
  throw new UsageError('branch-taken', message);
}

export async function freeBranchName(root: string, stem: string): Promise<string> {
  const branches = await listBranchNames(root);
  let name = stem;
  for (let number = 2; findClash(name, branches); number += 1) name = `${stem}-${number}`;
  return name;
}

function messageFor({ candidates }: Proof): string {
  const lines = candidates.map(({ finding, proposal }) =>
    plainLine(`- ${finding.rule} (${finding.id}): ${proposal.summary}`),
  );
  const rules = [...new Set(candidates.map(({ finding }) => finding.rule))].join(', ');
  const tally = `Fix ${count(candidates.length, 'finding')}`;
  const subject = `${tally}: ${plainLine(rules)}`;
  return `${subject.length > MAX_SUBJECT_CHARACTERS ? tally : subject}\n\n${lines.join('\n')}\n`;
}

/** The commit that the head is, or was checked out when its working tree was read. */
export async function parentOf({ root, commits }: Change): Promise<string> {
  return commits.head === WORKING_TREE ? git(['rev-parse', 'HEAD'], { cwd: root }) : commits.head;
}

/** Uncommitted work stays off the branch unless the fix cannot stand without it. */
async function commitProof(
  { store, headObject }: Change,
  proof: Proof,
  parent: string,
): Promise<Pick<Fix, 'uncommitted'> & { commit: string }> {
  const message = messageFor(proof);
  const treeOf = (id: string): Promise<string> => git(['rev-parse', `${id}^{tree}`], store.options);
  if ((await treeOf(parent)) === (await treeOf(headObject))) {
    return { commit: await commitTree(store, { tree: proof.tree, parent, message }) };
  }
  const tree = await patchTree(store, parent, await patchBetween(store, headObject, proof.tree));
  if (tree) {
    return { commit: await commitTree(store, { tree, parent, message }), uncommitted: 'left-out' };
  }
  const work = await commitTree(store, { tree: headObject, parent, message: 'Uncommitted work\n' });
  const commit = await commitTree(store, { tree: proof.tree, parent: work, message });
  return { commit, uncommitted: 'committed' };
}

export async function commitFix(
  change: Change,
  proof: Proof,
  { parent, name, patch }: { parent: string; name?: string; patch: string },
): Promise<Pick<Fix, 'branch' | 'commit' | 'uncommitted' | 'isElsewhere'>> {
  const made = await commitProof(change, proof, parent);
  const branch = name ?? (await freeBranchName(change.root, `lookgate-fix-${parent.slice(0, 7)}`));
  try {
    await createBranch(change.store, branch, { commit: made.commit, known: parent });
  } catch (error) {
    const message = `Cannot make the branch ${branch} (${messageOf(error)}). The proved fix is kept: git apply ${patch}`;
    throw new UsageError('branch-unwritable', message, { cause: error });
  }
  const here = await tryGit(['merge-base', '--is-ancestor', parent, 'HEAD'], { cwd: change.root });
  return { branch, ...made, ...(!here.ok && { isElsewhere: true }) };
}
