import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { blockers, config, pagesOf } from '../apps/support.ts';
import { checkChange, page } from '../support/pages.ts';
import { createFolder } from '../support/repo.ts';

const select = (base, change) => checkChange({ ...config(''), ...base }, change, false);
const checkedIn = (report) =>
  Object.entries(pagesOf(report)).flatMap(([route, state]) =>
    /^checked/.test(state) ? route : [],
  );
const square = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40z" fill="${fill}"/></svg>`;

describe('plain files', () => {
  const sheet = '<link rel="stylesheet" href="site.css">';
  const CSS = '.a { color: navy } @media (min-width: 900px) { .b { background: url(wide.svg) } }';
  const SITE = {
    'a.html': page(`${sheet}<p class="a">A <a href="b.html">B</a></p>`),
    'b.html': page(`${sheet}<p class="b">B</p>`),
    'c.html': page(`<p>C</p><img alt=""><script>
      document.querySelector('img').src = 'flags/' + 'de'.trim() + '.svg'</script>`),
    'site.css': CSS,
    'wide.svg': square('red'),
    'flags/de.svg': square('red'),
  };

  test('a change to one page opens no other', async () => {
    const report = await select(SITE, { 'b.html': page(`${sheet}<p class="b">Bee</p>`) });
    const untouched = 'skipped: unchanged: nothing that it loads differs';
    expect(pagesOf(report)).toEqual({
      '/a.html': untouched,
      '/b.html': 'checked',
      '/c.html': untouched,
    });
  });

  test.each([
    [
      'a rule for another width',
      { 'site.css': `${CSS} @media (width: 700px) { .a { margin: 0 } }` },
      '/a.html',
    ],
    [
      'a rule for the dark',
      { 'site.css': `${CSS} @media (prefers-color-scheme: dark) { .b { margin: 0 } }` },
      '/b.html',
    ],
    ['a picture that only a wide screen loads', { 'wide.svg': square('blue') }, '/b.html'],
    ['a picture whose address a script works out', { 'flags/de.svg': square('blue') }, '/c.html'],
  ])('%s selects its page alone', async (_, change, route) => {
    expect(checkedIn(await select(SITE, change))).toEqual([route]);
  });

  test('a copy of a page that needs no check still inherits its defects', async () => {
    const wide = page('<div class="old" style="width: 900px">Wide</div>');
    const others = Object.fromEntries([...'defg'].map((name) => [`${name}.html`, page(name)]));
    const report = await select({ ...others, 'z.html': wide }, { 'copy.html': wide });
    expect(report.verdict).toBe('pass');
  });
});

describe('one bundle for every page', () => {
  const SOURCES = {
    'main.js': `import { home } from './home.js'; import { team } from './team.js';
      (location.pathname.includes('team') ? team : home)(document.querySelector('main'));`,
    'home.js': "export function home(main) { main.innerHTML = '<h1>Home</h1>'; }",
    'team.js': `import { table } from './table.js';
      export function team(main) {
        const draw = () => { main.innerHTML = innerWidth < 1000 ? '<h1>Team</h1>' : table(); };
        addEventListener('resize', draw);
        draw();
      }`,
    'table.js': "export const table = () => '<h1>The whole team</h1>';",
  };

  function built(changes = {}, css = ':root { --ink: navy } h1 { color: var(--ink) }') {
    const { outputFiles } = buildSync({
      absWorkingDir: createFolder({ ...SOURCES, ...changes }),
      entryPoints: ['main.js'],
      bundle: true,
      minify: true,
      write: false,
    });
    const [{ text, hash }] = outputFiles;
    const name = `main-${hash.replace(/\W/g, '0').slice(0, 8)}.js`;
    const html = page(`<main></main><script src="${name}"></script>`, css);
    return { 'made.json': JSON.stringify({ 'index.html': html, 'team.html': html, [name]: text }) };
  }
  const APP = () => ({
    ...built(),
    'build.cjs': `const fs = require('node:fs'); fs.mkdirSync('out');
      for (const [name, text] of Object.entries(require('./made.json'))) fs.writeFileSync('out/' + name, text);`,
    ...config('app: { build: node build.cjs, dir: out }'),
  });
  const names = (report) => checkedIn(report).map((route) => route.replace('.html', ''));

  test("a change to one page's component checks that page alone", async () => {
    const home =
      "const word = () => 'Hello'; export function home(main) { main.innerHTML = word(); }";
    const css = ':root { --ink: navy; --new: red } h1 { color: var(--ink) } .unused { color: red }';
    expect(names(await select(APP(), built({ 'home.js': home }, css)))).toEqual(['/']);
  });

  test('a component that only wide screens show is seen', async () => {
    const table = `export const table = () => '<h1 style="width: 3000px">The whole team</h1>';`;
    const report = await select(APP(), built({ 'table.js': table }));
    expect(blockers(report)).toEqual([expect.stringMatching(/^page-overflow \/team/)]);
  });

  test('changed code that ran selects its page, even where nothing shows yet', async () => {
    const home = SOURCES['home.js'].replace('{ main', '{ window.started = true; main');
    expect(names(await select(APP(), built({ 'home.js': home })))).toEqual(['/']);
  });

  test('a variable that a page uses selects it', async () => {
    const css = ':root { --ink: green } h1 { color: var(--ink) }';
    expect(names(await select(APP(), built({}, css)))).toEqual(['/', '/team']);
  });

  test('equal builds open no page', async () => {
    const { coverage } = await select(APP(), { 'notes.txt': 'x' });
    expect(coverage.map(({ reason }) => reason)).toContain('both sides build the same files');
  });
});

const unrenderedIn = ({ coverage }) =>
  coverage.filter(({ reason }) => reason?.startsWith('not rendered')).map(({ subject }) => subject);

test('another change to a page does not count as showing a theme or a translation', async () => {
  const site = (word, colour) => ({
    ...config('variants: [{ name: blue, storage: { theme: ocean } }]'),
    'index.html':
      page(`<link rel="stylesheet" href="dark.css"><link rel="stylesheet" href="themes/ocean.css">
      <p>${word}</p><script>document.body.className = localStorage.theme ?? ''</script>`),
    'dark.css': `.dark p { color: ${colour} }`,
    'themes/ocean.css': `.ocean p { color: ${colour} }`,
    'locales/de.json': JSON.stringify({ word }),
  });
  const report = await select(site('One', 'navy'), site('Two', 'green'));
  expect(unrenderedIn(report)).toEqual(['the look of dark.css', 'the look of locales/de.json']);
});

test('a changed translation selects its language, or is reported as not rendered', async () => {
  const site = {
    'index.html': page(`<p></p><script>
      fetch('locales/' + (navigator.language.startsWith('de') ? 'de' : 'en') + '.json')
        .then((answer) => answer.json()).then(({ text }) => document.querySelector('p').append(text))
      </script>`),
    ...Object.fromEntries(
      ['en', 'de', 'fr'].map((tag) => [`locales/${tag}.json`, '{"text":"Hi"}']),
    ),
  };
  const long = JSON.stringify({ text: 'Donaudampfschifffahrt'.repeat(6) });
  const report = await select(site, { 'locales/de.json': long, 'locales/fr.json': long });
  expect(report.findings).toMatchObject([{ severity: 'error', views: [{ variant: 'de' }] }]);
  expect(unrenderedIn(report)).toEqual(['the look of locales/fr.json']);
});
