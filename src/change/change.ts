import { join } from 'node:path';
import { createScratch, type Scratch } from '../sandbox/scratch.ts';
import { type Commits, resolveCommits } from './commits.ts';
import { type ChangedFile, type Hunk, listChanges, readHunks } from './diff.ts';
import { exportTree } from './export.ts';
import { openRepository } from './repository.ts';
import { snapshotWorkingTree } from './snapshot.ts';
import { listTree, openStore, readBlobs, type Store, searchTree } from './store.ts';

export type { ChangedFile, Hunk, LineRange } from './diff.ts';
export { findRepositoryRoot } from './repository.ts';

export type Side = 'base' | 'head';

/** A side, or the commit that holds the policy. With no such commit, that is the head. */
export type Version = Side | 'policy';

export const WORKING_TREE = 'working-tree';

export interface ChangeOptions {
  /** Any folder in the repository. */
  cwd: string;
  /** The base is the merge base with this ref. Default: the default branch. */
  base?: string;
  /** Default: the working tree, with uncommitted and untracked files. */
  head?: string;
  /** The target branch, whose files can then be read too. It is the default for `base`. */
  policy?: string;
}

/** Two versions of a repository, frozen when it was opened. Paths start at its root. */
export interface Change {
  root: string;
  /** Commit ids. `head` is `working-tree` where no commit holds it. */
  commits: Commits;
  files: ChangedFile[];
  /** What holds the head in `store`: a commit, or the tree of a working tree. */
  headObject: string;
  store: Store;
  /** Every path on a side. A submodule is one path. */
  listFiles(side: Version): Promise<string[]>;
  /** Undefined where the side has no such file. */
  readFile(side: Side, path: string): Promise<Buffer | undefined>;
  /** Those of the paths that are plain files on the side, through one git process. */
  readFiles(side: Version, paths: string[]): Promise<Map<string, Buffer>>;
  /** What each symbolic link on a side says, by its path. */
  readLinks(side: Side): Promise<Map<string, string>>;
  /** The files on a side that hold a text, among those that match one of git's patterns. */
  findFiles(side: Side, text: string, pattern: string): Promise<string[]>;
  /** Contents by blob id. */
  readBlobs(ids: string[]): Promise<Map<string, Buffer>>;
  /** Hunks by path. */
  readHunks(files: ChangedFile[]): Promise<Map<string, Hunk[]>>;
  /** A folder with the side's files, outside the user's tree, that lasts until `close`. */
  checkout(side: Side): Promise<string>;
  /** The same change with another tree of `store` as its head, and folders of its own. Close it first. */
  withHead(tree: string): Promise<Change>;
  close(): Promise<void>;
}

/** The paths that differ between the sides: both of a renamed file. */
export function touchedPaths({ files }: Change): string[] {
  return files.flatMap(({ path, oldPath }) => (oldPath ? [oldPath, path] : [path]));
}

function oncePerSide<T>(make: (side: Version) => Promise<T>): (side: Version) => Promise<T> {
  const made: Partial<Record<Version, Promise<T>>> = {};
  return (side) => {
    made[side] ??= make(side);
    return made[side];
  };
}

async function inScratch(open: (scratch: Scratch) => Promise<Change>): Promise<Change> {
  const scratch = await createScratch();
  try {
    return await open(scratch);
  } catch (error) {
    await scratch.remove();
    throw error;
  }
}

async function readChange(
  store: Store,
  commits: Commits,
  head: string,
  scratch: Scratch,
): Promise<Change> {
  const trees = { base: commits.base, head, policy: commits.policy ?? head };
  const entriesOf = oncePerSide((side) => listTree(store, trees[side]));
  const exports: Promise<void>[] = [];
  return {
    root: store.repository.root,
    commits,
    headObject: head,
    store,
    files: await listChanges(store, trees.base, trees.head),
    listFiles: async (side) => (await entriesOf(side)).map((entry) => entry.path),
    async readFile(side, path) {
      const entry = (await entriesOf(side)).find((candidate) => candidate.path === path);
      if (!entry || entry.kind === 'submodule') return undefined;
      return (await readBlobs(store, [entry.id])).get(entry.id);
    },
    async readFiles(side, paths) {
      const wanted = new Set(paths);
      const entries = (await entriesOf(side)).filter(
        ({ path, kind }) => kind === 'file' && wanted.has(path),
      );
      const blobs = await readBlobs(
        store,
        entries.map(({ id }) => id),
      );
      return new Map(entries.map(({ path, id }) => [path, blobs.get(id) as Buffer]));
    },
    async readLinks(side) {
      const links = (await entriesOf(side)).filter(({ kind }) => kind === 'symlink');
      const blobs = await readBlobs(
        store,
        links.map(({ id }) => id),
      );
      return new Map(links.map(({ path, id }) => [path, String(blobs.get(id))]));
    },
    findFiles: (side, text, pattern) => searchTree(store, trees[side], text, pattern),
    readBlobs: (ids) => readBlobs(store, ids),
    readHunks: (files) => readHunks(store, files),
    checkout: oncePerSide(async (side) => {
      const folder = join(scratch.dir, side);
      const exported = exportTree(store, trees[side], folder);
      exports.push(exported);
      await exported;
      return folder;
    }),
    withHead: (tree) => inScratch((own) => readChange(store, commits, tree, own)),
    async close() {
      // An export that is still running would make its folder again.
      await Promise.allSettled(exports);
      await scratch.remove();
    },
  };
}

/** Writes nothing to the repository, except the history that a shallow clone lacks. */
export async function openChange({ cwd, base, head, policy }: ChangeOptions): Promise<Change> {
  const repository = await openRepository(cwd);
  const commits = await resolveCommits(repository, { base, head, policy });
  if (head === undefined) commits.head = WORKING_TREE;
  return inScratch(async (scratch) => {
    const store = await openStore(repository, scratch.dir);
    const object = head === undefined ? await snapshotWorkingTree(store) : commits.head;
    return readChange(store, commits, object, scratch);
  });
}
