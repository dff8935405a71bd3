import { existsSync } from 'node:fs';
import { copyFile, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../report/errors.ts';
import { type GitOptions, git, records, tryGit } from './git.ts';
import { findSubmodule } from './repository.ts';
import { listTree, openStore, type Store, withOwnIndex } from './store.ts';

/** A nested repository with no commit: git has nothing to record for it. */
const EMPTY_NESTED_REPOSITORY = /does not have a commit checked out|unable to index file '.*\/'$/;

/** The copy spares git from reading files that have not changed. */
async function copyIndex(store: Store, target: string): Promise<void> {
  const source = join(store.repository.gitDir, 'index');
  if (!existsSync(source)) return;
  // Git re-reads a file that is as young as the index. A younger copy would hide such an edit.
  const seconds = Math.floor((await stat(source)).mtimeMs / 1000);
  await copyFile(source, target);
  await utimes(target, seconds, seconds);
}

async function addEverything(options: GitOptions): Promise<void> {
  // Otherwise git refuses files with mixed line ends, and new ones outside a sparse checkout.
  const config = ['core.safecrlf=false', 'core.sparseCheckout=false'];
  const result = await tryGit(['add', '--all', '--ignore-errors'], { ...options, config });
  if (result.ok) return;
  const errors = records(result.stderr).filter((line) => /^(error|fatal):/.test(line));
  const grave = errors.find((line) => !EMPTY_NESTED_REPOSITORY.test(line));
  if (errors.length > 0 && !grave) return;
  throw new UsageError(
    'working-tree-unreadable',
    `Git cannot read the working tree (${grave ?? result.stderr}). Fix that, or check a commit: --head HEAD`,
  );
}

/** Points each submodule that has uncommitted work at a snapshot of it, in place of its commit. */
async function addSubmoduleWork(store: Store, tree: string, options: GitOptions): Promise<void> {
  for (const { kind, path, id } of await listTree(store, tree)) {
    const submodule = kind === 'submodule' && (await findSubmodule(store.repository, path));
    if (!submodule) continue;
    const inner = await openStore(submodule, store.scratchDir);
    const snapshot = await snapshotWorkingTree(inner);
    if (snapshot === (await git(['rev-parse', `${id}^{tree}`], inner.options))) continue;
    await git(['update-index', '--cacheinfo', `160000,${snapshot},${path}`], options);
  }
}

/** Writes the working tree, untracked files included, to the store and returns the tree's id. */
export async function snapshotWorkingTree(store: Store): Promise<string> {
  const { indexFile, options } = withOwnIndex(store);
  await copyIndex(store, indexFile);
  await addEverything(options);
  const tree = await git(['write-tree'], options);
  if (!existsSync(join(store.repository.root, '.gitmodules'))) return tree;
  await addSubmoduleWork(store, tree, options);
  return git(['write-tree'], options);
}
