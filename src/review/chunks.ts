import type { Hunk, LineRange } from '../change/change.ts';

export const MAX_CHUNK_LINES = 500;
const GROUP_FOLDER_LEVELS = 3;

interface Diffed {
  file: { path: string };
  hunks: Hunk[];
}

/** One unit of review work: neighbouring files, or some of the hunks of a big one. */
export interface Chunk<T extends Diffed> {
  /** The folder that its files share. */
  group: string;
  parts: { source: T; hunks: Hunk[] }[];
  /** Added and removed lines. */
  lines: number;
}

function linesOf(hunks: Hunk[]): number {
  return hunks.reduce((sum, { base, head }) => sum + base.count + head.count, 0);
}

function slice({ start, count }: LineRange, from: number, length: number): LineRange {
  const skipped = Math.min(from, count);
  return { start: start + skipped, count: Math.min(length, count - skipped) };
}

function splitHunk(hunk: Hunk): Hunk[] {
  if (linesOf([hunk]) <= MAX_CHUNK_LINES) return [hunk];
  const { base, head } = hunk;
  const step = base.count > 0 && head.count > 0 ? MAX_CHUNK_LINES / 2 : MAX_CHUNK_LINES;
  const pieces: Hunk[] = [];
  for (let from = 0; from < Math.max(base.count, head.count); from += step) {
    pieces.push({ base: slice(base, from, step), head: slice(head, from, step) });
  }
  return pieces;
}

/** Runs of a file's hunks that each fit a chunk. A file with no hunks gives one empty run. */
function splitFile(hunks: Hunk[]): Hunk[][] {
  let run: Hunk[] = [];
  const runs = [run];
  for (const hunk of hunks.flatMap(splitHunk)) {
    if (linesOf([...run, hunk]) > MAX_CHUNK_LINES) {
      run = [];
      runs.push(run);
    }
    run.push(hunk);
  }
  return runs;
}

export function packChunks<T extends Diffed>(sources: T[]): Chunk<T>[] {
  const chunks: Chunk<T>[] = [];
  const lastOfGroup = new Map<string, Chunk<T>>();
  for (const source of sources) {
    const folders = source.file.path.split('/').slice(0, -1);
    const group = folders.slice(0, GROUP_FOLDER_LEVELS).join('/');
    for (const hunks of splitFile(source.hunks)) {
      const lines = linesOf(hunks);
      let chunk = lastOfGroup.get(group);
      if (!chunk || chunk.lines + lines > MAX_CHUNK_LINES) {
        chunk = { group, parts: [], lines: 0 };
        chunks.push(chunk);
        lastOfGroup.set(group, chunk);
      }
      chunk.parts.push({ source, hunks });
      chunk.lines += lines;
    }
  }
  return chunks;
}
