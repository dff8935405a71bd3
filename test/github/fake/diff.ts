import { lines } from './git.ts';

const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };
const MAX_PATCH_BYTES = 500_000;
const MAX_PATCH_LINES = 20_000;
const diffs = new Map();

function hunksOf(patch) {
  const headers = patch.matchAll(/(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g);
  return [...headers].map(([, oldStart, oldCount = 1, newStart, newCount = 1]) => ({
    LEFT: { start: Number(oldStart), count: Number(oldCount) },
    RIGHT: { start: Number(newStart), count: Number(newCount) },
  }));
}

function readDiff(git, range, context) {
  const fields = lines(git.run(['diff', '-M', '--raw', '--no-abbrev', '-z', range]), '\0');
  const sections = `\n${git.run(['diff', '-M', `-U${context}`, range])}`
    .split('\ndiff --git ')
    .slice(1);
  const files = [];
  while (fields.length > 0) {
    const [, , oldSha, newSha, [letter]] = fields.shift().split(' ');
    const previous = letter === 'R' ? fields.shift() : undefined;
    // Git prints a change of type as a removal and an addition.
    const section = sections.splice(0, letter === 'T' ? 2 : 1).at(-1);
    const start = section.indexOf('\n@@ ');
    const patch = start < 0 ? '' : section.slice(start + 1);
    const rows = lines(patch);
    const tooBig = Buffer.byteLength(patch) > MAX_PATCH_BYTES || rows.length > MAX_PATCH_LINES;
    const additions = rows.filter((row) => row.startsWith('+')).length;
    const deletions = rows.filter((row) => row.startsWith('-')).length;
    files.push({
      sha: letter === 'D' ? oldSha : newSha,
      filename: fields.shift(),
      previous_filename: previous,
      status: STATUSES[letter] ?? 'changed',
      additions,
      deletions,
      changes: additions + deletions,
      patch: patch && !tooBig ? patch : undefined,
    });
  }
  return files;
}

/** The files of a range between two commit ids, as the pull request files list shows them. */
export function changedFiles(git, range, context = 3) {
  const key = `${range} ${context}`;
  if (!diffs.has(key)) diffs.set(key, readDiff(git, range, context));
  return diffs.get(key);
}

/** Why a review comment cannot stand where it asks to, or undefined if it can. */
export function anchorProblem(files, anchor) {
  const { path, line, side = 'RIGHT', start_line: startLine, start_side = side } = anchor;
  const file = files.find(({ filename }) => filename === path);
  if (!file) return 'Path could not be resolved';
  if (anchor.subject_type === 'file') return undefined;
  const holds = (range, number) => number >= range?.start && number < range.start + range.count;
  const hunk = hunksOf(file.patch ?? '').find((each) => holds(each[side], line));
  if (!hunk) return 'Line could not be resolved';
  if (startLine === undefined) return undefined;
  if (start_side === side && startLine >= line) return 'Start line must precede the end line';
  if (!holds(hunk[start_side], startLine)) return 'Start line must be part of the same hunk';
  return undefined;
}

/** How far lines have moved between two commits, or null if any of them changed. */
export function lineShift(git, range, { path, first, last }) {
  const file = changedFiles(git, range, 0).find(
    (each) => (each.previous_filename ?? each.filename) === path,
  );
  if (!file) return 0;
  if (file.status !== 'modified' || !file.patch) return null;
  let shift = 0;
  for (const { LEFT, RIGHT } of hunksOf(file.patch)) {
    const end = LEFT.start + Math.max(LEFT.count - 1, 0);
    if (end < first) shift += RIGHT.count - LEFT.count;
    else if (LEFT.count > 0 ? LEFT.start <= last : LEFT.start < last) return null;
  }
  return shift;
}
