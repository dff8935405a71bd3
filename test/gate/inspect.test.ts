import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { keepBrowserWarm } from '../../src/browser/warm.ts';
import { formatInspection } from '../../src/gate/inspect/text.ts';
import { inspect } from '../../src/gate/inspect.ts';
import { verify } from '../../src/gate/verify.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const warm = keepBrowserWarm();
afterAll(() => warm.close());

const SHOP = `<!doctype html><title>Shop</title>
<header><nav aria-label="Main"><a href="/help">Help</a></nav></header>
<main>
  <h1 style="text-transform: uppercase">Orders</h1>
  <button data-testid="save" id="save-button">Save</button>
  <button id="more" onclick="tip.hidden = false; close_.remove()">More</button>
  <button id="close_">Close</button>
  <button id=":r1:" class="css-1x2y3z">Say "hi"</button>
  <label>Secret <input type="password" value="hunter2"></label>
  <div id="tip" hidden style="position: absolute; z-index: 4; top: 300px">Ships today</div>
  <table><tr><td>Apples<td><button>Edit</button><tr><td>Pears<td><button>Edit</button></table>
  <p><button style="padding: 9px"></button><button style="padding: 9px"></button></p>
  <x-box><template shadowrootmode="open"><button>Inside</button></template></x-box>
</main>
<footer style="margin-top: 2000px"><a href="/help">Help</a></footer>
<script src="/gone.js"></script>
<script>var CSS = 'p {}'; console.warn('slow'); throw new Error('boom')</script>`;

const NOTE = `version: 1
route: /orders/:id
selectors:
  save: '[data-testid=save]'
  close: '#close_'
  old: .checkout
  tip: { selector: '#tip:visible', after: open-tip }
quirks: [The tip needs a click.]
steps:
  open-tip:
    - { type: click, text: More }
`;

const shop = () =>
  createRepo({
    'index.html': '<!doctype html><title>Home</title>',
    'orders/7.html': SHOP,
    '.lookgate/notes/orders.yml': NOTE,
    '.lookgate/notes/broken.yml': 'quirks: []\nrute: /x\n',
  });

test("outlines a route of the project's site, with selectors that hold in a contract", async () => {
  const repo = shop();
  const found = await inspect({ cwd: repo.dir, target: '/orders/7.html' });
  expect(found.elements.map(({ selector }) => selector)).toEqual([
    'header',
    'role=navigation[name="Main"]',
    'nav[aria-label="Main"] >> role=link[name="Help"]',
    'main',
    'role=heading[name="Orders"]',
    '[data-testid="save"]',
    '#more',
    '#close_',
    'role=button[name="Say \\"hi\\""]',
    'role=textbox[name="Secret"]',
    'table',
    'tr:has-text("Apples") >> role=button[name="Edit"]',
    'tr:has-text("Pears") >> role=button[name="Edit"]',
    'main > p > button:nth-of-type(1)',
    'main > p > button:nth-of-type(2)',
    'role=button[name="Inside"]',
    'footer',
    'footer >> role=link[name="Help"]',
  ]);
  expect(found.elements.filter(({ fragile }) => fragile)).toHaveLength(2);
  expect(JSON.stringify(found)).not.toContain('hunter2');
  expect(found.console).toMatchObject([
    { level: 'uncaught', text: 'Error: boom', at: '/orders/7.html:17' },
    { level: 'warning', text: 'slow' },
  ]);
  expect(found.failedRequests).toEqual([{ request: 'GET /gone.js', reason: 'status 404' }]);
  expect(found.notes).toMatchObject({
    selectors: [
      { name: 'old', state: 'stale', at: '.lookgate/notes/orders.yml:6' },
      { name: 'save', state: 'ok' },
      { name: 'close', state: 'ok' },
      { name: 'tip', state: 'unchecked' },
    ],
    quirks: ['The tip needs a click.'],
    problems: [expect.stringContaining('.lookgate/notes/broken.yml:2: ')],
  });
  expect(repo.git('status', '--porcelain')).toBe('');

  const contract = found.elements.map(({ selector }) => ({ type: 'count', selector, equals: 1 }));
  repo.write({ 'all.json': JSON.stringify(contract) });
  const report = await verify({ cwd: repo.dir, contracts: ['all.json'], url: 'orders/7.html' });
  expect(report.contracts?.[0]?.checks).toHaveLength(contract.length);
  expect(report.findings.filter(({ rule }) => rule === 'contract')).toEqual([]);
});

test('runs remembered steps, and pictures the chosen elements wherever they are', async () => {
  const page = { cwd: shop().dir, target: 'orders/7.html', root: '.' };
  const selectors = ['tip', 'footer', '.none', 'a[['];
  const found = await inspect({ ...page, steps: ['open-tip'], selectors });
  expect(found.elements).toMatchObject([
    {
      selector: '#tip',
      text: 'Ships today',
      states: ['new'],
      box: { y: 300 },
      styles: { position: 'absolute', 'z-index': '4' },
    },
    { selector: 'footer' },
  ]);
  expect(found.unmatched).toEqual([
    { selector: '.none', reason: 'matches nothing' },
    { selector: 'a[[', reason: expect.stringContaining('not valid') },
  ]);
  const stale = found.notes?.selectors.filter(({ state }) => state !== 'ok');
  expect(stale).toMatchObject([{ name: 'old' }]);

  const { data, info } = await sharp(found.picture).raw().toBuffer({ resolveWithObject: true });
  expect([info.width, info.height]).toEqual([1280, 1616]);
  const edge = (300 * info.width + 60) * info.channels;
  expect([...data.subarray(edge, edge + 3)]).toEqual([0xdc, 0x26, 0x26]);
  await expect(inspect({ ...page, steps: ['open'] })).rejects.toThrow('It has: open-tip.');
});

test('stays short on a page of thousands of elements, and says what it left out', async () => {
  const rows = Array.from({ length: 2000 }, (_, n) => `<li><a href="/${n}">Item ${n}</a></li>`);
  const cwd = createFolder({ 'index.html': `<ul>${rows.join('')}</ul><h2>The end</h2>` });
  const outline = await inspect({ cwd, target: '.' });
  expect(outline.elements.at(-1)?.text).toBe('The end');
  expect(outline.leftOut[0]).toContain('1951 more of the outline (link 1951)');
  expect(formatInspection(outline).length).toBeLessThan(5000);
  const links = await inspect({ cwd, target: '/', selectors: ['a'], styles: ['zIndex'] });
  expect(links.elements[0]?.styles).toEqual({ 'z-index': 'auto' });
  expect(links.leftOut).toEqual(['1980 more of the 2000 matches of a']);
});

test('the command shows the page as a failed action left it, and refuses wrong ones', async () => {
  const cwd = createFolder({ 'a.html': '<h1>Hello</h1>' });
  const run = (action: string) => lookgate(['inspect', 'a.html', '--action', action], { cwd });
  const failed = await run('{type: click, selector: "#menu"}');
  expect(failed.exitCode).toBe(1);
  expect(failed.stdout).toContain('a click on #menu, failed: #menu is not on the page');
  expect(failed.stdout).toContain('→ role=heading[name="Hello"]');
  expect(failed.stdout).toContain(join(cwd, '.lookgate/out/images'));
  expect(await run('{type: click}')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Action 1: '),
  });
});
