import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Colour } from '../../src/browser/content.ts';
import { over } from '../../src/checks/shared/backdrop.ts';
import { check } from '../../src/index.ts';
import { declarationsOn, rewrite, underQuery } from '../../src/pages/repair/built-syntax.ts';
import {
  contrastOf,
  nearestWritten,
  readColour,
  sharesHue,
} from '../../src/pages/repair/contrast-colour.ts';
import { layoutSwaps } from '../../src/pages/repair/utilities-layout.ts';
import { swapped } from '../../src/pages/repair/utilities-lists.ts';
import { BOOTSTRAP, TAILWIND } from '../../src/pages/repair/utilities-names.ts';
import { applySplices } from '../../src/probe/blame/difference.ts';
import type { Report } from '../../src/report/schema.ts';
import { createRepo } from '../support/repo.ts';

const WHITE = { r: 1, g: 1, b: 1, alpha: 1 };
const readsOnWhite = (ink: Colour): boolean => contrastOf(over(ink, WHITE), WHITE) >= 4.5;

test.each([
  ['#ccc', '#767676'],
  ['#CCCCCC', '#767676'],
  ['silver', '#767676'],
  ['rgb(204,204,204)', 'rgb(118,118,118)'],
  ['204, 204, 204', '118, 118, 118'],
  ['hsl(0 0% 80%)', 'hsl(0 0% 46%)'],
  ['0 0% 80%', '0 0% 46%'],
  ['rgba(0, 0, 0, .2)', 'rgba(0, 0, 0, .55)'],
  ['var(--ink)', undefined],
  ['600', undefined],
])('the nearest colour to %s is written as that is', (written, expected) => {
  expect(nearestWritten(written, readsOnWhite)).toBe(expected);
});

test('white may become a cool grey, but not a dark teal', () => {
  expect(sharesHue(WHITE, readColour('#5a5c69') as Colour)).toBe(true);
  expect(sharesHue(WHITE, readColour('#113b42') as Colour)).toBe(false);
});

test('the nearest colour passes, only just, and keeps its hue', () => {
  const pale = fc.tuple(fc.nat(359), fc.integer({ min: 60, max: 100 }));
  const holds = fc.property(pale, ([hue, saturation]) => {
    const written = `hsl(${hue}, ${saturation}%, 75%)`;
    const nearest = readColour(nearestWritten(written, readsOnWhite) ?? '') as Colour;
    expect(contrastOf(nearest, WHITE)).toBeGreaterThanOrEqual(4.5);
    expect(contrastOf(nearest, WHITE)).toBeLessThan(4.9);
    expect(sharesHue(nearest, readColour(written) as Colour)).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
});

test.each([
  [TAILWIND, 'p-2 w-[612px] border', 'p-2 max-w-[612px] border'],
  [TAILWIND, 'p-2\n  md:h-12', 'p-2\n  md:min-h-12'],
  [TAILWIND, 'grid grid-cols-3 ', 'grid grid-cols-1 md:grid-cols-3 '],
  [TAILWIND, 'p-2 whitespace-nowrap', 'p-2 md:whitespace-nowrap'],
  [BOOTSTRAP, 'd-flex flex-nowrap', 'd-flex flex-wrap flex-md-nowrap'],
])('exchanges a class, case %#', (framework, written, expected) => {
  const [swap] = layoutSwaps(written.split(/\s+/)[1] ?? '', framework, 660);
  expect(swap && swapped(written, swap)).toBe(expected);
});

test.each([
  ['a.scss', '  width: $wide; // ours', '  max-width: 612px;\n  width: 100%; // ours'],
  ['a.sass', '  width: 612px', '  max-width: 612px\n  width: 100%'],
  [
    'a.jsx',
    '<p style={{ width: 612, top: 0 }}>',
    "<p style={{ maxWidth: 612, width: '100%', top: 0 }}>",
  ],
  ['a.vue', `<p :style="{ width: '612px' }">`, `<p :style="{ maxWidth: '612px', width: '100%' }">`],
  ['a.svelte', '<p style="width: 612px">', '<p style="max-width: 612px; width: 100%">'],
  ['a.tsx', 'styled.p`width: 612px;`', 'styled.p`max-width: 612px; width: 100%;`'],
])('writes declarations as %s does', (path, text, expected) => {
  const at = declarationsOn({ path, text }, 1).find(({ property }) => property === 'width');
  const set = { 'max-width': '612px', width: '100%' };
  expect(at && applySplices(text, [rewrite(text, at, set, false)])).toBe(expected);
});

test('repeats a nested rule under a query', () => {
  const text = '.a {\n\t&__b {\n\t\tgap: 0;\n\t}\n}';
  const [at] = declarationsOn({ path: 'a.scss', text }, 3);
  const splice = at && underQuery(text, at, { 'flex-wrap': 'wrap' }, { to: 767 });
  expect(splice?.text).toBe(
    '\n\n\t@media (max-width: 767px) {\n\t\t&__b {\n\t\t\tflex-wrap: wrap;\n\t\t}\n\t}',
  );
});

const CONFIG = 'rules: { visual-change: off }\nviewports: [375]';
const HEAD = '<!doctype html><title>Shop</title><link rel="stylesheet" href="main.css"><body>';

function edited(files: Record<string, string>, edits: string[][]): Record<string, string> {
  const head = { ...files };
  for (const [path = '', from = '', to = ''] of edits) {
    expect(head[path]).toContain(from);
    head[path] = head[path]?.replace(from, to) ?? '';
  }
  return head;
}

const bestOf = ({ findings }: Report): (string | undefined)[] =>
  findings.map(({ proposals }) => proposals?.[0]?.edits[0]?.replacement.trim()).sort();

test('repairs contrast with what the project has, whatever the change touched', async () => {
  const site = {
    '.lookgate/config.yml': `app: { dir: . }\n${CONFIG}`,
    'index.html': `${HEAD}
<p class="note">Thrown by hand</p>
<p class="tag">New this week</p>
<p class="fine">Prices include tax</p>
<p class="hint">Open daily</p>
<div class="hero"><h1>Pots</h1></div>
<p class="d-flex text-gray-900"><b>Free</b></p>`,
    'main.css': `:root { --slate: #667085; --hint: #333333 }
body { font: 16px Arial; color: #111 }
.note { color: #222 }
.tag { color: #fff; background: #14532d }
.fine { opacity: 1 }
.hint { color: var(--hint) }
.hero { background: #fff }
.d-flex { display: flex } .flex-wrap { flex-wrap: wrap }
.text-gray-300 { color: #d1d3e2 } .text-gray-700 { color: #6e707e } .text-gray-900 { color: #3a3b45 }`,
  };
  const repo = createRepo(site);
  repo.write(
    edited(site, [
      ['main.css', 'color: #222', 'color: #aab4c4'],
      ['main.css', '#14532d', 'rgb(34, 177, 94)'],
      ['main.css', 'opacity: 1', 'opacity: .3'],
      ['main.css', '#333333', '#E9A8A8'],
      ['main.css', 'background: #fff', 'background: #101828'],
      ['index.html', 'gray-900', 'gray-300'],
    ]),
  );
  expect(bestOf(await check({ cwd: repo.dir, only: ['pages'], repair: true }))).toEqual([
    '.fine { opacity: .6 }',
    '.hero { background: #101828; color: #d1d3e2 }',
    '.note { color: var(--slate) }',
    '.tag { color: #fff; background: rgb(0, 136, 67) }',
    ':root { --slate: #667085; --hint: #A16667 }',
    '<p class="d-flex text-gray-700"><b>Free</b></p>',
  ]);
});

test('writes into the sources of a build, with classes that it has yet to emit', async () => {
  const app = {
    '.lookgate/config.yml': `app: { dir: dist, build: node build.cjs }\n${CONFIG}`,
    '.gitignore': 'dist',
    'build.cjs': `const fs = require('node:fs');
require(${JSON.stringify(createRequire(import.meta.url).resolve('esbuild'))})
  .buildSync({ entryPoints: ['src/main.js'], outdir: 'dist', bundle: true, minify: true });
fs.writeFileSync('dist/index.html', '${HEAD}<script src="main.js"></script>');`,
    'src/main.js': `import './utilities.css';
import styles from './plans.module.css';
document.body.innerHTML = [
  '<p class="p-2 text-gray-900">Thrown by hand</p>',
  '<p class="h-auto overflow-hidden w-40">Each pot is fired twice, and glazed in between</p>',
  \`<div class="\${styles.plans}">Plans</div>\`,
].join('');`,
    'src/utilities.css': `body { font: 16px/1.5 Arial; --tw-ring-inset: inset }
.p-2 { padding: .5rem } .h-auto { height: auto } .h-8 { height: 2rem } .w-40 { width: 10rem }
.overflow-hidden { overflow: hidden }
.text-gray-300 { color: #d1d5db } .text-gray-900 { color: #111827 }`,
    'src/plans.module.css': '.plans {\n  margin: 0;\n  background: #eee;\n}\n',
  };
  const repo = createRepo(app);
  repo.write(
    edited(app, [
      ['src/main.js', 'gray-900', 'gray-300'],
      ['src/main.js', 'h-auto', 'h-8'],
      ['src/plans.module.css', 'margin: 0', 'width: 38.50rem'],
    ]),
  );
  expect(bestOf(await check({ cwd: repo.dir, only: ['pages'], repair: true }))).toEqual([
    `'<p class="min-h-8 overflow-hidden w-40">Each pot is fired twice, and glazed in between</p>',`,
    `'<p class="p-2 text-gray-500">Thrown by hand</p>',`,
    'max-width: 38.50rem;',
  ]);
});
