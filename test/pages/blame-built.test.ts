import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { check } from '../../src/index.ts';
import { createRepo } from '../support/repo.ts';

const APP = {
  '.lookgate/config.yml': 'app: { dir: dist }\nrules: { visual-change: off }\nviewports: [375]',
  'dist/index.html':
    '<!doctype html><title>Shop</title><link rel="stylesheet" href="main.css"><body><script src="main.js"></script>',
  'src/main.js': `import './site.css';
import styles from './plans.module.css';
import { total } from './basket.js';
import { css } from './css.js';
document.body.innerHTML = [
  '<h1 class="title box">Shop</h1>',
  '<p class="note box" style="margin: 0">Thrown by hand</p>',
  \`<div class="\${styles.plans}"><div class="\${styles.table}">Plans</div></div>\`,
  '<footer id="hours">Open daily</footer>',
].join('');
document.title = total({ items: [] });
const hours = document.getElementById('hours');
hours.classList.add(css({ paddingTop: '4px', maxWidth: '100%' }));
mount(() => {});
function mount(hook) {
  try { hook(); } catch (error) { console.error(error); }
}
`,
  'src/css.js': `export function css(styles) {
  const text = Object.entries(styles).map(([name, value]) => name.replace(/[A-Z]/g, '-$&') + ':' + value);
  const name = 'css-' + text.join().length;
  const { sheet } = document.head.appendChild(document.createElement('style'));
  sheet.insertRule('.' + name + '{' + text.join(';') + '}');
  return name;
}
`,
  'src/basket.js': `export function total(basket) {
  return basket.items.length;
}
`,
  'src/site.css': `body { font: 16px/1.4 Arial, sans-serif }
.box { background: #eee }
.w-700 { width: 700px }
.note {
  color: #111111;
  @media (min-width: 1000px) {
    width: 900px;
  }
}
footer { color: #111 }
`,
  'src/plans.module.css': `.plans {
  margin: 0;
  overflow-x: auto;
}
.table {
  width: 900px;
  background: #eee;
}
`,
};
const HARMLESS = [
  ['src/site.css', 'footer { color: #111 }', 'footer { color: #222 }'],
  ['src/main.js', 'Open daily', 'Open every day'],
  ['src/main.js', 'title box', 'title box large'],
];

/** The new findings of an edit of the sources, with both sides served from a minified build. */
async function blame(edit, sourcemap) {
  const repo = createRepo(APP);
  const build = () =>
    buildSync({
      entryPoints: [join(repo.dir, 'src/main.js')],
      outdir: join(repo.dir, 'dist'),
      bundle: true,
      minify: true,
      target: 'chrome100',
      sourcemap,
    });
  build();
  repo.commit();
  const head = { ...APP };
  for (const [path, from, to] of [...HARMLESS, edit]) {
    expect(head[path]).toContain(from);
    head[path] = head[path].replace(from, to);
  }
  repo.write(head);
  build();
  const { findings } = await check({ cwd: repo.dir, only: ['pages'] });
  return findings.filter(({ status }) => status === 'new');
}

test.each([
  ['a declaration, by its map', ['src/site.css', 'color: #111111', 'min-width: 38.5rem'], 5, true],
  ['a minified colour', ['src/site.css', '#111111', 'rgb(255, 255, 255)'], 5, false],
  ['a nested media query', ['src/site.css', '1000px', '800px'], 6, false],
  ['a deletion in a CSS module', ['src/plans.module.css', '  overflow-x: auto;\n', ''], 2, false],
  ['a utility class', ['src/main.js', 'note box', 'note box w-700'], 7, false],
  ['an inline style', ['src/main.js', 'margin: 0', 'margin: 0; min-width: 612px'], 7, false],
  ['a text', ['src/main.js', 'Thrown by hand', 'Thrown by {{ potter }}'], 7, false],
  ['an error, by a hidden map', ['src/basket.js', '.items', '.lines'], 2, 'external'],
  ['a bad argument of an old function', ['src/main.js', '{ items: [] }', '{}'], 11, 'external'],
  [
    'an error that a framework catches and logs',
    ['src/main.js', 'mount(() => {})', 'mount(() => hours.nextSibling.remove())'],
    14,
    false,
  ],
  [
    'an assignment to nothing',
    ['src/main.js', 'mount(() => {})', 'hours.nextSibling.hidden = true'],
    14,
    false,
  ],
  ['an error, with no map', ['src/basket.js', '.items', '.lines'], 2, false],
  ['a misspelt name', ['src/basket.js', 'basket.items', 'baskett.items'], 2, false],
  ['a misspelt id that fails later', ['src/main.js', "('hours')", "('times')"], 12, false],
  [
    'a style that a script inserts',
    ['src/main.js', "maxWidth: '100%'", "width: '612px'"],
    13,
    false,
  ],
  [
    'a new element',
    ['src/main.js', 'Plans</div></div>', 'Plans</div></div><iframe width="700"></iframe>'],
    8,
    false,
  ],
])('%s is traced from the build to its source line', async (_, edit, line, sourcemap) => {
  expect(await blame(edit, sourcemap)).toMatchObject([
    { location: { path: edit[0], line, endLine: line }, edits: [] },
  ]);
});

test('an old statement that fails on new data is not taken for a changed line like it', async () => {
  const edit = ['src/main.js', '{ items: [] }', '{}) + String(history.items?.length'];
  const [finding] = await blame(edit, false);
  expect(finding.rule).toBe('page-error');
  expect(finding.location.path).toBe('dist/main.js');
});
