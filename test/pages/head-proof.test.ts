import { expect, test, vi } from 'vitest';
import { Tab } from '../../src/browser/tab.ts';
import { config, pagesOf } from '../apps/support.ts';
import { checkChange, page } from '../support/pages.ts';

const UNTOUCHED = 'skipped: unchanged: nothing that it loads differs';
const NEWS = 'news/index.html';
const REWORDED = { [NEWS]: page('<p>Closed on Monday</p>') };
const SHOW = `(text) => document.querySelector('main').append(/<p>(.*?)</.exec(text)[1])`;
const fetchNews = (address) => `fetch('${address}').then((answer) => answer.text()).then(${SHOW})`;

/** A page whose menu, drawn by a script, links to the news. */
const withMenu = (script = '') =>
  page(`<nav></nav><main>Welcome</main><script>
    document.querySelector('nav').innerHTML = ['news/index.html'].map((to) => 'News'.link(to));
    ${script}</script>`);

async function rewordNews(files, settings = '', change = REWORDED) {
  const load = vi.spyOn(Tab.prototype, 'load');
  const base = { ...config(settings), [NEWS]: page('<p>Open all week</p>'), ...files };
  const report = await checkChange(base, change, false);
  const loaded = load.mock.calls.map(([, route]) => route);
  load.mockRestore();
  const loadsOf = (route) => loaded.filter((other) => other === route).length;
  return { verdict: report.verdict, pages: pagesOf(report), loadsOf };
}

test('a page whose script only links to the changed one is opened on the head alone', async () => {
  const { pages, loadsOf } = await rewordNews({ 'home.html': withMenu() });
  expect(pages['/home.html']).toBe(UNTOUCHED);
  expect(loadsOf('/home.html')).toBe(1);
});

test.each([
  ['by its name', fetchNews('news/index.html')],
  ['by its folder', fetchNews('news/')],
  ['by an encoded name', fetchNews('%6eews/index.html?now')],
  ['on a wide screen', `if (innerWidth > 900) ${fetchNews('news/')}`],
  ['in the dark', `if (matchMedia('(prefers-color-scheme: dark)').matches) ${fetchNews('news/')}`],
  ['in a frame', `document.body.insertAdjacentHTML('beforeend', '<ifr' + 'ame src="news/">')`],
  ['in a worker', `new Worker('reader.js').onmessage = ({ data }) => (${SHOW})(data)`],
])('a page that loads the changed one %s is checked', async (_, script) => {
  const reader = `fetch('news/').then((answer) => answer.text()).then((text) => postMessage(text))`;
  const { pages } = await rewordNews({ 'home.html': withMenu(script), 'reader.js': reader });
  expect(pages['/home.html']).toMatch(/^checked/);
});

test("so is each of many, though the browser's cache answers the later ones", async () => {
  const names = [...'abcdefgh'].map((name) => `${name}.html`);
  const files = Object.fromEntries(names.map((name) => [name, withMenu(fetchNews('news/'))]));
  const { pages } = await rewordNews(files);
  expect(names.filter((name) => pages[`/${name}`] !== 'checked')).toEqual([]);
});

test('a page that loads a removed one is checked', async () => {
  const files = { 'home.html': withMenu(fetchNews('news/')) };
  const { pages } = await rewordNews(files, '', { [NEWS]: null });
  expect(pages['/home.html']).toMatch(/^checked/);
});

test('a listed page that loads nothing changed is opened once, and must be there', async () => {
  const files = {
    'home.html': page('<p>Welcome</p><script>onresize = () => innerWidth > 700</script>'),
    'blank.html': page(''),
  };
  const { verdict, pages, loadsOf } = await rewordNews(
    files,
    'pages: [/news/, /home.html, /blank.html]',
  );
  expect(pages['/home.html']).toBe(UNTOUCHED);
  expect(loadsOf('/home.html')).toBe(1);
  expect(pages['/blank.html']).toMatch(/^failed: it shows nothing/);
  expect(verdict).toBe('incomplete');
});

const WIDE = '<p style="width: 900px; background: #eee">Closed on Monday</p>';
const LISTS_HOME = 'app: { dir: . }\npages: [/]';
const TO_NEWS = page('<meta http-equiv="refresh" content="0; url=news/">');

test('a listed page that leads on to a changed one is checked', async () => {
  const change = { [NEWS]: page(WIDE) };
  const { verdict, pages } = await rewordNews({ 'index.html': TO_NEWS }, LISTS_HOME, change);
  expect(pages['/']).toBe('checked');
  expect(verdict).toBe('fail');
});

test('so is one that leads on to a page whose picture for wide screens has changed', async () => {
  const picture = (fill) =>
    `<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="${fill}"/></svg>`;
  const css = '@media (min-width: 900px) { p { background: url(../hero.svg) } }';
  const files = {
    'index.html': TO_NEWS,
    [NEWS]: page('<p>Open all week</p>', css),
    'hero.svg': picture('pink'),
  };
  const { pages } = await rewordNews(files, LISTS_HOME, { 'hero.svg': picture('gold') });
  expect(pages['/']).toBe('checked');
});

test.each([
  ['on a wide screen', 'innerWidth > 900'],
  ['in the dark', "matchMedia('(prefers-color-scheme: dark)').matches"],
])('so is one that leads on to a restyled page only %s', async (_, condition) => {
  const styled = (body) => page(`<link rel="stylesheet" href="/site.css">${body}`);
  const files = {
    'index.html': page(`<p>Welcome</p><script>if (${condition}) location = 'news/'</script>`),
    'about.html': styled('<p>About us</p>'),
    [NEWS]: styled('<h2>Open all week</h2>'),
    'site.css': '',
  };
  const change = { 'site.css': 'h2 { width: 2000px; background: #eee }' };
  const { verdict } = await rewordNews(files, 'app: { dir: . }\npages: [/, /about.html]', change);
  expect(verdict).toBe('fail');
});

test('so is a listed route that another file now answers', async () => {
  const files = { 'news.html': page('<p>Open all week</p>'), [NEWS]: page(WIDE) };
  const { verdict } = await rewordNews(files, 'pages: [/news]', { 'news.html': null });
  expect(verdict).toBe('fail');
});

test.each([
  ['listed', 'pages: [/home.html]', ''],
  ['neither listed nor linked', '', ''],
  ['linked to the login', '', `if (!localStorage.user) location = 'login.html';`],
])('a page that is %s is checked with what a changed login stores', async (_, listed, guard) => {
  const login = (user) =>
    page(
      `<button onclick='localStorage.user = JSON.stringify(${user}); location = "home.html"'>Enter</button>`,
    );
  const files = {
    'login.html': login('{ name: "Ann" }'),
    'home.html': page(`<main>Welcome back, </main><script>${guard}
      document.querySelector('main').append(JSON.parse(localStorage.user).name.trim())</script>`),
  };
  const settings = `setup: [{ goto: /login.html }, { click: button }]\n${listed}`;
  const { verdict } = await rewordNews(files, settings, { 'login.html': login('{ id: 1 }') });
  expect(verdict).toBe('fail');
});

test.each([
  ['far down', '<div style="height: 9000px">Welcome</div>', ''],
  ['on wide screens', '<p>Welcome</p>', '@media (max-width: 900px) { iframe { display: none } }'],
])('a page with the changed one in a lazy frame %s is checked', async (_, above, css) => {
  const home = page(`${above}<iframe loading="lazy" title="News" src="news/"></iframe>`, css);
  const { pages } = await rewordNews({ 'home.html': home });
  expect(pages['/home.html']).toMatch(/^checked/);
});
