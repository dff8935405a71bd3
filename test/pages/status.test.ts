import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { reportSchema } from '../../src/index.ts';
import { checkChange, page, summary } from '../support/pages.ts';

const config = { '.lookgate/config.yml': 'rules: { visual-change: off }' };
const wide = (width, name = 'plans') =>
  `<div class="${name}" style="width: ${width}px; background: #eef">Plans and prices</div>`;
const changeOf = (before, after) =>
  checkChange({ ...config, 'index.html': page(before) }, { 'index.html': page(after) });

test('a new defect blocks, with its exact widths, selector, advice and picture', async () => {
  const report = await changeOf(wide(200), wide(612));
  expect(report.verdict).toBe('fail');
  expect(report.findings).toMatchObject([
    {
      rule: 'page-overflow',
      advice: 'Change width: 612px in the inline style; it was width: 200px',
      views: [{ route: '/index.html', widths: [[320, 626]], selector: 'div.plans' }],
    },
  ]);
  const picture = await sharp(join(report.out, report.findings[0].views[0].image)).metadata();
  expect(picture).toMatchObject({ format: 'png', width: 1000 });
  const written = JSON.parse(readFileSync(join(report.out, 'report.json'), 'utf8'));
  expect(reportSchema.parse(written).findings).toEqual(report.findings);
});

test.each([
  ['moved down the page', `<h1>News</h1><p>More above</p>${wide(612)}`],
  ['was wrapped', `<section><div>${wide(612)}</div></section>`],
  ['had its class renamed', wide(612, 'pricing')],
  ['was reworded and grew a little', wide(620).replace('Plans and', 'Our')],
])('an old defect that %s does not block', async (_, after) => {
  const report = await changeOf(wide(612), after);
  expect(summary(report)).toEqual(['existing error page-overflow']);
  expect(report.verdict).toBe('pass');
});

test('an old defect that got clearly worse is new', async () => {
  expect(summary(await changeOf(wide(400), wide(700)))).toEqual(['new error page-overflow']);
});

test('a new defect is not hidden by a larger old one', async () => {
  const report = await changeOf(wide(900) + wide(200, 'card'), wide(900) + wide(500, 'card'));
  expect(report.findings.map(({ status, views }) => [status, views[0].selector])).toEqual([
    ['new', 'div.card'],
    ['existing', 'div.plans'],
  ]);
});

test('an old error stays old on another line, and a second place that throws it is new', async () => {
  const crash = '<script>document.querySelector("#none").remove()</script>';
  const moved = await changeOf(`<p>Shop</p>${crash}`, `<p>Shop</p>\n\n\n${crash}`);
  expect(summary(moved)).toEqual(['existing error page-error']);
  const doubled = await changeOf(`<p>Shop</p>${crash}`, `<p>Shop</p>${crash}\n${crash}`);
  expect(summary(doubled)).toEqual(['new error page-error']);
});

test("one page's error is not given to the pages after it", async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
  const site = Object.fromEntries(names.map((name) => [`${name}.html`, page('<p>Shop</p>')]));
  const report = await checkChange(site, { 'a.html': page('<p>Shop</p><script>oops()</script>') });
  expect(report.findings).toMatchObject([
    { rule: 'page-error', location: { path: 'a.html', line: 4 }, views: [{ route: '/a.html' }] },
  ]);
});

test('one cause is one finding, with an id that survives unrelated edits', async () => {
  const withHeader = (body) =>
    page(`<link rel="stylesheet" href="s.css"><header class="top">Shop</header>${body}`);
  const site = { 's.css': '', 'index.html': withHeader('<p>One</p>'), 'b.html': withHeader('') };
  const first = await checkChange(site, { 's.css': '.top { min-width: 500px; background: #eee }' });
  expect(summary(first)).toEqual(['new error page-overflow']);
  expect(first.findings[0].views.map(({ route }) => route)).toEqual(['/b.html', '/index.html']);

  const later = await checkChange(
    { ...site, ...config },
    {
      's.css': '\n\n.top { min-width: 640px; background: #eee }',
      'b.html': withHeader('<p>Two</p>').replace('<body>', '<body><p>Sale</p>'),
    },
  );
  expect(later.findings.map(({ id }) => id)).toEqual([first.findings[0].id]);
});

test('a renamed or copied page keeps its old defects, and a new page answers for its own', async () => {
  const old = page(wide(612));
  const report = await checkChange(
    {
      'index.html': old,
      'about.html': `${old}<!-- about -->`,
      'gone.html': '<!doctype html><h1>Going away for good</h1>',
    },
    {
      'about.html': null,
      'team.html': `${old}<!-- about -->`,
      'gone.html': null,
      'copy.html': page(`${wide(612)}<img src="missing.png" alt="Logo">`),
    },
  );
  expect(summary(report)).toEqual(['new error broken-image', 'existing error page-overflow']);
  expect(report.coverage).toContainEqual(
    expect.objectContaining({ subject: '/gone.html', state: 'skipped' }),
  );
});

test.each([
  ['its gradient grows pale', 'background: linear-gradient(#999, #aaa)'],
  [
    'a veil is laid over it',
    'background: linear-gradient(#222, #333) } .hero::after { content: ""; position: absolute; inset: 0; background: #fff9',
  ],
])('text on a picture is read again when %s', async (_, style) => {
  const hero = (css) =>
    page('<p class="hero">Morning mug</p>', `.hero { position: relative; color: #fff; ${css} }`);
  const report = await checkChange(
    { ...config, 'index.html': hero('background: linear-gradient(#222, #333)') },
    { 'index.html': hero(style) },
  );
  expect(report.findings).toMatchObject([
    { rule: 'low-contrast', status: 'new', views: [{ widths: [[320, 1400]] }] },
  ]);
});

test('an unrelated old defect on a like element excuses nothing', async () => {
  const box = (width, text) => `<div style="width: ${width}px; background: #eef">${text}</div>`;
  const report = await checkChange(
    { ...config, 'index.html': page(`<p>Rating: NaN</p>${box(900, 'Map')}`) },
    { 'new.html': page(`<p>Hello undefined</p>${box(800, 'Checkout')}`) },
  );
  expect(summary(report)).toEqual([
    'new error leaked-placeholder',
    'new error page-overflow',
    'existing error leaked-placeholder',
    'existing error page-overflow',
  ]);
});

test('an old error stays old when its variable is renamed, and another with its message is not old', async () => {
  const script = (code) => `<p>Shop</p><script>${code}</script>`;
  const renamed = await changeOf(
    script('const menu = {}; menu.open()'),
    script('const nav = {}; nav.open()'),
  );
  expect(summary(renamed)).toEqual(['existing error page-error']);
  const other = await changeOf(
    script('document.querySelector("#year").textContent = 1'),
    script('document.querySelector("#price").textContent = 1'),
  );
  expect(summary(other)).toEqual(['new warning page-error']);
});

test('removing a page that is still linked blocks, on the line of the link', async () => {
  const report = await checkChange(
    {
      'index.html': page('<p>Shop</p>\n<a href="menu.html#tea">Menu</a>'),
      'menu.html': page('<p>Tea</p>'),
    },
    { 'menu.html': null },
  );
  expect(report.findings).toMatchObject([
    { rule: 'page-gone', severity: 'error', location: { path: 'index.html', line: 5 } },
  ]);
});

test.each([
  ['a wrong integrity hash', `<script src="a.js" integrity="sha256-${'A'.repeat(43)}="></script>`],
  ['a module that imports a stylesheet', '<script type="module">import "./a.css"</script>'],
])('a script that the browser refuses for %s blocks', async (_, tag) => {
  const report = await checkChange(
    { ...config, 'a.js': '1', 'a.css': 'p {}', 'index.html': page('<p>Shop</p>') },
    { 'index.html': page(`<p>Shop</p>${tag}`) },
  );
  expect(summary(report)).toContain('new error console-error');
});
