import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Hunk } from '../../src/change/change.ts';
import { type Anchor, anchorOf, spansOf } from '../../src/github/inline/anchors.ts';
import { finding } from '../output/reports.ts';
import { openTestChange } from '../support/change.ts';
import { createRepo } from '../support/repo.ts';

const LOOKS_LIKE_A_PATCH = ['@@ -1 +1 @@', 'diff --git 0 0', '+++ 1', '-- a', '\\ No newline'];
const HIDES_A_LINE_END = ['a\r@@ -9 +9,9 @@', 'a\u2028@@ -9 +9,9 @@', 'a\r', '\f'];
const line = fc.oneof(
  fc.constantFrom(...LOOKS_LIKE_A_PATCH, ...HIDES_A_LINE_END, '', '}', '😀'),
  fc.nat(50).map(String),
);
const fate = fc.constantFrom('removed', 'added', ...Array<string>(10).fill('kept'));
const ending = fc.constantFrom('', '\n');

const versions = fc
  .tuple(fc.array(fc.tuple(line, fate), { maxLength: 40, size: 'max' }), ending, ending)
  .map(([lines, baseEnd, headEnd]) => {
    const without = (gone: string): string =>
      lines.flatMap(([text, its]) => (its === gone ? [] : text)).join('\n');
    return { base: without('added') + baseEnd, head: without('removed') + headEnd };
  });

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Each case is a file of one commit, so that git starts only a few times. */
async function commitCases(numRuns: number) {
  const cases = fc.sample(versions, { seed: 1, numRuns });
  const filesOf = (side: 'base' | 'head'): Record<string, string> =>
    Object.fromEntries(cases.map((one, index) => [`${index}.txt`, one[side]]));
  const repo = createRepo(filesOf('base'));
  repo.write(filesOf('head'));
  repo.commit();
  const change = await openTestChange(repo.dir, { base: 'HEAD~1', head: 'HEAD' });
  const hunks = await change.readHunks(change.files);
  const files = cases.map((one, index) => {
    const path = `${index}.txt`;
    return { ...one, path, hunks: hunks.get(path) ?? [] };
  });
  return { repo, files };
}

function applyHunks(base: string[], head: string[], hunks: Hunk[]): string[] {
  const lines = [...base];
  for (const hunk of hunks) {
    // The hunks above are applied, so this one stands at its place in the head.
    const at = hunk.head.start - 1;
    const removed = lines.splice(at, hunk.base.count, ...head.slice(at, at + hunk.head.count));
    expect(removed).toEqual(base.slice(hunk.base.start - 1).slice(0, hunk.base.count));
  }
  return lines;
}

test('the hunks turn the base into the head', async () => {
  const { files } = await commitCases(200);
  for (const { base, head, hunks } of files) {
    expect(applyHunks(linesOf(base), linesOf(head), hunks).join('')).toBe(head);
  }
  expect(files.filter(({ hunks }) => hunks.length > 1).length).toBeGreaterThan(50);
});

/** The head's lines that a patch shows, counted one by one. */
function shownLines(patch: string): number[] {
  let next = 0;
  return patch.split('\n').flatMap((text) => {
    if (text.startsWith('@@')) next = Number(/\+(\d+)/.exec(text)?.[1]);
    return next > 0 && /^[+ ]/.test(text) ? next++ : [];
  });
}

test("a line gets a comment exactly where git's patch shows it", async () => {
  const { repo, files } = await commitCases(100);
  const patches = repo.git('diff', '--no-prefix', 'HEAD~1', 'HEAD').split(/(?<=\n)(?=diff --git )/);
  for (const { path, head } of files) {
    const patch = patches.find((one) => one.startsWith(`diff --git ${path} `)) ?? '';
    const diff = new Map([[path, spansOf(patch)]]);
    const anchorAt = (at: number): Anchor | undefined =>
      anchorOf(finding({ location: { path, line: at, endLine: at } }), diff);
    const anchored = linesOf(head).flatMap((_, index) => anchorAt(index + 1)?.line ?? []);
    expect(anchored).toEqual(shownLines(patch));
  }
});
