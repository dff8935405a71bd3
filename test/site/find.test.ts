import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  findSite,
  findSites,
  listPages,
  mayHaveSite,
  type SiteConfig,
  type Sites,
} from '../../src/site/find.ts';
import { createFolder, type Files, writeFiles } from '../support/repo.ts';

const NO_CONFIG: SiteConfig = { ignore: [] };
const PACKAGE = { 'package.json': '{ "scripts": { "build": "vite build" } }' };

const page = (body = 'Hello'): string => `<!doctype html><title>Page</title>${body}`;
const styled = (href: string): string => page(`<link rel="stylesheet" href="${href}">Hello`);
const withModule = (src: string): string => page(`<script type="module" src="${src}"></script>`);

function sitesOf(files: Files, changes: Files, config = NO_CONFIG): Promise<Sites> {
  const head = createFolder(files);
  writeFiles(head, changes);
  return findSites({ base: createFolder(files), head }, config);
}

describe('with no config', () => {
  test.each<[string, Files, string, string[]]>([
    [
      'pages at the top, whatever package.json says',
      { ...PACKAGE, 'index.html': styled('a.css'), 'a.css': '', 'a b/c#.html': page() },
      '',
      ['/a b/c#.html', '/index.html'],
    ],
    [
      'the folder from which absolute references resolve',
      { 'web/pages/a.html': styled('/a.css?v=1'), 'web/a.css': '' },
      'web',
      ['/pages/a.html'],
    ],
    [
      'the folder whose home page only redirects to a folder inside it',
      {
        'index.html': page('<meta http-equiv="refresh" content="0;url=news/">'),
        'news/index.html': page(),
      },
      '',
      ['/news/index.html'],
    ],
    [
      'a published folder, though a home page outside it redirects there',
      {
        'index.html': page('<meta http-equiv="refresh" content="0;url=dist/">'),
        'dist/index.html': page(),
      },
      'dist',
      ['/index.html'],
    ],
    [
      'the folder with the home page',
      { 'site/index.html': '<h1>Hi</h1>' },
      'site',
      ['/index.html'],
    ],
    [
      'a folder wide enough for references that climb',
      {
        'public/index.html': styled('../vendors/a.css'),
        'vendors/a.css': '',
        'vendors/demo.html': page(),
        'documentation/blank.html': page(),
      },
      '',
      ['/public/index.html'],
    ],
    [
      'committed output, not its source',
      {
        ...PACKAGE,
        'index.html': withModule('/src/main.js'),
        'src/main.js': "import { run } from './run.js';",
        'src/run.js': "import {\n  createApp,\n} from 'vue';",
        'dist/index.html': withModule('/main.js'),
        'dist/main.js': '',
      },
      'dist',
      ['/index.html'],
    ],
    [
      'modules that browsers load as they are',
      {
        ...PACKAGE,
        'index.html': `<script type="importmap">{}</script>${withModule('main.js')}`,
        'main.js': "import 'lit';\nimport './main.js';",
      },
      '',
      ['/index.html'],
    ],
    [
      'pages that only look like something else',
      {
        'index.html': page('<a href="vendors/">Our vendors</a> {{ name }} <code>{% if %}</code>'),
        'vendors/index.html': page('<script type="text/template"><%= name %></script>'),
      },
      '',
      ['/index.html', '/vendors/index.html'],
    ],
  ])('finds %s', async (_, files, dir, routes) => {
    expect(await findSite(createFolder(files), NO_CONFIG)).toEqual({ dir, routes });
  });

  test.each<[string, string]>([
    ['node_modules/a/index.html', page()],
    ['test/fixtures/index.html', page()],
    ['coverage/index.html', page()],
    ['.cache/index.html', page()],
    ['header.html', '<header>Shop</header>'],
    ['base.html', page('{% block body %}{% endblock %}')],
    ['list.html', page('<?php echo $list; ?>')],
    ['row.html', page('<%= row %>')],
    ['post.html', `---\nlayout: post\n---\n${page()}`],
    ['templates/mail.html', page('Dear {{ name }}')],
    ['old.html', page('<meta http-equiv="refresh" content="0;url=new.html">')],
    ['index.html', withModule('/src/main.tsx')],
    ['src/index.html', page('<app-root></app-root>')],
    ['public/index.html', page('<link rel="icon" href="%PUBLIC_URL%/a.ico">Loading')],
    ['app.html', page('<script src="dist/bundle.js"></script>')],
  ])('%s is no site', async (path, html) => {
    expect(await findSite(createFolder({ ...PACKAGE, [path]: html }), NO_CONFIG)).toBeUndefined();
  });
});

describe('with a config', () => {
  const files = {
    'index.html': page(),
    'test/a.html': page(),
    'test/b.html': page(),
    'js/a.js': '',
  };

  test('app, pages and ignore apply', async () => {
    const folder = createFolder(files);
    expect(await findSite(folder, { dir: './test/', ignore: ['test/b.*'] })).toEqual({
      dir: 'test',
      routes: ['/a.html'],
    });
    expect(await findSite(folder, { pages: ['test/a', '/', '/typo'], ignore: [] })).toEqual({
      dir: '',
      routes: ['/', '/test/a', '/typo'],
    });
  });

  test.each([
    ['dist', 'is not a folder'],
    ['index.html', 'is not a folder'],
    ['..', 'leads out of the repository'],
    ['link', 'leads out of the repository'],
    ['js', 'holds no page'],
  ])('app.dir %s is refused', async (dir, message) => {
    const folder = createFolder(files);
    symlinkSync(createFolder(files), join(folder, 'link'));
    await expect(findSite(folder, { dir, ignore: [] })).rejects.toThrow(message);
  });

  test('the base may lack app.dir or a listed page', async () => {
    const added = { 'www/new.html': page() };
    expect(await sitesOf(files, added, { dir: 'www', ignore: [] })).toEqual({
      base: undefined,
      head: { dir: 'www', routes: ['/new.html'] },
      leftOut: [],
    });
    expect(await sitesOf(files, added, { pages: ['/', '/www/new'], ignore: [] })).toMatchObject({
      base: { routes: ['/'] },
      head: { routes: ['/', '/www/new'] },
    });
  });
});

describe('across a change', () => {
  const files = { ...PACKAGE, 'web/shop/a.html': styled('/a.css'), 'web/a.css': '' };
  const site = { dir: 'web', routes: ['/shop/a.html'] };

  test.each<[string, Files]>([
    ['deleting the stylesheet', { 'web/a.css': null }],
    ['emptying the page', { 'web/shop/a.html': '' }],
    ['leaking template syntax', { 'web/shop/a.html': page('{% if %}') }],
  ])('%s keeps the page', async (_, changes) => {
    expect(await sitesOf(files, changes)).toEqual({ base: site, head: site, leftOut: [] });
  });

  test('a new page with broken references is a page, and other files get a reason', async () => {
    const changes = { 'web/b.html': styled('/typo.css'), 'web/row.html': '<tr>', 'c.html': page() };
    expect(await sitesOf(files, changes)).toEqual({
      base: site,
      head: { dir: 'web', routes: ['/b.html', '/shop/a.html'] },
      leftOut: [
        { path: 'c.html', reason: 'outside the web root, web/' },
        { path: 'web/row.html', reason: 'a fragment, not a whole page' },
      ],
    });
  });

  test('a site that moves keeps its routes, and one that is deleted is gone', async () => {
    const moved = { web: null, 'www/shop/a.html': styled('/a.css'), 'www/a.css': '' };
    expect((await sitesOf(files, moved)).head).toEqual({ ...site, dir: 'www' });
    expect(await sitesOf(files, { web: null })).toEqual({ base: site, leftOut: [] });
  });
});

test('lists the pages of a folder', async () => {
  const folder = createFolder({ 'b.HTM': page(), 'a/index.html': page(), 'vendor/c.html': page() });
  expect(await listPages(folder)).toEqual(['/a/index.html', '/b.HTM']);
});

test('a list of files tells when there can be no site', () => {
  expect(mayHaveSite(['a.js'])).toBe(false);
  expect(mayHaveSite(['a.html'])).toBe(true);
});
