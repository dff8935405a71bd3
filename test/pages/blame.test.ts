import { expect, test } from 'vitest';
import { checkChange } from '../support/pages.ts';

const HTML = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Shop</title>
<link rel="stylesheet" href="site.css">
<style>
h1 { margin: 0 }
.note { padding: 4px }
</style></head>
<body>
<h1>Shop</h1>
<div class="plans box">Plans</div>
<p class="note">Thrown by hand – in Dorset</p>
<div class="scroller">
<div class="chart box">Sales</div>
</div>
<p id="total">0</p>
<script src="app.js"></script>
<footer>Open daily</footer>
</body></html>
`;
const CSS = `body {
  font: 16px/1.4 Arial, sans-serif;
}
.box { background: #eee }
.wide { width: 700px }
.plans {
  max-width: 100%;
  padding: 2px;
}
.scroller {
  margin: 0;
  overflow-x: auto;
}
.chart { width: 900px }
@media (min-width: 1000px) {
  .note { width: 900px; background: #eee }
}
footer { color: #111 }
`;
const JS = `const basket = { count: 2 };
const total = document.querySelector('#total');
total.title = 'Basket';

total.textContent = basket.count + ' items';
`;
const SITE = { 'index.html': HTML, 'site.css': CSS, 'app.js': JS };
const CONFIG = { '.lookgate/config.yml': 'rules: { visual-change: off }\nviewports: [375]' };
const HARMLESS = [
  ['site.css', '#111', '#222'],
  ['site.css', 'padding: 2px', 'padding: 3px'],
  ['index.html', 'h1 { margin: 0 }', 'h1 { margin: 1px }'],
  ['index.html', 'Open daily', 'Open every day'],
  ['app.js', "'Basket'", "'Your basket'"],
];

/** The new findings of some edits, made among harmless ones. */
async function blame(...edits) {
  const head = { ...SITE };
  for (const [path, from, to] of [...HARMLESS, ...edits]) {
    if (from) expect(head[path]).toContain(from);
    head[path] = from ? head[path].replace(from, to) : to;
  }
  const { findings } = await checkChange({ ...SITE, ...CONFIG }, head);
  return findings.filter(({ status }) => status === 'new');
}

const at = (path, line) => ({ path, line, endLine: line });

test.each([
  [
    'a changed declaration',
    ['site.css', 'max-width: 100%', 'width: 612px'],
    at('site.css', 7),
    'Change width: 612px in .plans; it was max-width: 100%',
    '  max-width: 100%;',
  ],
  [
    'an added declaration',
    ['site.css', 'padding: 3px;', 'padding: 3px;\n  min-width: 612px;\n  color: #111;'],
    at('site.css', 9),
    'Change or remove min-width: 612px in .plans',
    '',
  ],
  [
    'a deleted declaration',
    ['site.css', '  overflow-x: auto;\n', ''],
    at('site.css', 11),
    'Put back overflow-x: auto in .scroller',
    '  margin: 0;\n  overflow-x: auto;',
  ],
  [
    'a media query',
    ['site.css', 'min-width: 1000px', 'min-width: 800px'],
    at('site.css', 15),
    'Change @media (min-width: 800px); it was @media (min-width: 1000px)',
    '@media (min-width: 1000px) {',
  ],
  [
    'a <style> block',
    ['index.html', 'padding: 4px', 'padding: 4px; color: #f4f4f4; background: #fff'],
    at('index.html', 6),
    'Change or remove color: #f4f4f4 in .note',
    '.note { padding: 4px; background: #fff }',
  ],
  [
    'an inline style',
    ['index.html', 'class="plans box"', 'class="plans box" style="color: #111; min-width: 612px"'],
    at('index.html', 10),
    'Change or remove min-width: 612px in the inline style',
    '<div class="plans box" style="color: #111">Plans</div>',
  ],
  [
    'a class',
    ['index.html', 'class="note"', 'class="note box wide"'],
    at('index.html', 11),
    'Change or remove the class wide',
    '<p class="note box">Thrown by hand – in Dorset</p>',
  ],
])('%s is named, with the edit that mends it', async (_, edit, location, advice, replacement) => {
  expect(await blame(edit)).toMatchObject([
    { location, advice, edits: [{ ...location, replacement }] },
  ]);
});

test.each([
  [
    'one of several added lines of markup',
    [
      'index.html',
      '<h1>Shop</h1>',
      '<h1>Shop</h1>\n<p>New</p>\n<p>Hello, {{ name }}</p>\n<p>Sale</p>',
    ],
    at('index.html', 11),
  ],
  ['a line of a script', ['app.js', 'count: 2', 'size: 2'], at('app.js', 1)],
  [
    'the line before a deleted one',
    ['index.html', '<p id="total">0</p>\n', ''],
    at('index.html', 14),
  ],
  [
    'the address of a broken image',
    ['index.html', '<h1>Shop</h1>', '<h1>Shop</h1>\n<p>New</p>\n<img src="mug.png" alt="Mug">'],
    at('index.html', 11),
  ],
])('%s is blamed, with no edit', async (_, edit, location) => {
  expect(await blame(edit)).toMatchObject([{ location, edits: [] }]);
});

test('of two causes that each make the defect, one is blamed and no edit is offered', async () => {
  const findings = await blame(
    ['site.css', 'max-width: 100%', 'width: 612px'],
    ['site.css', 'footer {', 'div.plans { min-width: 612px }\nfooter {'],
  );
  expect(findings).toMatchObject([
    { location: at('site.css', 7), advice: expect.stringContaining('That alone'), edits: [] },
  ]);
});

test('a renamed class is not blamed, though undoing half of the rename ends the defect', async () => {
  const findings = await blame(
    ['site.css', '.chart {', '.graph {'],
    ['index.html', 'chart box', 'graph box'],
    [
      'app.js',
      'const total',
      "document.querySelector('.scroller').style.overflow = 'visible';\nconst total",
    ],
  );
  expect(findings).toMatchObject([{ rule: 'page-overflow', location: at('app.js', 2) }]);
});

test('a defect that no changed line makes still blocks, and has no line', async () => {
  const picture = (width) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"><rect width="100%" height="40"/></svg>`;
  const html = HTML.replace('<footer>', '<img src="banner.svg" alt="">\n<footer>');
  const report = await checkChange(
    { ...SITE, ...CONFIG, 'index.html': html, 'banner.svg': picture(200) },
    { 'banner.svg': picture(700), 'site.css': CSS.replace('#111', '#222') },
  );
  expect(report).toMatchObject({ verdict: 'fail', findings: [{ rule: 'page-overflow' }] });
  expect(report.findings[0].location).toBeUndefined();
});

test('an edit that leaves the defect at other widths is not offered', async () => {
  const findings = await blame(
    ['site.css', 'max-width: 100%', 'width: 612px'],
    ['site.css', 'footer {', '@media (max-width: 340px) { .plans { min-width: 612px } }\nfooter {'],
  );
  expect(findings).toMatchObject([{ location: at('site.css', 7), edits: [] }]);
});

test('a page that hangs with a hunk undone leaves the verdict as it is', async () => {
  const script = (size) => `const step = ${size};
let width = 0;
while (width !== ${size}) width += step;
document.querySelector('.plans').style.minWidth = width + 'px';
`;
  const config = `${CONFIG['.lookgate/config.yml']}\npageTimeout: 5`;
  const report = await checkChange(
    { ...SITE, '.lookgate/config.yml': config, 'app.js': script(200) },
    { 'app.js': script(700) },
  );
  expect(report).toMatchObject({ verdict: 'fail', findings: [{ rule: 'page-overflow' }] });
  expect(report.findings[0].location).toBeUndefined();
  expect(report.coverage).toContainEqual({
    kind: 'page',
    subject: '/index.html',
    state: 'checked',
  });
});

test('on a new page, the line of the faulty element is blamed and not the whole file', async () => {
  const added = HTML.replace('class="note"', 'class="note box wide"');
  expect(await blame(['new.html', '', added])).toMatchObject([{ location: at('new.html', 11) }]);
});
