import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { Inspection } from '../../src/gate/inspect.ts';
import type { ListedRule } from '../../src/gate/rule-list.ts';
import { MAIN } from '../cli/lookgate.ts';
import { page } from '../support/pages.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { deadOrigin } from '../support/server.ts';
import { connect } from './client.ts';

const HOME = page(
  `<link rel="stylesheet" href="site.css"><h1>Plans</h1><div class="plans">Three plans</div>
<button id="more" onclick="document.title = 'Opened'">More</button>`,
);
const css = (width: string) => `.plans {\n  background: #ddd;\n  ${width}: 612px;\n}\n`;
const CONTRACT = `steps:
  - action: { type: click, selector: '#more' }
    assertions:
      - { type: content, selector: h1, contains: Plans }
`;
const RULE = `id: no-todo
severity: warning
paths: ['**/*.js']
why: Work is left undone.
regex: TODO
examples: { bad: [TODO], good: [TODO later] }
`;

test('check, scan and inspect lead to a defect and see it mended', async () => {
  const repo = createRepo({ 'index.html': HOME, 'site.css': css('max-width') });
  const { call } = await connect(repo.dir);
  repo.write({ 'site.css': css('width') });

  const progress: number[] = [];
  const broken = await call('check', {}, { onprogress: (step) => progress.push(step.progress) });
  expect(broken.data.verdict).toBe('fail');
  expect(broken.data.findings[0]).toMatchObject({
    rule: 'page-overflow',
    blocks: true,
    location: { path: 'site.css', line: 3 },
  });
  expect(broken.text).toMatch(/^Blocked: .*\n- error page-overflow at site\.css:3/);
  const picture = Buffer.from(broken.images[0]?.data ?? '', 'base64');
  expect((await sharp(picture).metadata()).format).toBe('jpeg');
  expect(progress.length).toBeGreaterThan(0);
  expect(progress).toEqual(progress.map((_, index) => index + 1));

  const [narrow, wide, seen] = await Promise.all([
    call('scan', { targets: ['index.html'], widths: [375], pictures: 0 }),
    call('scan', { targets: ['index.html'], widths: [1280] }),
    call<Inspection>('inspect', {
      target: 'index.html',
      actions: [{ type: 'click', selector: '#more' }],
    }),
  ]);
  const verdicts = [narrow, wide].map(
    ({ data }) => JSON.parse(readFileSync(data.report.json, 'utf8')).verdict,
  );
  expect(verdicts).toEqual(['fail', 'pass']);
  expect([narrow.images, narrow.data.leftOut]).toEqual([[], ['1 picture']]);
  expect([seen.data.title, seen.images.length]).toEqual(['Opened', 1]);
  expect(repo.git('status', '--porcelain')).toBe(' M site.css');

  repo.write({ 'site.css': css('max-width').replace('612', '600') });
  expect((await call('check')).data.verdict).toBe('pass');

  const down = await call('scan', { targets: [await deadOrigin()], widths: [375] });
  expect([down.data.verdict, down.data.notChecked.length]).toEqual(['incomplete', 1]);
  expect(down.text).toMatch(/^Incomplete: /);
});

test('verify, compare, poster and measure', async () => {
  const cwd = createFolder({
    'index.html': HOME,
    'site.css': css('max-width'),
    'design.html': HOME.replace('<h1>', '<h1 style="color: #c00">'),
    '.lookgate/contracts/home.yml': CONTRACT,
    'sale.yml': 'canvas: { width: 600, height: 800 }\nelements: [{ type: title, content: Sale }]',
  });
  const { call } = await connect(createFolder());

  const linted = await call('verify', { cwd, lint: true });
  expect(linted.text).toContain('only linted, not run');
  expect(linted.data.report.acceptance).toBeUndefined();
  const verified = await call('verify', { cwd, url: 'index.html' });
  expect(verified.data.summary).toMatch(/^Passed: .* 2 of 2 contract checks passed\.$/);
  expect(readFileSync(verified.data.report.acceptance ?? '', 'utf8')).toContain('2 of 2 checks');

  const compared = await call('compare', { cwd, design: 'design.html', page: 'index.html' });
  expect(compared.data.findings.map(({ rule }) => rule)).toEqual(['design-mismatch']);
  expect(compared.images.length).toBeGreaterThan(1);

  const drawn = await call('poster', { cwd, specs: ['sale.yml'], out: 'kept' });
  const image = join(cwd, 'kept/posters/sale.png');
  expect(drawn.data.posters).toMatchObject([{ status: 'success', image }]);
  expect([existsSync(image), drawn.images.length]).toEqual([true, 1]);

  const requests = [
    { kind: 'contrast', foreground: 'black', background: 'white' },
    { kind: 'text', text: 'Sale', size: 64, maxWidth: 20 },
  ];
  expect((await call('measure', { requests })).data).toMatchObject({
    measurements: [{ ratio: 21 }, { fits: false }],
  });
});

test('each call sees the config as it is, and a mistake does not end the server', async () => {
  const repo = createRepo({ '.lookgate/rules/no-todo.yml': RULE });
  const { call, tools } = await connect(repo.dir);
  const names = ['check', 'scan', 'verify', 'compare', 'poster', 'measure', 'rules', 'inspect'];
  expect(tools.filter((tool) => tool.outputSchema).map(({ name }) => name)).toEqual(names);
  const readers = tools.filter(({ annotations }) => annotations?.readOnlyHint);
  expect(readers.map(({ name }) => name)).toEqual(['measure', 'rules']);

  repo.write({ '.lookgate/contracts/home.yml': CONTRACT });
  for (const [name, input, remedy] of [
    ['scan', { targets: ['gone.html'] }, 'gone.html does not exist. Give an HTML file'],
    ['scan', { targets: ['a.html'], width: 375 }, 'width'],
    ['verify', {}, '--url is the argument `url`'],
    ['inspect', { target: 'a.html', actions: [{ type: 'press' }] }, 'actions[0].key'],
    ['rules', { paths: ['.lookgate'] }, 'is a folder. Name files'],
    ['rules', { cwd: 'nowhere' }, "Give the project's folder"],
  ] as const) {
    expect(await call(name, input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(remedy),
    });
  }

  const severityFor = async (path: string) => {
    const { data } = await call<{ rules: ListedRule[] }>('rules', { paths: [path] });
    return data.rules.find(({ id }) => id === 'no-todo')?.severity;
  };
  expect([await severityFor('a.js'), await severityFor('a.css')]).toEqual(['warning', undefined]);
  repo.write({ '.lookgate/config.yml': 'failOn: never' });
  expect((await call('rules')).text).toContain('config.yml');
  repo.write({ '.lookgate/config.yml': 'rules: { no-todo: error }' });
  expect(await severityFor('a.js')).toBe('error');
  expect((await call('rules', { paths: ['a.js'], test: true })).data).toMatchObject({
    tested: { failures: [{ id: 'no-todo', example: 'TODO later' }] },
  });
});

test('the server ends by itself with its input, browser and all', async () => {
  const cwd = createFolder({ 'index.html': HOME });
  const server = execa(process.execPath, [MAIN, 'mcp'], { cwd });
  const params = { name: 'inspect', arguments: { target: 'index.html' } };
  server.stdin.write(
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`,
  );
  await new Promise((resolve) => server.stdout.once('data', resolve));
  const children = await execa('pgrep', ['-P', String(server.pid)], { lines: true });
  expect(children.stdout.length).toBeGreaterThan(0);

  server.stdin.end();
  expect((await server).exitCode).toBe(0);
  const isRunning = async (pid: string) =>
    /^[^Z]/.test((await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })).stdout);
  for (const pid of children.stdout)
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
});
