import { expect, test } from 'vitest';
import { check, exitCodeOf, merge, type Report } from '../../src/index.ts';
import { formatJson } from '../../src/output/json.ts';
import { awaitingShards, inAnotherShard } from '../../src/report/shard.ts';
import { lookgate } from '../cli/lookgate.ts';
import { page } from '../support/pages.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { CONFIG, report } from './pull-request.ts';

const commits = { base: 'a'.repeat(40), head: 'b'.repeat(40), policy: 'a'.repeat(40) };
const SETTINGS = 'viewports: [375]\n';
const CONTRACT = `desc: It has a heading
route: /b.html
steps: [{ assertions: [{ type: content, selector: h1, contains: New }] }]`;

const essence = ({ verdict, findings, coverage, contracts }: Report) => ({
  verdict,
  findings: findings.map(({ id, rule, status, severity, fingerprint, part, views }) => ({
    ...{ id, rule, status, severity, fingerprint, part },
    views: views.map((view) => `${view.route} ${view.status}`).sort(),
  })),
  coverage: coverage.map((entry) => JSON.stringify(entry)).sort(),
  contracts,
});

async function checkBothWays(cwd: string): Promise<{ whole: Report; shards: Report[] }> {
  const folders = [createFolder(), createFolder()];
  const shards: Report[] = [];
  for (const [at, out] of folders.entries()) {
    shards.push(await check({ cwd, out, shard: { index: at + 1, total: 2 } }));
  }
  const whole = await check({ cwd, out: createFolder() });
  const joined = await merge({ folders: folders.toReversed(), out: createFolder() });
  expect(essence(joined)).toEqual(essence(whole));
  return { whole, shards };
}

const checkedIn = ({ coverage }: Report): string[] =>
  coverage
    .filter(({ kind, state }) => kind === 'page' && state === 'checked')
    .map(({ subject }) => subject);

test('the shards of a plain site join into the whole report', async () => {
  const styled = (body: string): string => page(`<link rel="stylesheet" href="site.css">${body}`);
  const faint = '<p class="faint" style="color: #aaa">Small print</p>';
  const repo = createRepo({
    [CONFIG]: `${SETTINGS}steps: [{ id: lint, run: exit 0 }]`,
    '.lookgate/contracts/new.yml': CONTRACT,
    'site.css': '.wide { background: #eee }',
    'a.html': styled(`<div class="wide" id="first">Plans</div>${faint}`),
    'index.html': styled('<section class="wide">Prices</section>'),
  });
  repo.write({
    'site.css': '.wide { background: #eee; width: 612px }',
    'b.html': styled(`<h1>New</h1>${faint}`),
    'a.js': 'debugger;\n',
  });
  const { whole, shards } = await checkBothWays(repo.dir);
  expect(whole.findings.map(({ status, rule }) => `${status} ${rule}`)).toEqual(
    expect.arrayContaining(['new page-overflow', 'existing low-contrast']),
  );
  expect(shards.flatMap(checkedIn).sort()).toEqual(['/a.html', '/b.html', '/index.html']);
  expect(shards.flatMap(({ contracts = [] }) => contracts)).toHaveLength(1);
  expect(shards[1]?.trace.map(({ step }) => step)).toEqual(['pages']);
}, 240_000);

test('shards crawl the same pages, and tell of a lost one once', async () => {
  const server = `const pages = require('./pages.json');
require('node:http').createServer(({ url }, response) => {
  response.writeHead(pages[url] ? 200 : 404, { 'content-type': 'text/html' });
  response.end(pages[url] ?? 'Not found');
}).listen(process.env.PORT, '127.0.0.1');`;
  const kept = {
    '/': page('<a href="/one">One</a>'),
    '/one': page('<a href="/two">Two</a> <a href="/old">Old</a>'),
  };
  const repo = createRepo({
    [CONFIG]: `${SETTINGS}app: { start: node server.cjs }`,
    'server.cjs': server,
    'pages.json': JSON.stringify({ ...kept, '/two': page('<p>Two</p>'), '/old': page('Old') }),
  });
  repo.write({ 'pages.json': JSON.stringify({ ...kept, '/two': page('<p>Total: NaN</p>') }) });
  const { whole } = await checkBothWays(repo.dir);
  expect(whole.findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['leaked-placeholder', 'page-gone']),
  );
}, 240_000);

test('a sound shard exits with 0, and is no pass until it is merged', async () => {
  const { dir: cwd, write } = createRepo({ 'a.txt': 'a\n' });
  write({ 'a.txt': 'b\n' });
  const folders = [createFolder(), createFolder()];
  for (const [at, out] of folders.entries()) {
    const args = ['check', '--shard', `${at + 1}/2`, '--out', out, '--format', 'json'];
    const { exitCode, stdout } = await lookgate(args, { cwd });
    expect([exitCode, JSON.parse(stdout).verdict]).toEqual([0, 'incomplete']);
  }
  expect((await lookgate(['merge', ...folders], { cwd })).exitCode).toBe(0);
  expect((await lookgate(['merge', ...folders.slice(1)], { cwd })).exitCode).toBe(3);
  expect((await lookgate(['check', '--shard', '3/2'], { cwd })).exitCode).toBe(2);
}, 120_000);

function shardOf(index: number, total: number, fields: Partial<Report> = {}): string {
  const shard = { index, total };
  const coverage = [awaitingShards(shard), ...(fields.coverage ?? [])];
  const text = formatJson(report({ commits, shard, ...fields, coverage }));
  return createFolder({ 'report.json': text });
}

test.each<[string, () => string[]]>([
  ['no report is of shard 2/3', () => [shardOf(1, 3), shardOf(3, 3)]],
  ['several reports are of shard 1/2', () => [shardOf(1, 2), shardOf(1, 2), shardOf(2, 2)]],
  ['different splits', () => [shardOf(1, 2), shardOf(2, 3)]],
  ['no such folder', () => ['absent', shardOf(2, 2)]],
  ['not a shard', () => [shardOf(1, 2), shardOf(2, 1e9)]],
  [
    'its head is',
    () => [shardOf(1, 2), shardOf(2, 2, { commits: { ...commits, head: 'c'.repeat(40) } })],
  ],
  [
    'no shard checked it',
    () => [shardOf(1, 2), shardOf(2, 2, { coverage: [inAnotherShard('page', '/')] })],
  ],
])('a merge is incomplete: %s', async (cause, folders) => {
  const joined = await merge({ folders: folders(), out: createFolder() });
  expect(exitCodeOf(joined)).toBe(3);
  expect(joined.coverage.map(({ reason }) => reason).join()).toContain(cause);
});

test('refuses a step that would judge all pages by one share', async () => {
  const steps = 'steps: [{ id: lint, run: exit 0, if: steps.pages.errors > 0 }]';
  const { dir: cwd } = createRepo({ [CONFIG]: steps });
  await expect(check({ cwd, shard: { index: 1, total: 2 } })).rejects.toThrow('no shard knows');
});
