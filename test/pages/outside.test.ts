import { expect, test } from 'vitest';
import { checkChange, page, summary } from '../support/pages.ts';
import { deadOrigin, startServer } from '../support/server.ts';

const quiet = 'rules: { visual-change: off }\n';
const adding = (body, css = '', config = '') =>
  checkChange(
    { 'index.html': page('<p>Shop</p>'), '.lookgate/config.yml': quiet + config },
    { 'index.html': page(`<p>Shop</p>${body}`, css) },
  );

test('an outside file is fetched once, so the two sides cannot differ by it', async () => {
  let requests = 0;
  const cdn = await startServer((_, response) =>
    response.end(`document.write('Visit ${++requests}')`),
  );
  const site = { 'index.html': page(`<script src="${cdn}/counter.js"></script>`) };
  expect(summary(await checkChange(site, { 'a.txt': '' }))).toEqual([]);
  expect(requests).toBe(1);
});

test('an error wholly from another origin is a warning, and one that our call causes is not', async () => {
  const cdn = await startServer((_, response) =>
    response.end('function widget() { throw new Error("misused") } throw new Error("flake")'),
  );
  const { findings } = await adding(`<script src="${cdn}/w.js"></script><script>widget()</script>`);
  expect(
    findings.map(({ severity, message }) => [severity, /misused|flake/.exec(message)[0]]),
  ).toEqual([
    ['error', 'misused'],
    ['warning', 'flake'],
  ]);
});

test('an unreachable host is a note, and what follows from it does not block', async () => {
  const dead = await deadOrigin();
  const report = await adding(
    `<img src="${dead}/a.png" alt="Ad"><script src="${dead}/jquery.js"></script><script>$('p')</script>`,
  );
  expect(summary(report)).toEqual(['new warning page-error']);
  expect(report.coverage.find(({ kind }) => kind === 'page').reason).toContain('unreachable');
});

test('text that a missing outside font may explain is a warning, and a gross misfit is not', async () => {
  const dead = await deadOrigin();
  const css = (width) => `@font-face { font-family: Brand; src: url(${dead}/brand.woff2) }
    .tag { font-family: Brand, monospace; width: ${width}px; white-space: nowrap; background: #eee }`;
  const tag = '<div class="tag">Free delivery today</div>';
  expect(summary(await adding(tag, css(172)))).toEqual(['new warning text-overflow']);
  expect(summary(await adding(tag, css(80)))).toEqual(['new error text-overflow']);
});

test('network.block keeps a request from being made', async () => {
  let requests = 0;
  const cdn = await startServer((_, response) => response.end(`${requests++}`));
  const report = await adding(
    `<script src="${cdn}/ads/a.js"></script>`,
    '',
    'network: { block: ["*/ads/*"] }',
  );
  expect([requests, report.verdict]).toEqual([0, 'pass']);
});

test('ignoreConsole and allow silence what they name and no more', async () => {
  const report = await adding(
    `<script>console.error('Retry 12 failed'); console.error('known [noise]'); console.error('real')</script>
     <div class="map"><p>Total: NaN</p></div><p class="sum">Sum: NaN</p>`,
    '',
    `ignoreConsole: ['/retry \\d+/i', 'known [noise]']
allow: [{ rule: leaked-placeholder, route: /, selector: .map, reason: a demo }]`,
  );
  expect(summary(report)).toEqual(['new error console-error', 'new error leaked-placeholder']);
  expect(report.findings[1].views).toMatchObject([{ selector: 'p.sum' }]);
});

test('an unreachable script does not excuse a crash that it cannot explain', async () => {
  const dead = await deadOrigin();
  const report = await adding(
    `<script src="${dead}/widget.js"></script><script>null.open()</script>`,
  );
  expect(summary(report)).toEqual(['new error page-error']);
});

test('layout without its unreachable CSS framework, and a handled outside failure, only warn', async () => {
  const dead = await deadOrigin();
  const start = `<link rel="stylesheet" href="${dead}/bootstrap.min.css"><p>Shop</p>`;
  const added = `<canvas class="img-fluid" width="900"></canvas>
    <script>fetch('${dead}/weather').catch(() => console.error('No weather today'))</script>`;
  const report = await checkChange(
    { 'index.html': page(start), '.lookgate/config.yml': quiet },
    { 'index.html': page(start + added) },
  );
  expect(summary(report)).toEqual(['new warning console-error', 'new warning page-overflow']);
});
