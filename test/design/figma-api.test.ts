import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterEach, expect, test, vi } from 'vitest';
import which from 'which';
import { ensureBrowser } from '../../src/browser/install.ts';
import { compare } from '../../src/index.ts';
import { LIMITS, MEGABYTE } from '../../src/report/limits.ts';
import { createFolder } from '../support/repo.ts';
import { startServer } from '../support/server.ts';
import { cardPage, messages } from './card.ts';
import { imagesAnswer, nodesAnswer, screen } from './figma-nodes.ts';

const LINK = 'https://www.figma.com/design/KEY/Shop?node-id=1-2';
const TOKEN = 'token-for-the-test';

afterEach(() => vi.unstubAllEnvs());

/** Returns each request as its path and token. */
async function fakeFigma(status = 200, headers = {}, nodes: unknown = nodesAnswer(screen())) {
  const requests: string[] = [];
  const create = { width: 600, height: 500, channels: 3, background: '#123456' } as const;
  const png = await sharp({ create }).png().toBuffer();
  const origin = await startServer((request, response) => {
    requests.push(`${request.url} ${request.headers['x-figma-token']}`);
    if (request.url === '/render.png') return response.end(png);
    const isImages = request.url?.startsWith('/v1/images/');
    const body = isImages ? imagesAnswer('1:2', `${origin}/render.png`) : nodes;
    return response.writeHead(status, headers).end(JSON.stringify(body));
  });
  vi.stubEnv('FIGMA_API_URL', origin);
  vi.stubEnv('FIGMA_TOKEN', TOKEN);
  return requests;
}

const run = (design = LINK) =>
  compare({ cwd: createFolder({ 'index.html': cardPage() }), design, page: 'index.html' });

test('a link is compared at the width of its frame, and its saved JSON gives the same', async () => {
  const requests = await fakeFigma();
  const cwd = createFolder({ 'index.html': cardPage('.card { gap: 14px }') });
  const report = await compare({ cwd, design: LINK, page: 'index.html', save: 'design/home.json' });

  expect(messages(report)).toEqual([expect.stringMatching(/14 px.*16 px/)]);
  expect(report.findings[0]?.views[0]?.widths).toEqual([[600, 600]]);
  expect(requests).toEqual([
    `/v1/files/KEY/nodes?ids=1%3A2 ${TOKEN}`,
    `/v1/images/KEY?ids=1%3A2&format=png&scale=1&use_absolute_bounds=true ${TOKEN}`,
    '/render.png undefined',
  ]);
  const picture = join(cwd, '.lookgate/out', report.coverage[0]?.pictures?.[0]?.image ?? '');
  expect((await sharp(picture).raw().toBuffer()).toString('hex', 0, 3)).toBe('123456');
  const saved = readFileSync(join(cwd, 'design/home.json'), 'utf8');
  expect(saved + JSON.stringify(report)).not.toMatch(new RegExp(`${TOKEN}|signature`));

  vi.stubEnv('FIGMA_TOKEN', '');
  const again = await compare({ cwd, design: 'design/home.json', page: 'index.html' });
  expect(messages(again)).toEqual(messages(report));
});

test('a page that is true to a layer has no finding', async () => {
  const cwd = createFolder({ 'index.html': cardPage(), 'home.json': JSON.stringify(screen()) });
  const parts = { selector: '.card', designSelector: 'Card' };
  const report = await compare({ cwd, design: 'home.json', page: 'index.html', ...parts });
  expect([report.verdict, messages(report)]).toEqual(['pass', []]);
});

test.each([
  ['', []],
  ['.card { gap: 14px }', [expect.stringMatching(/14 px.*16 px/)]],
])('a frame without auto layout is compared by its positions: "%s"', async (css, expected) => {
  const drawn = JSON.stringify(screen(), (key, value) =>
    /^(layout|padding|itemSpacing)/.test(key) ? undefined : value,
  );
  const cwd = createFolder({ 'index.html': cardPage(css), 'home.json': drawn });
  expect(messages(await compare({ cwd, design: 'home.json', page: 'index.html' }))).toEqual(
    expected,
  );
});

test.each([
  [403, /refused the token \(403\).*file_content:read/],
  [404, /no file KEY \(404\)/],
])('status %i is a mistake of usage', async (status, message) => {
  await fakeFigma(status);
  await expect(run()).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(message),
  });
});

test('the rate limit makes the run incomplete', async () => {
  await fakeFigma(429, { 'Retry-After': '90' });
  const { verdict, coverage } = await run();
  expect([verdict, coverage[0]?.reason]).toEqual([
    'incomplete',
    expect.stringMatching(/in 90 s.*--save/),
  ]);
});

test('neither git nor the browser inherits the token', async () => {
  await fakeFigma();
  const bin = createFolder({});
  const programs = { git: await which('git'), browser: await ensureBrowser() };
  for (const [name, real] of Object.entries(programs)) {
    const script = `#!/bin/sh\nenv >> "${bin}/${name}.env"\nexec "${real}" "$@"\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  vi.stubEnv('LOOKGATE_BROWSER', join(bin, 'browser'));
  expect((await run()).verdict).toBe('pass');
  for (const name of Object.keys(programs)) {
    expect(readFileSync(join(bin, `${name}.env`), 'utf8').includes(TOKEN), name).toBe(false);
  }
});

test('the token follows no redirect', async () => {
  const requests = await fakeFigma(302, { Location: '/elsewhere' });
  expect((await run()).verdict).toBe('incomplete');
  expect(requests).toHaveLength(1);
});

test('a missing node or token is named', async () => {
  await fakeFigma(200, {}, { nodes: { '1:2': null } });
  await expect(run()).rejects.toThrow('has no node 1:2');
  await expect(run('https://www.figma.com/design/KEY/Shop')).rejects.toThrow('names no node');
  vi.stubEnv('FIGMA_TOKEN', 'two\nlines');
  await expect(run()).rejects.toThrow(/^FIGMA_TOKEN is not a token. Copy it from Figma again.$/);
  vi.stubEnv('FIGMA_TOKEN', '');
  await expect(run()).rejects.toThrow('FIGMA_TOKEN is not set');
});

test('an answer past the limit is not read to its end', async () => {
  await fakeFigma(200, {}, ' '.repeat(LIMITS.responseMegabytes * MEGABYTE));
  const { verdict, coverage } = await run();
  expect(verdict).toBe('incomplete');
  expect(coverage[0]?.reason).toMatch(/over the limit of 100 MB\. Link to a smaller frame/);
});
