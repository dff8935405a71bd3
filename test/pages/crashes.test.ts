import { expect, test } from 'vitest';
import { checkChange, page, summary } from '../support/pages.ts';

const CONFIG = 'rules: { visual-change: off }\nviewports: [375]\n';
const APP = `try {
  document.querySelector('#root').textContent = basket.items.length + ' items';
} catch (error) {
  console.error(error);
  throw error;
}
`;
const SITE = {
  '.lookgate/config.yml': CONFIG,
  'index.html': page(`<div id="root"></div>
<link rel="stylesheet" href="site.css">
<script>const basket = { items: [] };</script>
<script src="app.js"></script>`),
  'site.css': '#root { color: #111 }\n',
  'app.js': APP,
};
const CRASH = { 'app.js': APP.replace('.items', '.lines') };

test('a crash that is also logged and leaves the page blank blocks once', async () => {
  expect(summary(await checkChange(SITE, CRASH)).sort()).toEqual([
    'new error page-error',
    'new warning blank-page',
    'new warning console-error',
  ]);
});

test('a blank page blocks by itself where crashes do not', async () => {
  const rules = 'rules: { visual-change: off, page-error: warning, console-error: off }';
  const report = await checkChange({ ...SITE, '.lookgate/config.yml': rules }, CRASH);
  expect(summary(report)).toContain('new error blank-page');
});

test('a blank page and a logged error with causes of their own block beside a crash', async () => {
  const report = await checkChange(SITE, {
    'site.css': '#root { display: none }\n',
    'app.js': `${APP}console.error('No stock');\nbasket.save();\n`,
  });
  expect(summary(report).sort()).toEqual([
    'new error blank-page',
    'new error console-error',
    'new error page-error',
  ]);
});

const SERVER = `const { readFileSync } = require('node:fs');
require('node:http').createServer((request, response) => {
  const content = readFileSync('templates/home.tpl', 'utf8').replaceAll('{{ count }}', '2');
  response.setHeader('content-type', 'text/html');
  response.end('<!doctype html>\\n<title>Shop</title>\\n\\n\\n<body>\\n' + content);
}).listen(process.env.PORT, '127.0.0.1');
`;
const TEMPLATE = `<h1>Shop</h1>
<p id="total">{{ count }} items</p>
<footer>Open daily</footer>
`;

test.each([
  ['a throw', "<script>throw new Error('No stock')</script>", 3],
  ['a short name', '<script>\n  $(function () {});\n</script>', 4],
  ['a syntax error', '<script>\n  const counts = [{{ count }};\n</script>', 4],
])("%s in a script of a server's template gets its line", async (_, script, line) => {
  const { findings } = await checkChange(
    {
      '.lookgate/config.yml': `${CONFIG}app: { start: node server.js }\npages: [/]`,
      'server.js': SERVER,
      'templates/home.tpl': TEMPLATE,
    },
    { 'templates/home.tpl': TEMPLATE.replace('<footer>Open daily', `${script}\n<footer>Open`) },
  );
  expect(findings).toMatchObject([
    { rule: 'page-error', location: { path: 'templates/home.tpl', line, endLine: line } },
  ]);
});
