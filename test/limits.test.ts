import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseUnchecked } from '../src/config/yaml.ts';
import { listHunks } from '../src/gate/render/sources.ts';
import { formatCount, LIMITS, MEGABYTE } from '../src/report/limits.ts';
import { secretRule } from '../src/review/match/secrets.ts';
import { assertFewLines, findUnparsed } from '../src/review/oversize.ts';
import { findingsOnChange } from '../src/review/steps/filter.ts';
import { fetchAnywhere } from '../src/sandbox/network.ts';
import { reviewRepo, summary } from './review/engine.ts';
import { openTestChange } from './support/change.ts';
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

test('a file that is too large fails alone, unless the target branch has vouched for it', async () => {
  const huge = filled(LIMITS.fileMegabytes, 'a,b\n');
  const leak = Buffer.from(`${secretRule.examples.bad[0]}\n`);
  const repo = createRepo({ '.gitattributes': 'made.csv linguist-generated\n', 'lfs.bin': huge });
  repo.write({
    'big.js': Buffer.concat([leak, filled(LIMITS.codeMegabytes, 'run();\n')]),
    'big.csv': huge,
    'made.csv': huge,
    'yarn.lock': huge,
    'lfs.bin': 'version https://git-lfs.github.com/spec/v1\n',
    'film.mp4': filled(1, Buffer.from([0, 255])),
    'small.js': 'debugger;\n',
  });
  const outcome = await reviewRepo(repo);
  expect(outcome.coverage.map(({ subject, state, reason }) => [subject, state, reason])).toEqual([
    ['big.csv', 'failed', expect.stringContaining('limit of 50 MB')],
    ['big.js', 'failed', expect.stringContaining('limit of 5 MB')],
    ['film.mp4', 'skipped', 'binary'],
    ['lfs.bin', 'checked', undefined],
    ['made.csv', 'skipped', 'generated, and too large to search for secrets'],
    ['small.js', 'checked', undefined],
    ['yarn.lock', 'failed', expect.stringContaining('limit of 50 MB')],
  ]);
  expect(summary(outcome).sort()).toEqual(['new big.js:1', 'new small.js:1']);
});

test.each([
  ['old/a.js', false],
  ['a.txt', true],
])('whether large code fails that was %s', (oldPath, isFailure) => {
  const blobs = { base: 'same', head: 'same' };
  const file = { path: 'a.js', oldPath, status: 'renamed', kind: 'file', blobs } as const;
  expect(findUnparsed(file, filled(LIMITS.codeMegabytes, 'a'))).toMatchObject({ isFailure });
});

test('blame diffs no large file, and a step reads one only if it names it', async () => {
  const repo = createRepo({ 'README.md': 'Hello\n' });
  const large = filled(LIMITS.codeMegabytes, 'a');
  repo.write({ 'a.css': 'a {}\n', 'named.sql': large, 'other.sql': large });
  const change = await openTestChange(repo.dir);
  const listed = await listHunks(change);
  expect(listed.map(({ hunks }) => hunks.length)).toEqual([1, 0, 0]);

  const readHunks = vi.spyOn(change, 'readHunks');
  const result = {
    ruleId: 'r',
    severity: 'error',
    message: 'No',
    path: 'named.sql',
    line: 1,
  } as const;
  const findings = await findingsOnChange('lint', [result], change);
  expect(findings).toMatchObject([{ status: 'new', severity: 'error' }]);
  expect(readHunks.mock.lastCall?.[0].map(({ path }) => path)).toEqual(['a.css', 'named.sql']);
});

test('an answer is read up to the limit, whatever its status or compression', async () => {
  const megabyte = gzipSync(Buffer.alloc(MEGABYTE));
  const huge = Buffer.concat(Array(LIMITS.responseMegabytes + 1).fill(megabyte));
  const server = createServer(({ url }, response) => {
    if (url === '/huge') response.writeHead(200, { 'content-encoding': 'gzip' }).end(huge);
    else response.writeHead(Number(url?.slice(1))).end('Words');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const get = (path: string) => fetchAnywhere(`http://127.0.0.1:${port}/${path}`, {});

  const odd = await get('999');
  expect([odd.status, await odd.text()]).toEqual([999, 'Words']);
  expect(await (await get('204')).text()).toBe('');
  await expect((await get('huge')).arrayBuffer()).rejects.toThrow('limit of 100 MB');
});
