import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../report/errors.ts';
import { records, textOf, tryGit } from './git.ts';

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds HEAD and the index. A linked worktree has its own. */
  gitDir: string;
  objectsDir: string;
  /** Lists the commits at which a shallow clone's history is cut. Absent in a full clone. */
  shallowFile: string;
  /** Variables for each call to the remote. */
  access?: () => Promise<Record<string, string>>;
  /** Ends a call to the remote. */
  signal?: AbortSignal;
}

const NOT_A_WORKING_TREE = /not a git repository|must be run in a work tree/;

async function findRepository(cwd: string): Promise<Repository | undefined> {
  if (!existsSync(cwd)) return undefined;
  const questions = ['--show-toplevel', '--absolute-git-dir', '--git-common-dir'];
  const result = await tryGit(['rev-parse', '--path-format=absolute', ...questions], { cwd });
  if (!result.ok) {
    if (NOT_A_WORKING_TREE.test(result.stderr)) return undefined;
    // Such as a repository that another user owns, for which git prints the remedy.
    throw new UsageError('repository-unreadable', `Git cannot read ${cwd}: ${result.stderr}`);
  }
  const [root, gitDir, commonDir, extra] = records(textOf(result.stdout));
  // An older git echoes the option that it does not know.
  if (!root || !gitDir || !commonDir || extra) {
    throw new UsageError('git-too-old', 'Lookgate needs git 2.31 or later. Update git.');
  }
  return {
    root: resolve(root),
    gitDir,
    objectsDir: join(commonDir, 'objects'),
    shallowFile: join(commonDir, 'shallow'),
  };
}

export async function findRepositoryRoot(cwd: string): Promise<string | undefined> {
  return (await findRepository(cwd))?.root;
}

/** The root of the repository, or outside one the folder itself. */
export async function findProjectRoot(cwd: string): Promise<string> {
  return (await findRepositoryRoot(cwd)) ?? cwd;
}

export async function openRepository(cwd: string): Promise<Repository> {
  const repository = await findRepository(cwd);
  if (repository) return repository;
  throw new UsageError(
    'not-a-repository',
    `${cwd} is not in a git repository. Run this inside one, or check pages without git: lookgate scan <folder>`,
  );
}

/** The submodule at `path`, when it is initialised. */
export async function findSubmodule(
  parent: Repository,
  path: string,
): Promise<Repository | undefined> {
  const folder = join(parent.root, path);
  return existsSync(join(folder, '.git')) ? findRepository(folder) : undefined;
}

/** The id of the commit that `ref` names here, without asking any remote. */
export async function findCommit(repository: Repository, ref: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const result = await tryGit(args, { cwd: repository.root });
  const id = textOf(result.stdout);
  // `^main` verifies too, and prints `^` before the id.
  return result.ok && /^[0-9a-f]+$/.test(id) ? id : undefined;
}
