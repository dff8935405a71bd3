import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkChange, page, summary } from '../support/pages.ts';
import { startServer } from '../support/server.ts';

const CSS = `header { position: relative; z-index: 2; height: 48px }
main { position: relative; background: white }
.panel { display: none; position: absolute; top: 48px; left: 0; width: 200px; background: white }
.panel a { display: block; padding: 8px }
.panel.open { display: block }
`;
const SCRIPT = `function toggle(button) {
  button.nextElementSibling.classList.toggle('open');
}
for (const button of document.querySelectorAll('header button')) {
  button.addEventListener('click', () => toggle(button));
}
`;

function shop(attributes = 'aria-expanded="false"', item = 'Orders'): string {
  return page(`<link rel="stylesheet" href="site.css">
    <header><button ${attributes}>Account</button>
    <div class="panel"><a href="/">Profile</a><a href="/">${item}</a></div></header>
    <main><h1>Welcome to the shop</h1><a href="/">Offers</a><p>All that we sell is here.</p></main>
    <script src="site.js"></script>`);
}

const SITE = { 'index.html': shop(), 'site.css': CSS, 'site.js': SCRIPT };
const PLAIN = { ...SITE, 'index.html': shop('') };
const explored = ({ coverage }: Awaited<ReturnType<typeof checkChange>>): boolean =>
  coverage.some(({ subject }) => subject === 'opened states');

test('a menu that is cut off whole blocks once, with its state, picture and line', async () => {
  const base = { ...SITE, 'other.html': shop() };
  const report = await checkChange(
    base,
    { 'site.css': `${CSS}header { overflow: hidden }\n` },
    false,
  );
  expect(summary(report)).toEqual(['new error clipped']);
  const [{ views = [], location } = {}] = report.findings;
  expect(views).toMatchObject([
    {
      state: 'after a click on “Account”',
      widths: [
        [375, 375],
        [1280, 1280],
      ],
    },
  ]);
  expect(existsSync(join(report.out, views[0]?.image ?? 'none'))).toBe(true);
  expect(location).toMatchObject({ path: 'site.css', line: 6 });
});

test.each([
  ['runs off the screen', '.panel.open { left: -120px }', 'page-overflow'],
  ['runs off a phone alone', '.panel.open { width: 600px }', 'page-overflow'],
  ['lies under the page', 'main { z-index: 3 }', 'covered-control'],
])("a plain button's menu that %s blocks", async (_, rule, expected) => {
  const report = await checkChange(PLAIN, { 'site.css': CSS + rule }, false);
  expect(summary(report)).toContain(`new error ${expected}`);
});

test('a click that runs changed code and crashes blocks, on a page that is the same at rest', async () => {
  const crashing = SCRIPT.replace('nextElementSibling', 'nextElement');
  const report = await checkChange(PLAIN, { 'site.js': crashing }, false);
  expect(summary(report)).toEqual(['new error page-error']);
  expect(report.findings[0]?.location).toMatchObject({ path: 'site.js', line: 2 });
});

test('a sound menu and a new dialog may lie over the page and its controls', async () => {
  const dialog = `<button onclick="sheet.hidden = false">Help</button>
    <div id="sheet" hidden style="position: fixed; inset: 0; z-index: 5">
    <p style="margin: 40px 10px; padding: 60px; background: white">Ask us anything</p></div></main>`;
  const changed = shop('', 'Your orders').replace('</main>', dialog);
  const report = await checkChange(PLAIN, { 'index.html': changed }, false);
  expect(summary(report).filter((line) => !line.includes('visual-change'))).toEqual([]);
  expect(explored(report)).toBe(true);
});

test('a menu is opened on a page that has a variable named CSS', async () => {
  const base = { ...SITE, 'site.js': `const CSS = 'p { color: red }';\n${SCRIPT}` };
  const report = await checkChange(base, { 'site.css': `${CSS}.panel { width: 600px }` }, false);
  expect(summary(report)).toEqual(['new error page-overflow']);
});

test('a drawer may push the page aside', async () => {
  const drawer = `body { overflow-x: hidden }
    .panel { position: fixed; left: 0; height: 100% }
    header:has(.open) + main { width: 340px; margin-left: 240px }`;
  const report = await checkChange(SITE, { 'site.css': CSS + drawer }, false);
  expect(summary(report)).toEqual([]);
  expect(explored(report)).toBe(true);
});

test('a menu that the base cuts off too is old', async () => {
  const base = { ...SITE, 'site.css': `${CSS}header { overflow: hidden }` };
  const report = await checkChange(base, { 'index.html': shop(undefined, 'Bills') }, false);
  expect(summary(report)).toEqual(['existing error clipped']);
});

test('nothing is opened for a change elsewhere, or with explore: false', async () => {
  expect(explored(await checkChange(SITE, { 'site.css': `${CSS}h1 { color: navy }` }, false))).toBe(
    false,
  );
  const off = { ...SITE, '.lookgate/config.yml': 'explore: false' };
  const report = await checkChange(off, { 'site.css': `${CSS}header { overflow: hidden }` }, false);
  expect(summary(report)).toEqual([]);
});

test('nothing is submitted, deleted or written, and a held request is no defect', async () => {
  const asked: string[] = [];
  const api = await startServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    response.setHeader('access-control-allow-origin', '*').end('{}');
  });
  const controls = `<form action="${api}/form"><button onclick="ask('submit')">Send</button></form>
    <button onclick="ask('leave')">Log out</button>
    <button onclick="ask('drop')" aria-label="Delete">×</button>
    <button onclick="ask('read'); save()">More</button>
    <script>
      const ask = (name) => fetch('${api}/' + name);
      async function save() {
        const late = new Promise((_, fail) => setTimeout(fail, 500, new Error('Timed out')));
        await Promise.race([fetch('${api}/save', { method: 'POST' }), late]);
      }
    </script></main>`;
  const report = await checkChange(
    SITE,
    { 'index.html': shop().replace('</main>', controls) },
    false,
  );
  expect(asked).toEqual(['GET /read']);
  expect(report.verdict).toBe('pass');
});

function ledger(width: number, control: string): Record<string, string> {
  const html = page(`<div style="width: 180px; margin-left: 100px; overflow: auto">
    <div style="width: ${width}px; text-align: right">${control}</div>
    <p style="margin-left: -40px; white-space: nowrap">Previous entries</p></div>
    <p id="note" hidden>Sorted by name</p>`);
  return { 'index.html': html };
}

test('an old cut in a scroller stays old, however far a click has to scroll it', async () => {
  const button = '<button onclick="note.hidden = false">Sort</button>';
  const report = await checkChange(ledger(200, button), ledger(900, button), false);
  expect(summary(report).filter((line) => line.startsWith('new error'))).toEqual([]);
  expect(explored(report)).toBe(true);
});

test("a table's headings and page numbers are not clicked", async () => {
  const controls = `<table><tr><th onclick="note.hidden = false">Name</th></tr></table>
    <p class="pagination"><button onclick="note.hidden = false">2</button></p>`;
  const report = await checkChange(ledger(200, controls), ledger(900, controls), false);
  expect(explored(report)).toBe(false);
});

test('each menu is judged alone, after the one before is closed, and so are its new colours', async () => {
  const menu = (name: string): string =>
    `<header><button aria-expanded="false">${name}</button>
    <div class="panel ${name}"><a href="/">All ${name}</a></div></header>`;
  const site = {
    ...SITE,
    'index.html':
      page(`<link rel="stylesheet" href="site.css">${['mugs', 'jugs', 'bowls'].map(menu).join('')}
      <main><h1>Welcome to the shop</h1></main><script src="site.js"></script>`),
    'site.css': `${CSS} header { z-index: auto } .panel { z-index: 3 } :root { --ink: #222 }
      .bowls a { color: var(--ink) }`,
  };
  const css = `${site['site.css'].replace('#222', '#fff')} .mugs { width: 210px } .jugs { left: 330px }`;
  const { findings } = await checkChange(site, { 'site.css': css });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ rule, views }) => `${rule} ${views[0]?.state}`).sort()).toEqual([
    'low-contrast after a click on “bowls”',
    'page-overflow after a click on “jugs”',
  ]);
});

test('the click that closes a menu never lands on a control that logs out', async () => {
  const asked: string[] = [];
  const api = await startServer((request, response) => {
    asked.push(request.url ?? '');
    response.setHeader('access-control-allow-origin', '*').end('{}');
  });
  const html = page(`<link rel="stylesheet" href="site.css">
    <nav><button aria-haspopup="true" onclick="offer(this)">Account</button></nav>
    <details><summary>Help</summary><p>Ask us anything</p></details>
    <script>
      function offer(button) {
        button.outerHTML = '<button onclick="leave()">Log out</button>';
      }
      const leave = () => fetch('${api}/leave');
    </script>`);
  const base = { 'index.html': html, 'site.css': 'body { padding: 1px }' };
  expect(explored(await checkChange(base, { 'site.css': 'body { padding: 2px }' }))).toBe(true);
  expect(asked).toEqual([]);
});
