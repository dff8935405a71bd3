// Other versions of a head. They live in the store until one is put on a branch.

import { type GitOptions, git, gitBytes, records, tryGit } from './git.ts';
import { type Store, withOwnIndex } from './store.ts';

const PATCH_FLAGS = ['-r', '--patch', '--binary', '--no-renames', '--no-ext-diff', '--no-textconv'];
const OUR_IDENTITY = { name: 'Lookgate', email: 'lookgate@localhost' };

/** The id of a tree in which some files are new, or have other contents and the modes that they had. */
export async function amendTree(
  store: Store,
  tree: string,
  files: Map<string, Buffer>,
): Promise<string> {
  const { options } = withOwnIndex(store);
  const whole = { ...options, config: ['core.sparseCheckout=false', 'index.sparse=false'] };
  await git(['read-tree', tree], whole);
  for (const [path, input] of files) {
    const entry = await git(['ls-tree', tree, '--', path], options);
    const mode = entry.slice(0, 6) || '100644';
    const id = await git(['hash-object', '-w', '--no-filters', '--stdin'], { ...options, input });
    await git(['update-index', '--add', '--cacheinfo', mode, id, path], whole);
  }
  return git(['write-tree'], whole);
}

export function patchBetween(store: Store, from: string, to: string): Promise<Buffer> {
  return gitBytes(['diff-tree', ...PATCH_FLAGS, from, to, '--'], store.options);
}

/** Undefined where the patch does not apply. */
export async function patchTree(
  store: Store,
  tree: string,
  patch: Buffer,
): Promise<string | undefined> {
  const { options } = withOwnIndex(store);
  await git(['read-tree', tree], options);
  const args = ['apply', '--cached', '--whitespace=nowarn'];
  const { ok } = await tryGit(args, { ...options, input: patch });
  return ok ? git(['write-tree'], options) : undefined;
}

/** The user's identity, or ours where git knows none. */
async function withIdentity(options: GitOptions): Promise<GitOptions> {
  const strict = { ...options, config: ['user.useConfigOnly=true'] };
  const env = { ...options.env };
  for (const role of ['AUTHOR', 'COMMITTER']) {
    if ((await tryGit(['var', `GIT_${role}_IDENT`], strict)).ok) continue;
    env[`GIT_${role}_NAME`] = OUR_IDENTITY.name;
    env[`GIT_${role}_EMAIL`] = OUR_IDENTITY.email;
  }
  return { ...options, env };
}

export async function commitTree(
  store: Store,
  { tree, parent, message }: { tree: string; parent: string; message: string },
): Promise<string> {
  const options = { ...(await withIdentity(store.options)), input: message };
  return git(['commit-tree', '--no-gpg-sign', '-p', parent, tree], options);
}

export async function listBranchNames(root: string): Promise<string[]> {
  const format = '--format=%(refname:lstrip=2)';
  return records(await git(['for-each-ref', format, 'refs/heads'], { cwd: root }));
}

/** Copies a commit into the repository. The branch then appears in one step, unless it exists. */
export async function createBranch(
  store: Store,
  name: string,
  { commit, known }: { commit: string; known: string },
): Promise<void> {
  const cwd = store.repository.root;
  const input = `${commit}\n^${known}\n`;
  const pack = await gitBytes(['pack-objects', '--revs', '--stdout'], { ...store.options, input });
  await git(['unpack-objects', '-q'], { cwd, input: pack });
  await git(['update-ref', '-m', 'lookgate fix', `refs/heads/${name}`, commit, ''], { cwd });
}
