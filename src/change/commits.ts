import { UsageError } from '../report/errors.ts';
import { git, records, textOf, tryGit } from './git.ts';
import { deepen, fetchRef, findCuts, findRemote, isShallow } from './remote.ts';
import { findCommit, type Repository } from './repository.ts';

interface Tip {
  /** As the user knows it. */
  name: string;
  id: string;
}

/** Most branches are shorter than this, so one fetch is usually enough. */
const FIRST_DEEPENING_COMMITS = 32;
const DEEPENING_GROWTH = 4;
const USUAL_DEFAULT_BRANCHES = ['main', 'master', 'trunk', 'develop'];

/** Looks for a ref in the clone, then as a remote's branch, then on a shallow clone's remote. */
async function findNamedCommit(repository: Repository, ref: string): Promise<string | undefined> {
  const local = await findCommit(repository, ref);
  if (local) return local;
  const remote = await findRemote(repository);
  if (!remote) return undefined;
  const tracked = await findCommit(repository, `refs/remotes/${remote}/${ref}`);
  if (tracked || !isShallow(repository)) return tracked;
  return fetchRef(repository, remote, ref);
}

/** Also finds an ancestor, such as `HEAD~3`, that lies behind a shallow clone's cut. */
async function findRevision(repository: Repository, ref: string): Promise<string | undefined> {
  const [, name, steps] = /^(.+?)((?:[~^]\d*)+)$/.exec(ref) ?? [];
  if (!name) return findNamedCommit(repository, ref);
  const start = await findNamedCommit(repository, name);
  if (!start) return undefined;
  for (let commits = FIRST_DEEPENING_COMMITS; ; commits *= DEEPENING_GROWTH) {
    const id = await findCommit(repository, `${start}${steps}`);
    if (id) return id;
    const cuts = await findCuts(repository, [start]);
    if (!(await deepen(repository, cuts, commits))) return undefined;
  }
}

async function resolveTip(repository: Repository, option: string, ref: string): Promise<Tip> {
  const id = /^[^-]/.test(ref) ? await findRevision(repository, ref) : undefined;
  if (id) return { name: ref, id };
  throw new UsageError(
    'unknown-ref',
    `${option} "${ref}" is not a branch, tag or commit of this repository. Check the spelling with "git branch --all", or fetch it first.`,
  );
}

async function resolveCheckedOut(repository: Repository): Promise<Tip> {
  const id = await findCommit(repository, 'HEAD');
  if (id) return { name: 'HEAD', id };
  throw new UsageError(
    'no-commits',
    'This branch has no commits, so there is nothing to compare with. Make a first commit, or check pages without git: lookgate scan <folder>',
  );
}

async function listBranches(repository: Repository): Promise<Map<string, Tip>> {
  const format = '--format=%(refname) %(refname:short) %(objectname)';
  const listing = await git(['for-each-ref', format, 'refs/heads', 'refs/remotes'], {
    cwd: repository.root,
  });
  const branches = new Map<string, Tip>();
  for (const row of records(listing)) {
    const [fullName = '', name = '', id = ''] = row.split(' ');
    branches.set(fullName, { name, id });
  }
  return branches;
}

async function findDefaultBranch(repository: Repository): Promise<Tip | undefined> {
  const [branches, remote] = await Promise.all([listBranches(repository), findRemote(repository)]);
  const candidates = [
    `refs/remotes/${remote}/HEAD`,
    ...USUAL_DEFAULT_BRANCHES.flatMap((name) => [
      `refs/remotes/${remote}/${name}`,
      `refs/heads/${name}`,
    ]),
  ];
  const known = candidates.find((fullName) => branches.has(fullName));
  if (known) return branches.get(known);
  if (!remote) return branches.size === 1 ? [...branches.values()][0] : undefined;
  // A clone of one branch, as CI makes, does not know which branch is the default.
  const id = await fetchRef(repository, remote, 'HEAD');
  return id ? { name: `${remote}/HEAD`, id } : undefined;
}

async function resolveBase(repository: Repository, ref: string | undefined): Promise<Tip> {
  if (ref !== undefined) return resolveTip(repository, '--base', ref);
  const tip = await findDefaultBranch(repository);
  if (tip) return tip;
  throw new UsageError(
    'no-default-branch',
    'Cannot tell which branch is the default one. Name the branch to compare with: --base <branch>',
  );
}

async function findMergeBase(repository: Repository, tips: string[]): Promise<string | undefined> {
  for (let commits = FIRST_DEEPENING_COMMITS; ; commits *= DEEPENING_GROWTH) {
    const result = await tryGit(['merge-base', ...tips], { cwd: repository.root });
    const found = result.ok ? textOf(result.stdout) : undefined;
    // A cut above the common ancestor that was found may hide a nearer one.
    const cuts = await findCuts(repository, found ? [...tips, `^${found}`] : tips);
    if (cuts.length === 0 || !(await deepen(repository, cuts, commits))) return found;
  }
}

export interface Commits {
  base: string;
  head: string;
  /** The tip of the target branch, where one was named. */
  policy?: string;
}

/** The merge base, and the head's commit: the checked-out one unless `refs.head` names another. */
export async function resolveCommits(
  repository: Repository,
  refs: Partial<Commits>,
): Promise<Commits> {
  const head =
    refs.head === undefined
      ? await resolveCheckedOut(repository)
      : await resolveTip(repository, '--head', refs.head);
  const policy =
    refs.policy === undefined ? undefined : await resolveTip(repository, '--policy', refs.policy);
  const base =
    policy && refs.base === undefined ? policy : await resolveBase(repository, refs.base);
  const mergeBase = await findMergeBase(repository, [base.id, head.id]);
  if (mergeBase) return { base: mergeBase, head: head.id, ...(policy && { policy: policy.id }) };
  throw new UsageError(
    'no-merge-base',
    `${base.name} and ${head.name} have no merge base: they share no history. Name the branch that this one started from: --base <branch>`,
  );
}

/** A commit counts as its own ancestor. False too where this clone lacks one of them. */
export async function isAncestor(cwd: string, older: string, newer: string): Promise<boolean> {
  return (await tryGit(['merge-base', '--is-ancestor', older, newer], { cwd })).ok;
}
