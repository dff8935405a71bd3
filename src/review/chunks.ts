import type { Hunk } from '../change/change.ts';
import { decode } from './lines.ts';
import { countChanged, splitHunks } from './split.ts';

export const MAX_CHUNK_LINES = 500;
const GROUP_FOLDER_LEVELS = 3;

interface Diffed {
  file: { path: string };
  hunks: Hunk[];
  contents?: { head?: Buffer };
}

/** One unit of review work: neighbouring files, or some of the hunks of a big one. */
export interface Chunk<T extends Diffed> {
  /** The folder that its files share. */
  group: string;
  parts: { source: T; hunks: Hunk[] }[];
  /** Added and removed lines. */
  lines: number;
}

/** Runs of a file's hunks that each fit a chunk. A file with no hunks gives one empty run. */
function splitFile({ hunks, contents }: Diffed): Hunk[][] {
  if (countChanged(hunks) <= MAX_CHUNK_LINES) return [hunks];
  const lines = contents?.head ? decode(contents.head).split('\n') : [];
  return splitHunks(hunks, lines, MAX_CHUNK_LINES);
}

export function packChunks<T extends Diffed>(sources: T[]): Chunk<T>[] {
  const chunks: Chunk<T>[] = [];
  const lastOfGroup = new Map<string, Chunk<T>>();
  for (const source of sources) {
    const folders = source.file.path.split('/').slice(0, -1);
    const group = folders.slice(0, GROUP_FOLDER_LEVELS).join('/');
    for (const hunks of splitFile(source)) {
      const lines = countChanged(hunks);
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
