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
