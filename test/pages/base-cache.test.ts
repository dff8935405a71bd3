import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { globSync } from 'tinyglobby';
import { expect, test, vi } from 'vitest';
import { Tab } from '../../src/browser/tab.ts';
import { checkChange, page, summary } from '../support/pages.ts';
import { startServer } from '../support/server.ts';

const TIMEOUT_MS = 240_000;
const WIDE = 'p { width: 900px; background: #eee }';

const site = (css: string, config = '', body = '<p>Opening hours</p>') => ({
  '.lookgate/config.yml': `viewports: [375]\n${config}`,
  'index.html': page(`<link rel="stylesheet" href="site.css">${body}`),
  'site.css': css,
});

const entries = (): string[] =>
  globSync('bases/*/text.gz', { cwd: process.env.LOOKGATE_CACHE_DIR, absolute: true });

/** Runs the gate, and counts how often the browser loads a page of either side. */
async function push(...change: Parameters<typeof checkChange>) {
  const load = vi.spyOn(Tab.prototype, 'load');
  const report = await checkChange(...change);
  const loads = load.mock.calls.length;
  load.mockRestore();
  return { ...report, loads };
}

/** Leaves under the key of one base what another base showed. */
async function poison(base: ReturnType<typeof site>, other: typeof base, head: typeof base) {
  const holdsClicks = (path: string) => gunzipSync(readFileSync(path)).includes('purpose');
  await push(other, head);
  const wrong = entries();
  await push(base, head);
  for (const right of entries().filter((path) => !wrong.includes(path))) {
    copyFileSync(wrong.find((path) => holdsClicks(path) === holdsClicks(right)) ?? '', right);
  }
}

const MENUS = ['Cups', 'Jugs']
  .map((name) => `<details><summary>${name}</summary><div class="${name}">Sold out</div></details>`)
  .join('');
const withMenus = (css: string, padding: number) =>
  site(`details div { padding: ${padding}px; background: #eee } ${css}`, '', MENUS);
const WIDE_MENU = '.Jugs { width: 900px }';

test(
  'a second push loads the head alone, whether a page is checked or proved unchanged',
  async () => {
    const body = '<p>Opening hours</p><img src="gone.png" alt=""><script src="app.js"></script>';
    const base = {
      ...site(
        'p { color: navy }',
        'rules: { broken-image: warning, request-failed: warning }',
        body,
      ),
      'app.js': 'addEventListener("resize", () => console.log(innerWidth > 700))',
    };
    for (const allPages of [true, false]) {
      const first = await push(base, { 'site.css': 'p { color: navy } .a { top: 0 }' }, allPages);
      const second = await push(base, { 'site.css': 'p { color: navy } .b { top: 0 }' }, allPages);
      expect(second.loads).toBe(first.loads / 2);
      expect(second.findings).toEqual(first.findings);
      expect(second.coverage).toEqual(first.coverage);
      expect(second.findings.length > 0).toBe(allPages);
      rmSync(join(process.env.LOOKGATE_CACHE_DIR ?? '', 'bases'), { recursive: true });
    }
  },
  TIMEOUT_MS,
);

test(
  'a second push finds the same, and sees it on a live base',
  async () => {
    const base = site('p { color: navy }');
    for (const css of ['p { color: green }', `${WIDE} p { color: navy }`]) {
      const first = await push(base, site(css));
      const second = await push(base, site(css));
      expect(first.findings).not.toEqual([]);
      expect(second.findings).toEqual(first.findings);
      expect(second.loads).toBeGreaterThan(1);
    }
  },
  TIMEOUT_MS,
);

test.each([
  ['block', WIDE, '', `${WIDE} `, '', ['existing error page-overflow']],
  ['pass', '', WIDE, `${WIDE} `, '', ['new error page-overflow']],
  ['visual change', '', 'p { color: green }', ' ', '', []],
  ['wait for approval', '', 'p { color: green }', ' ', 'visual: approve', []],
])(
  'an entry that is wrong causes no false %s',
  async (_, onBase, inCache, onHead, config, expected) => {
    const [base, head] = [site(onBase, config), site(onHead, config)];
    await poison(base, site(inCache, config), head);
    expect(summary(await push(base, head))).toEqual(expected);
  },
  TIMEOUT_MS,
);

test(
  'an entry that is wrong does not make a change pass for noise',
  async () => {
    const showing = (code: number) =>
      site('', '', `<p></p><script>document.querySelector('p').append('Room ' + ${code})</script>`);
    await poison(showing(1), showing(2), showing(3));
    expect(summary(await push(showing(1), showing(3)))).toEqual(['new warning visual-change']);
  },
  TIMEOUT_MS,
);

test(
  'a second push opens menus on the head alone, and on a live base once one breaks',
  async () => {
    const base = withMenus('', 1);
    const first = await push(base, withMenus('', 2));
    const second = await push(base, withMenus('', 3));
    expect(second.coverage).toContainEqual({
      kind: 'step',
      subject: 'opened states',
      state: 'checked',
    });
    expect(second.loads).toBe(first.loads / 2);

    const third = await push(base, withMenus(WIDE_MENU, 3));
    expect(summary(third)).toEqual(['new error page-overflow']);
    expect(third.findings[0]?.views[0]?.state).toBe('after a click on “Jugs”');
  },
  TIMEOUT_MS,
);

test.each([
  ['block', WIDE_MENU, '', 'existing error page-overflow'],
  ['pass', '', WIDE_MENU, 'new error page-overflow'],
])(
  'an entry that is wrong about a menu causes no false %s',
  async (_, onBase, inCache, expected) => {
    const [base, head] = [
      withMenus(onBase, 1),
      withMenus(`${WIDE_MENU} details div { top: 0 }`, 1),
    ];
    await poison(base, withMenus(inCache, 1), head);
    expect(summary(await push(base, head))).toEqual([expected]);
  },
  TIMEOUT_MS,
);

test(
  'a damaged entry is a miss, and is written anew',
  async () => {
    const run = () => push(site(''), site(' '));
    await run();
    const [path = ''] = entries();
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, bytes.length - 200, bytes.length - 100));
    expect(await run()).toMatchObject({ loads: 2, verdict: 'pass', findings: [] });
    expect(await run()).toMatchObject({ loads: 1, verdict: 'pass', findings: [] });
  },
  TIMEOUT_MS,
);

test(
  'an entry holds only while other hosts answer as they did',
  async () => {
    let theme = 'p { color: green }';
    const outside = await startServer((_, response) => {
      response.writeHead(200, { 'content-type': 'text/css' }).end(theme);
    });
    const body = `<link rel="stylesheet" href="${outside}/theme.css"><p>Opening hours</p>`;
    const run = () => push(site('', '', body), site('body p { color: green }', '', body));
    await run();
    expect(await run()).toMatchObject({ loads: 1, findings: [] });
    // The head looks as before, and so just like the cached base.
    theme = 'p { color: navy }';
    expect(summary(await run())).toEqual(['new warning visual-change']);
  },
  TIMEOUT_MS,
);

test(
  'nothing is kept of a server, or of a base that does not show the page',
  async () => {
    const server = `require('http').createServer((_, response) => response
      .setHeader('content-type', 'text/html').end('<p>Opening hours</p>')).listen(process.env.PORT)`;
    const served = { ...site('', 'app: { start: node server.cjs }'), 'server.cjs': server };
    const hung = site('', 'pageTimeout: 5', '<script>for (;;);</script>');
    for (const [base, change] of [
      [served, { 'server.cjs': `${server};` }],
      [hung, site('', 'pageTimeout: 5')],
    ] as const) {
      expect((await push(base, change)).loads).toBeGreaterThan(1);
      expect(entries()).toEqual([]);
    }
  },
  TIMEOUT_MS,
);

test(
  'a page whose script senses its size by scrolling does not contradict the cache',
  async () => {
    const body = `<p>Opening hours</p><div id="sensor"><div></div></div><script>
      sensor.scrollLeft = 1e6;
      sensor.onscroll = () => { document.querySelector('p').style.width = sensor.clientWidth / 2 + 'px' };
    </script>`;
    const css =
      '#sensor { overflow: hidden; visibility: hidden } #sensor div { width: 1000000px; height: 1px }';
    const run = () => push(site(css, '', body), site(`${css} p { color: green }`, '', body));
    const [first, second] = [await run(), await run()];
    expect(second.loads).toBeLessThan(first.loads);
    expect(second.findings).toEqual(first.findings);
  },
  TIMEOUT_MS,
);
