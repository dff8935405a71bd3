// Tells moved code from new code, for the findings of a tool or a model, which come with only a line.

import type { Hunk, LineRange } from '../change/change.ts';

export interface Versions {
  base: string[];
  head: string[];
  hunks: Hunk[];
}

/** Without what formatters change. */
export const bare = (line: string = ''): string =>
  line.replace(/[;,]\s*$|\s/g, '').replaceAll("'", '"');

const indexesOf = ({ start, count }: LineRange): number[] =>
  Array.from({ length: count }, (_, offset) => start - 1 + offset);

/** A line with the one before and the one after, so that a common line alone proves no move. */
const neighbourhoods = (lines: string[], index: number): string[] =>
  [index - 1, index + 1]
    .filter((other) => /\w/.test(lines[other] ?? ''))
    .map((other) => `${other - index} ${bare(lines[index])} ${bare(lines[other])}`);

/** Given all files of a change, tells for one of them which new lines only moved or were reformatted. */
export function findMoves(files: Versions[]): (file: Versions) => Set<number> {
  const removed = new Set(
    files.flatMap(({ base, hunks }) =>
      hunks.flatMap((hunk) => indexesOf(hunk.base)).flatMap((index) => neighbourhoods(base, index)),
    ),
  );
  return ({ base, head, hunks }) => {
    const moved = hunks.flatMap((hunk) => {
      const replaced = new Set(indexesOf(hunk.base).map((index) => bare(base[index])));
      return indexesOf(hunk.head).filter(
        (index) =>
          replaced.delete(bare(head[index])) ||
          neighbourhoods(head, index).some((key) => removed.has(key)),
      );
    });
    return new Set(moved.map((index) => index + 1));
  };
}
