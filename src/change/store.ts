import { randomUUID } from 'node:crypto';
import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type GitOptions, git, gitBytes, records, tryGit } from './git.ts';
import type { Repository } from './repository.ts';

/** A view of a repository that reads its objects and writes new ones to a scratch folder. */
export interface Store {
  repository: Repository;
  scratchDir: string;
  /** Makes a git call use this view. */
  options: GitOptions;
}

export type FileKind = 'file' | 'symlink' | 'submodule';

export interface TreeEntry {
  path: string;
  kind: FileKind;
  id: string;
}

/** A repository and its submodules share one scratch folder. */
export async function openStore(repository: Repository, scratchDir: string): Promise<Store> {
  const objects = join(scratchDir, 'objects');
  await mkdir(join(objects, 'info'), { recursive: true });
  await appendFile(join(objects, 'info', 'alternates'), `${repository.objectsDir}\n`);
  const env = { GIT_OBJECT_DIRECTORY: objects };
  return { repository, scratchDir, options: { cwd: repository.root, env } };
}

/** Options for git calls that work on a new index of their own. */
export function withOwnIndex(store: Store): { indexFile: string; options: GitOptions } {
  const indexFile = join(store.scratchDir, `index-${randomUUID()}`);
  const env = { ...store.options.env, GIT_INDEX_FILE: indexFile };
  return { indexFile, options: { ...store.options, env } };
}

export function kindOfMode(mode: string): FileKind {
  if (mode === '160000') return 'submodule';
  return mode === '120000' ? 'symlink' : 'file';
}

export async function listTree(store: Store, tree: string): Promise<TreeEntry[]> {
  const listing = await git(['ls-tree', '-r', '-z', tree], store.options);
  return records(listing, '\0').map((record) => {
    const tab = record.indexOf('\t');
    const [mode = '', , id = ''] = record.slice(0, tab).split(' ');
    return { path: record.slice(tab + 1), kind: kindOfMode(mode), id };
  });
}

export async function searchTree(
  store: Store,
  tree: string,
  text: string,
  pattern: string,
): Promise<string[]> {
  const args = ['grep', '-l', '-z', '-F', '--no-color', '--no-recurse-submodules', '-e', text];
  const env = { ...store.options.env, GIT_LITERAL_PATHSPECS: '0' };
  const found = await tryGit([...args, tree, '--', pattern], { ...store.options, env });
  // With no match it fails too, but says nothing.
  if (!found.ok && /^(fatal|error):/m.test(found.stderr)) {
    throw new Error(`git grep failed: ${found.stderr}`);
  }
  return records(found.stdout.toString(), '\0').map((record) => record.slice(tree.length + 1));
}

/** Contents by blob id, through one git process. */
export async function readBlobs(store: Store, ids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const wanted = [...new Set(ids)];
  if (wanted.length === 0) return blobs;
  const input = `${wanted.join('\n')}\n`;
  const output = await gitBytes(['cat-file', '--batch'], { ...store.options, input });
  let offset = 0;
  for (const id of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = output.toString('latin1', offset, start - 1).split(' ');
    if (type !== 'blob') throw new Error(`The repository has no blob ${id}`);
    const end = start + Number(size);
    blobs.set(id, output.subarray(start, end));
    offset = end + 1;
  }
  return blobs;
}
