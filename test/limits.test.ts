import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseUnchecked } from '../src/config/yaml.ts';
import { formatCount, LIMITS, MEGABYTE } from '../src/report/limits.ts';
import { assertFewLines } from '../src/review/oversize.ts';
import { reviewRepo } from './review/engine.ts';
import { createRepo } from './support/repo.ts';

const nested = (depth: number): string => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const aliases = (count: number): string => `a: &a 1\nb:\n${'  - *a\n'.repeat(count)}`;
const keys = (count: number): string =>
  Array.from({ length: count }, (_, index) => `k${index}: 1`).join('\n');
const filled = (megabytes: number, fill: string | Buffer): Buffer =>
  Buffer.alloc(megabytes * MEGABYTE + 1, fill);

test('the manual states every limit', () => {
  const page = readFileSync(new URL('../docs/limits.md', import.meta.url), 'utf8');
  for (const value of Object.values(LIMITS)) {
    expect(page).toMatch(new RegExp(`\\| ${formatCount(value)} `));
  }
});

test('YAML at its limits is read', () => {
  for (const text of [nested(LIMITS.yamlDepth), aliases(LIMITS.yamlAliases)]) {
    expect(parseUnchecked(text, 'a.yml').data).toBeTypeOf('object');
  }
});

test.each([
  ['#'.repeat(MEGABYTE + 1), 'a.yml:1: the file is larger than the limit of 1 MB'],
  [`\n${nested(LIMITS.yamlDepth + 1)}`, 'a.yml:2: this is nested deeper than the limit of 100'],
  [`${'- '.repeat(50_000)}a`, 'nested deeper'],
  [keys(LIMITS.yamlKeys + 1), 'more than the limit of 5,000 keys'],
  [aliases(LIMITS.yamlAliases + 1), 'a.yml:1003: its aliases repeat more than the limit'],
  [`a: &a [1]\nb: &b [${'*a,'.repeat(50)}]\nc: [${'*b,'.repeat(50)}]`, 'its aliases repeat'],
  ['a: &a\n  b: *a', 'a.yml:2: *a stands inside the value that it repeats'],
])('YAML past a limit is refused: %#', (text, message) => {
  expect(() => parseUnchecked(text, 'a.yml')).toThrow(message);
});

test('removed lines count towards the limit of a diff, as added ones do', () => {
  const diff = (count: number) => [
    { hunks: [{ base: { start: 1, count: 1 }, head: { start: 1, count } }] },
  ];
  expect(() => assertFewLines(diff(LIMITS.diffLines - 1))).not.toThrow();
  expect(() => assertFewLines(diff(LIMITS.diffLines))).toThrow('1,000,001 lines changed');
});

test('a file that is too large fails alone, and only if it needed a review', async () => {
  const repo = createRepo({ 'README.md': 'Hello\n' });
  repo.write({
    'big.js': filled(LIMITS.codeMegabytes, 'run();\n'),
    'big.csv': filled(LIMITS.fileMegabytes, 'a,b\n'),
    'yarn.lock': filled(LIMITS.fileMegabytes, 'a,b\n'),
    'film.mp4': filled(1, Buffer.from([0, 255])),
    'small.js': 'debugger;\n',
  });
  const { coverage, findings } = await reviewRepo(repo);
  expect(coverage.map(({ subject, state, reason }) => [subject, state, reason])).toEqual([
    ['big.csv', 'failed', expect.stringContaining('limit of 50 MB')],
    ['big.js', 'failed', expect.stringContaining('limit of 5 MB')],
    ['film.mp4', 'skipped', 'binary'],
    ['small.js', 'checked', undefined],
    ['yarn.lock', 'skipped', 'a lockfile, and too large to search for secrets'],
  ]);
  expect(findings).toHaveLength(1);
});
