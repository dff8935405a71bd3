import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { git, tryGit } from './git.ts';
import { fetchCommit, findRemote } from './remote.ts';
import { findSubmodule } from './repository.ts';
import { listTree, openStore, type Store, type TreeEntry, withOwnIndex } from './store.ts';

/** The whole tree, even where the user's own checkout is sparse. */
const EXPORT_CONFIG = ['core.sparseCheckout=false', 'index.sparse=false'];

async function exportSubmodule(parent: Store, entry: TreeEntry, folder: string): Promise<void> {
  const submodule = await findSubmodule(parent.repository, entry.path);
  if (!submodule) return;
  const store = await openStore(submodule, parent.scratchDir);
  const present = await tryGit(['cat-file', '-e', entry.id], store.options);
  // A shallow submodule has only the commit that is checked out.
  const remote = present.ok ? undefined : await findRemote(submodule);
  if (remote) await fetchCommit(submodule, remote, entry.id);
  await exportTree(store, entry.id, join(folder, entry.path));
}

/** Writes a tree's files, and those of its initialised submodules, into `folder`. */
export async function exportTree(store: Store, tree: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const { env } = withOwnIndex(store).options;
  const options = {
    cwd: folder,
    env: { ...env, GIT_DIR: store.repository.gitDir, GIT_WORK_TREE: folder },
    config: EXPORT_CONFIG,
  };
  const [entries] = await Promise.all([listTree(store, tree), git(['read-tree', tree], options)]);
  await git(['checkout-index', '--all', '--force'], options);
  for (const entry of entries) {
    if (entry.kind === 'submodule') await exportSubmodule(store, entry, folder);
  }
}
