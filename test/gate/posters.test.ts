import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { openChange } from '../../src/change/change.ts';
import { configSchema } from '../../src/config/schema.ts';
import { judgeReport } from '../../src/gate/judge.ts';
import { mergeReports } from '../../src/gate/merge.ts';
import { findPosters } from '../../src/gate/poster-step/find.ts';
import { reachedPosters } from '../../src/gate/poster-step/reach.ts';
import type { Report } from '../../src/report/schema.ts';
import { createFolder, createRepo, type Files } from '../support/repo.ts';
import { CONFIG, checkPullRequest, createPullRequest, policyChanges } from './pull-request.ts';

const spec = (elements: unknown[], fields: object = { action: 'render_poster' }): string =>
  JSON.stringify({ ...fields, canvas: { width: 600, height: 600 }, elements }, null, 2);
const TITLE = { type: 'title', content: 'Spring tea' };
const TOO_LONG = {
  type: 'text',
  content: 'A very long line of small print. '.repeat(8),
  maxLines: 1,
};
const PHOTO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"><rect width="400" height="400" fill="teal"/></svg>';

const card = (body: string, head = ''): string =>
  `<!doctype html><meta charset="utf-8"><title>Card</title>${head}
<body style="margin: 0; width: 1200px; height: 630px; font: 64px sans-serif">${body}</body>`;

const states = ({ coverage }: Report): string[] =>
  coverage.filter(({ kind }) => kind === 'poster').map((each) => `${each.subject} ${each.state}`);
const errors = ({ findings }: Report): string[] =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map((each) => `${each.status} ${each.rule}`);

async function gate(base: Record<string, string>, head: Files): Promise<Report & { out: string }> {
  const out = createFolder();
  const repo = createPullRequest(base, head);
  return { ...(await checkPullRequest(repo, { only: ['pages', 'posters'], out })), out };
}

describe('which posters a change concerns', () => {
  test('with no config, only what is surely a spec is one', async () => {
    const repo = createPullRequest(
      { 'a.txt': '' },
      {
        'ads/spring.json': spec([TITLE]),
        'ads/slip.json': '{ "action": "render_poster", ',
        'posters/plain.json': spec([TITLE], {}),
        'posters/films.json': '[{ "title": "A film" }]',
        'posters/scene.json': spec([{ type: 'rect' }], {}),
        'posters/card.html': card('Hello'),
        'data/drawing.json': spec([TITLE], {}),
        'data/log.json': '{ "last": { "action": "render_poster" } }',
        'node_modules/tool/example.json': spec([TITLE]),
      },
    );
    const change = await openChange({ cwd: repo.dir, base: 'main' });
    const { posters } = await findPosters(change, configSchema.parse({}));
    await change.close();
    expect(posters.map(({ path }) => path)).toEqual([
      'ads/slip.json',
      'ads/spring.json',
      'posters/plain.json',
    ]);
  });

  const FILES = {
    'a/one.json': spec([{ type: 'image', source: '../img/my tea.png' }], {
      fonts: { own: 'own.woff2' },
    }),
    'a/card.html': card('<img src="/logo.png?v=2">', '<link rel=stylesheet href=../css/card.css>'),
    'a/card.svg': '<svg><image href="my%20leaf.png"/></svg>',
    'css/card.css': '@import "parts/base.css";',
    'css/parts/base.css': 'body { background: url(paper.jpg) }',
  };
  test.each([
    ['img/my tea.png', ['a/one.json']],
    ['a/own.woff2', ['a/one.json']],
    ['.lookgate/posters/brand.yml', ['a/one.json']],
    ['css/parts/paper.jpg', ['a/card.html']],
    ['logo.png', ['a/card.html']],
    ['a/my leaf.png', ['a/card.svg']],
    ['other/paper.jpg', []],
  ])('a change of %s reaches %j', async (path, reached) => {
    const repo = createPullRequest(FILES, { [path]: 'new' });
    const change = await openChange({ cwd: repo.dir, base: 'main' });
    const found = await reachedPosters(change, ['a/one.json', 'a/card.html', 'a/card.svg']);
    await change.close();
    expect([...found]).toEqual(reached);
  });

  test('a picture is reached through links, and a loop of them ends', async () => {
    const showing = (source: string): string => spec([{ type: 'image', source }]);
    const repo = createRepo({
      'a.json': showing('latest.png'),
      'b.json': showing('loop.png'),
      'photos/tea.png': 'old',
    });
    symlinkSync('photos', join(repo.dir, 'assets'));
    symlinkSync('assets/tea.png', join(repo.dir, 'latest.png'));
    symlinkSync('loop.png', join(repo.dir, 'loop.png'));
    repo.commit();
    repo.write({ 'photos/tea.png': 'new' });
    const change = await openChange({ cwd: repo.dir, base: 'main' });
    const found = await reachedPosters(change, ['a.json', 'b.json']);
    await change.close();
    expect([...found]).toEqual(['a.json']);
  });

  test('untouched and removed posters are accounted for, and not drawn', async () => {
    const base = { 'a.json': spec([TOO_LONG]), 'b.json': spec([TITLE]) };
    const report = await gate(base, { 'notes.txt': 'x', 'b.json': null });
    expect(states(report)).toEqual(['a.json skipped', 'b.json skipped']);
    expect(report).toMatchObject({ verdict: 'pass', findings: [] });
    expect(report.posters).toBeUndefined();
  });

  test.each([
    ['[a/*.json, b/*.json]', '[a/*.json]', ['no longer checks the posters b/*.json']],
    ['[a/*.json]', '[a/*.json, "!a/x.json"]', ['no longer checks the posters a/x.json']],
    ['[a/*.json]', '[a/*.json, b/*.svg]', []],
    ['[a/*.json]', '[a/*.json, index.html]', ['takes HTML files in index.html for posters']],
  ])('posters from %s to %s', async (before, after, deeds) => {
    const repo = createPullRequest(
      { [CONFIG]: `posters: ${before}` },
      { [CONFIG]: `posters: ${after}` },
    );
    const messages = policyChanges(await checkPullRequest(repo)).map(({ message }) => message);
    expect(messages).toEqual(deeds.map((deed) => expect.stringContaining(deed)));
  });
});

describe('specs', () => {
  test('a new defect blocks, and an old one does not, renamed and reordered', async () => {
    const report = await gate(
      { [CONFIG]: 'app: off', 'new.json': spec([TITLE]), 'old.json': spec([TITLE, TOO_LONG]) },
      {
        'new.json': spec([TITLE, TOO_LONG], { action: 'render_poster', palette: 'warm_summer' }),
        'old.json': null,
        'moved/old.json': spec([{ type: 'divider' }, TITLE, TOO_LONG]),
      },
    );
    const statuses = (path: string): string[] => {
      const own = report.findings.filter(({ location }) => location?.path === path);
      return own.filter(({ severity }) => severity === 'error').map(({ status }) => status);
    };
    expect(report.verdict).toBe('fail');
    expect(statuses('new.json')).toEqual(['new']);
    expect(statuses('moved/old.json')).toEqual(['existing']);
    const images = (report.posters ?? []).flatMap(({ image, base }) => [image, base?.image]);
    expect(new Set(images).size).toBe(4);
    expect(images.every((image) => image && existsSync(join(report.out, image)))).toBe(true);
  });

  test('an old defect is new when it grows or moves to other words, not when reworded', async () => {
    const free = { type: 'text', content: 'Another long line of small print. '.repeat(7) };
    const grey = (background: string): string =>
      spec([TITLE], { action: 'render_poster', palette: 'mono', background });
    const report = await gate(
      {
        'darker.json': grey('#505050'),
        'moved.json': spec([TOO_LONG, free]),
        'reworded.json': spec([TOO_LONG]),
      },
      {
        'darker.json': grey('#181818'),
        'moved.json': spec([
          { ...TOO_LONG, maxLines: 20 },
          { ...free, maxLines: 1 },
        ]),
        'reworded.json': spec([{ ...TOO_LONG, content: TOO_LONG.content.replace('very', 'vary') }]),
      },
    );
    const found = report.findings.map(({ location, status }) => `${location?.path} ${status}`);
    expect(found.sort()).toEqual(['darker.json new', 'moved.json new', 'reworded.json existing']);
  });

  test('a spec that the change breaks is never green, and says why', async () => {
    const photo = await sharp(Buffer.from(PHOTO)).png().toBuffer();
    const repo = createPullRequest(
      {
        'typo.json': spec([TITLE]),
        'torn.json': spec([TITLE]),
        'photo.json': spec([TITLE, { type: 'image', source: 'tea.png' }]),
        'tea.png': photo as unknown as string,
      },
      { 'typo.json': spec([{ ...TITLE, style: 'bolt' }]), 'torn.json': '{', 'tea.png': null },
    );
    const report = await checkPullRequest(repo, { only: ['posters'] });
    const reasons = report.coverage.filter(({ state }) => state === 'failed');
    expect(report.verdict).toBe('incomplete');
    expect(reasons).toMatchObject([
      { subject: 'photo.json', reason: expect.stringContaining('tea.png does not exist') },
      { subject: 'torn.json' },
      { subject: 'typo.json', reason: expect.stringContaining('bolt') },
    ]);
  });

  test('posters survive merge and judge, and a run without them is incomplete', async () => {
    const repo = createPullRequest({ 'a.json': spec([TITLE]) }, { 'a.json': spec([TITLE, TITLE]) });
    const [posters, rest, out] = [createFolder(), createFolder(), createFolder()];
    await checkPullRequest(repo, { only: ['posters'], out: posters });
    await checkPullRequest(repo, { only: ['review', 'pages', 'steps'], out: rest });
    const judge = (report: Report): Promise<Report> =>
      judgeReport(report, { cwd: repo.dir, policy: 'main', head: 'change' });

    const alone = await mergeReports({ folders: [rest], out, tolerant: true, judge });
    expect(alone.verdict).toBe('incomplete');
    const whole = await mergeReports({ folders: [rest, posters], out, tolerant: true, judge });
    expect(whole.verdict).toBe('pass');
    const { image = '', base } = whole.posters?.[0] ?? {};
    expect(readFileSync(join(out, image))).not.toEqual(readFileSync(join(out, base?.image ?? '')));
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain(
      `data-file="${base?.image}" src="data:`,
    );
  });
});

test('an HTML card is checked at its own size when its stylesheet changes, and not as a page', async () => {
  const html = card(
    '<h1>Spring tea is here</h1><p style="color: #eee">Old</p>',
    '<link rel="stylesheet" href="card.css">',
  );
  const report = await gate(
    { [CONFIG]: 'posters: [cards]', 'cards/og.html': html, 'cards/card.css': 'h1 { margin: 0 }' },
    { 'cards/card.css': 'h1 { margin: 0 0 0 600px; white-space: nowrap }' },
  );
  expect(errors(report)).toEqual(['new clipped', 'existing low-contrast']);
  expect(states(report)).toEqual(['cards/og.html checked']);
  expect(report.coverage.filter(({ kind }) => kind === 'page')).toEqual([]);
  expect(report.posters).toMatchObject([{ canvas: { width: 1200, height: 630 } }]);
});

test('a card that a change adds beside a site, and lists, is a poster at once', async () => {
  const home = '<!doctype html><title>Shop</title><h1>Tea shop</h1>';
  const report = await gate(
    { 'index.html': home },
    { [CONFIG]: 'posters: [og.html]', 'og.html': card('Spring tea') },
  );
  const pages = report.coverage.filter(({ kind }) => kind === 'page');
  expect(states(report)).toEqual(['og.html checked']);
  expect(pages.map(({ subject }) => subject)).toEqual(['/index.html']);
  expect(report.verdict).toBe('pass');
});
