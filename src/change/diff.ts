import { git, gitBytes, records } from './git.ts';
import { type FileKind, kindOfMode, type Store } from './store.ts';

export interface ChangedFile {
  /** From the repository's root. For a deleted file, where it was. */
  path: string;
  /** Where a renamed file was on the base. */
  oldPath?: string;
  status: 'added' | 'modified' | 'renamed' | 'deleted';
  kind: FileKind;
  /** Absent on a side that lacks the file, or has a submodule there. */
  blobs: { base?: string; head?: string };
}

/** Lines count from 1. An empty range sits just before line `start`. */
export interface LineRange {
  start: number;
  count: number;
}

/** Lines of the base that were replaced by lines of the head, with no context around them. */
export interface Hunk {
  base: LineRange;
  head: LineRange;
}

const ABSENT_MODE = '000000';
const STATUS_BY_LETTER: Record<string, ChangedFile['status']> = {
  A: 'added',
  D: 'deleted',
  R: 'renamed',
};
/** Git compares every added file with every deleted one, up to this many of each. */
const RENAME_LIMIT_FILES = 5000;

function blobOf(mode: string, id: string | undefined): string | undefined {
  return mode === ABSENT_MODE || kindOfMode(mode) === 'submodule' ? undefined : id;
}

export async function listChanges(
  store: Store,
  base: string,
  head: string,
): Promise<ChangedFile[]> {
  const flags = ['-r', '-z', '--raw', '-M', `-l${RENAME_LIMIT_FILES}`, '--ignore-submodules=none'];
  const listing = await git(['diff-tree', ...flags, base, head, '--'], store.options);
  const fields = records(listing, '\0').values();
  const files: ChangedFile[] = [];
  for (const header of fields) {
    const [baseMode = '', headMode = '', baseId, headId, score = ''] = header.slice(1).split(' ');
    const status = STATUS_BY_LETTER[score.charAt(0)] ?? 'modified';
    const oldPath = status === 'renamed' ? fields.next().value : undefined;
    files.push({
      path: fields.next().value ?? '',
      ...(oldPath && { oldPath }),
      status,
      kind: kindOfMode(status === 'deleted' ? baseMode : headMode),
      blobs: { base: blobOf(baseMode, baseId), head: blobOf(headMode, headId) },
    });
  }
  return files;
}

const PATCH_FLAGS = [
  '--patch',
  '--text',
  '--unified=0',
  '--inter-hunk-context=0',
  '--histogram',
  '--no-renames',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-prefix',
];
const FILE_HEADER = /^diff --git (\d+) /;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** A flat tree in which each file is named by its place in the list. */
function makeNumberedTree(store: Store, blobs: (string | undefined)[]): Promise<string> {
  const entries = blobs.map((id, index) => (id ? `100644 blob ${id}\t${index}\n` : ''));
  return git(['mktree', '--missing'], { ...store.options, input: entries.join('') });
}

function rangeOf(start = '0', count = '1'): LineRange {
  // Git numbers an empty range by the line before it.
  return { start: Number(start) + (count === '0' ? 1 : 0), count: Number(count) };
}

/**
 * Hunks by path. Git diffs numbered copies of the files, so no path needs unquoting. With no
 * context, each line of content starts with + or -, so none can pass for a header.
 */
export async function readHunks(store: Store, files: ChangedFile[]): Promise<Map<string, Hunk[]>> {
  if (files.length === 0) return new Map();
  const trees = await Promise.all(
    (['base', 'head'] as const).map((side) => {
      const blobs = files.map((file) => file.blobs[side]);
      return makeNumberedTree(store, blobs);
    }),
  );
  const patch = await gitBytes(['diff-tree', ...PATCH_FLAGS, ...trees, '--'], store.options);
  const hunks = files.map((): Hunk[] => []);
  let current: Hunk[] | undefined;
  for (const line of patch.toString('latin1').split('\n')) {
    const file = FILE_HEADER.exec(line);
    if (file) current = hunks[Number(file[1])];
    const hunk = HUNK_HEADER.exec(line);
    if (hunk) current?.push({ base: rangeOf(hunk[1], hunk[2]), head: rangeOf(hunk[3], hunk[4]) });
  }
  return new Map(files.map((file, index) => [file.path, hunks[index] ?? []]));
}
