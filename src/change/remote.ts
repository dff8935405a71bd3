import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { UsageError } from '../report/errors.ts';
import { git, records, textOf, tryGit } from './git.ts';
import { findCommit, type Repository } from './repository.ts';

const REMOTE_TIMEOUT_MS = 300_000;
/** Ends git's HTTP helper, which a kill of git does not reach. */
const STALL_LIMIT = ['http.lowSpeedLimit=1', `http.lowSpeedTime=${REMOTE_TIMEOUT_MS / 1000}`];
const FULL_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** Fetches objects alone: no branch, tag or FETCH_HEAD changes. */
const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--refmap=',
];

export function isShallow(repository: Repository): boolean {
  return existsSync(repository.shallowFile);
}

/** `origin`, or else the first remote. */
export async function findRemote(repository: Repository): Promise<string | undefined> {
  const remotes = records(await git(['remote'], { cwd: repository.root }));
  return remotes.includes('origin') ? 'origin' : remotes[0];
}

async function askRemote(repository: Repository, remote: string, args: string[]): Promise<string> {
  const env = await repository.access?.();
  const { root: cwd, signal } = repository;
  const options = { cwd, env, signal, config: STALL_LIMIT, timeoutMs: REMOTE_TIMEOUT_MS };
  const result = await tryGit(args, options);
  if (result.ok) return textOf(result.stdout);
  const [cause] = records(result.stderr);
  throw new UsageError(
    'fetch-failed',
    `This clone lacks history that the comparison needs, and fetching it from ${remote} failed (${cause}). Fetch the base branch with its history first; in GitHub Actions, give actions/checkout "fetch-depth: 0".`,
    { cause: new Error(result.stderr) },
  );
}

export async function fetchCommit(
  repository: Repository,
  remote: string,
  id: string,
): Promise<void> {
  if (await findCommit(repository, id)) return;
  // A depth would make a full clone shallow.
  const depth = isShallow(repository) ? ['--depth=1'] : [];
  await askRemote(repository, remote, [...FETCH, ...depth, '--', remote, id]);
}

/** Fetches what `ref` names on the remote, and returns its commit if there is one. */
export async function fetchRef(
  repository: Repository,
  remote: string,
  ref: string,
): Promise<string | undefined> {
  const id = FULL_ID.test(ref) ? ref : await findOnRemote(repository, remote, ref);
  if (!id) return undefined;
  await fetchCommit(repository, remote, id);
  return findCommit(repository, id);
}

async function findOnRemote(
  repository: Repository,
  remote: string,
  ref: string,
): Promise<string | undefined> {
  const prefix = [`refs/remotes/${remote}/`, `${remote}/`].find((start) => ref.startsWith(start));
  const name = ref.slice(prefix?.length ?? 0);
  const fullNames = [name, `refs/heads/${name}`, `refs/tags/${name}`];
  const listing = await askRemote(repository, remote, ['ls-remote', '--', remote, ...fullNames]);
  const rows = records(listing).map((row) => row.split('\t'));
  return rows.find(([, fullName = '']) => fullNames.includes(fullName))?.[0];
}

/** The commits among `revisions` and their ancestors whose parents this clone lacks. */
export async function findCuts(repository: Repository, revisions: string[]): Promise<string[]> {
  if (!isShallow(repository)) return [];
  const cuts = new Set(records(await readFile(repository.shallowFile, 'utf8')));
  const roots = await git(['rev-list', '--max-parents=0', ...revisions, '--'], {
    cwd: repository.root,
  });
  return records(roots).filter((id) => cuts.has(id));
}

/**
 * Fetches more history behind `cuts`, and tells whether any came. It asks for the cuts and not for
 * the tips, which may be local commits that the remote has never seen.
 */
export async function deepen(
  repository: Repository,
  cuts: string[],
  commits: number,
): Promise<boolean> {
  const remote = await findRemote(repository);
  if (!remote || cuts.length === 0) return false;
  await askRemote(repository, remote, [...FETCH, `--deepen=${commits}`, '--', remote, ...cuts]);
  const remaining = await findCuts(repository, cuts);
  return remaining.toSorted().join() !== cuts.toSorted().join();
}
