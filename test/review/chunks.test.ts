import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Hunk, LineRange } from '../../src/change/change.ts';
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
    { seed: 1 },
  );
});

const numbersIn = ({ start, count }: LineRange): number[] =>
  Array.from({ length: count }, (_, index) => start + index);

test('every changed line keeps its number, and is in exactly one chunk', () => {
  const edit = fc.record({ gap: fc.nat(40), removed: fc.nat(700), added: fc.nat(700) });
  const code = fc.array(fc.constantFrom('', '}', '  a();', '// Why', 'function a() {'), {
    minLength: 1,
  });
  const property = fc.property(fc.array(edit, { maxLength: 5 }), code, (edits, lines) => {
    let [base, head] = [1, 1];
    const hunks = edits.map(({ gap, removed, added }): Hunk => {
      const next = {
        base: { start: base + gap, count: removed },
        head: { start: head + gap, count: added },
      };
      [base, head] = [base + gap + removed, head + gap + added];
      return next;
    });
    const text = `${lines.join('\n')}\n`.repeat(Math.ceil(head / lines.length));
    const source = { file: { path: 'a.js' }, hunks, contents: { head: Buffer.from(text) } };
    const chunks = packChunks([source]);
    const packed = chunks.flatMap(({ parts }) => parts.flatMap((part) => part.hunks));
    for (const side of ['base', 'head'] as const) {
      const linesOf = (all: Hunk[]): string => all.flatMap((one) => numbersIn(one[side])).join();
      expect(linesOf(packed)).toBe(linesOf(hunks));
    }
    expect(chunks.filter((chunk) => chunk.lines > MAX_CHUNK_LINES)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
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
