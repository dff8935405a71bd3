import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Hunk } from '../../src/change/change.ts';
import { MAX_CHUNK_LINES, packChunks } from '../../src/review/chunks.ts';

function hunk(removed: number, added: number): Hunk {
  return { base: { start: 1, count: removed }, head: { start: 1, count: added } };
}

test('groups files by their first three folders', () => {
  const paths = ['a/b/c/d/1.js', 'a/b/x/2.js', 'a/b/c/3.js', '4.js'];
  const chunks = packChunks(paths.map((path) => ({ file: { path }, hunks: [hunk(0, 10)] })));
  expect(chunks.map(({ group, lines }) => [group, lines])).toEqual([
    ['a/b/c', 20],
    ['a/b/x', 10],
    ['', 10],
  ]);
});

test('no chunk is too big, and no file or line is lost', () => {
  const hunks = fc.array(fc.tuple(fc.nat(1200), fc.nat(1200)), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(hunks), (files) => {
      const sources = files.map((sizes, index) => ({
        file: { path: `${index}.js` },
        hunks: sizes.map(([removed, added]) => hunk(removed, added)),
      }));
      const chunks = packChunks(sources);
      const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
      const packed = chunks.flatMap((chunk) => chunk.parts.map((part) => part.source));
      expect(chunks.filter((chunk) => chunk.lines > MAX_CHUNK_LINES)).toEqual([]);
      expect(sum(chunks.map((chunk) => chunk.lines))).toBe(sum(files.flat(2)));
      expect(new Set(packed).size).toBe(sources.length);
    }),
  );
});

/** Functions of 70 lines, each under a comment and with a blank line inside. */
const FUNCTION = `// Why.\nfunction run() {\n${'  step();\n'.repeat(32)}\n${'  step();\n'.repeat(33)}}\n\n`;

function startsOfChunks(hunks: Hunk[]): (number | undefined)[] {
  const contents = { head: Buffer.from(FUNCTION.repeat(20)) };
  const chunks = packChunks([{ file: { path: 'a.js' }, hunks, contents }]);
  return chunks.map(({ parts }) => parts[0]?.hunks[0]?.head.start);
}

test('a big new file is split between its functions', () => {
  expect(startsOfChunks([hunk(0, 1400)])).toEqual([1, 491, 981]);
});

test('the hunks of one function stay together', () => {
  const starts = Array.from({ length: 10 }, (_, index) => [index * 70 + 3, index * 70 + 36]).flat();
  const hunks = starts.map((start) => ({ base: { start, count: 15 }, head: { start, count: 18 } }));
  expect(startsOfChunks(hunks)).toEqual([3, 493]);
});
