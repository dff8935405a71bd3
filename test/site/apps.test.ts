import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mayHaveApp } from '../../src/site/apps.ts';
import { appsIn, buildOf, manifest, PAGE, SHELL, VITE, within } from '../support/apps.ts';
import { createFolder, type Files } from '../support/repo.ts';

const STORYBOOK = { '.storybook/main.ts': '' };
const NEXT = { ...manifest({ build: 'next build' }, { next: '^15.0.0' }), 'app/page.tsx': '' };
const EXPRESS = manifest({ start: 'node server.js' }, { express: '5' });

async function summarise(files: Files, config?: object): Promise<string[]> {
  const apps = await appsIn(createFolder(files), config);
  return apps.map((app) => `${app.name}|${app.root}|${app.isPlain ? 'plain' : app.framework}`);
}

describe('with no config', () => {
  test.each<[string, Files, string]>([
    ['Vite', { ...VITE, 'public/offline.html': PAGE }, 'run build --sourcemap hidden'],
    [
      'Vite',
      { ...manifest({ build: 'vite build' }, { vite: '^2.0.0' }), 'index.html': SHELL },
      'run build',
    ],
    ['Next.js', NEXT, 'run build --no-lint'],
    ['Next.js', { ...NEXT, ...manifest({}, { next: '16.0.0' }) }, 'npx --no-install next build'],
    [
      'Astro',
      { ...manifest({ build: 'node make.js' }), 'astro.config.mjs': 'export {}' },
      'run build',
    ],
    [
      'Nuxt',
      { ...manifest({ generate: 'nuxt generate' }, { nuxt: '3' }), 'app.vue': '' },
      'run generate',
    ],
    [
      'SvelteKit',
      {
        ...manifest({ build: 'vite build' }, { '@sveltejs/kit': '2' }),
        'src/routes/+page.svelte': '',
      },
      'run build',
    ],
    [
      'Storybook',
      { ...manifest({ build: 'tsup' }), ...STORYBOOK },
      'npx --no-install storybook build',
    ],
    [
      'Eleventy',
      { ...manifest({ build: 'eleventy' }, { '@11ty/eleventy': '3' }), 'index.html': PAGE },
      'run build',
    ],
    [
      'Angular',
      { ...manifest({ build: 'ng build' }), 'angular.json': '{ "projectType": "application" }' },
      'run build',
    ],
    [
      'a build script',
      { ...manifest({ build: 'webpack' }, { 'html-webpack-plugin': '5' }), 'src/index.html': PAGE },
      'run build',
    ],
    ['a Node server', { ...EXPRESS, 'views/home.ejs': '' }, ''],
    [
      'a Procfile',
      { Procfile: 'web: gunicorn shop', 'shop/templates/home.html': '{% block a %}' },
      '',
    ],
  ])('finds %s (%#)', async (framework, files, build) => {
    const apps = await appsIn(createFolder(files));
    expect(apps).toMatchObject([
      { framework, name: '', isPlain: false, isGuessed: framework.startsWith('a ') },
    ]);
    expect(apps.flatMap(buildOf).join()).toBe(build);
  });

  test.each<[string, Files]>([
    ['a CLI', manifest({ build: 'tsc' })],
    ['an API server', { ...EXPRESS, Procfile: 'web: npm start', 'templates/email/hello.ejs': '' }],
    [
      'a library built by Vite',
      { ...VITE, 'vite.config.ts': 'export default { build: { lib: {} } }' },
    ],
    ['a library for Next.js', manifest({ build: 'tsup' }, { next: '15' })],
    ['Next.js with an API alone', { ...manifest({}, { next: '15' }), 'pages/api/user.ts': '' }],
    ['pages that work as they are', { ...manifest({ build: 'gulp' }), 'index.html': PAGE }],
    [
      'pages with Vite as their server',
      { ...manifest({ dev: 'vite' }, { vite: '6' }), 'index.html': PAGE },
    ],
    [
      'examples and fixtures',
      {
        'package.json': '{ "workspaces": ["**"] }',
        ...within('examples/web', VITE),
        ...within('test/app', VITE),
        ...within('packages/template-react', VITE),
      },
    ],
    ['a broken package.json', { 'package.json': '{', 'index.html': PAGE }],
  ])('builds nothing for %s', async (_, files) => {
    const apps = await appsIn(createFolder(files));
    expect(apps).toMatchObject([{ isPlain: true, hasPackages: false }]);
    expect(apps.flatMap(buildOf)).toEqual([]);
  });

  test.each<Record<string, string>>([
    { build: 'vite build && gh-pages -d dist' },
    { build: 'vite build', postbuild: 'firebase deploy' },
    { build: 'run-s step:*', 'step:1': 'vite build', 'step:2': 'npm publish' },
    { build: 'vite build --watch' },
  ])('does not run the script in %j', async (scripts) => {
    const apps = await appsIn(createFolder({ ...VITE, ...manifest(scripts) }));
    expect(apps.flatMap(buildOf)).toEqual(['npx --no-install vite build']);
  });

  test('passes no flag to a script that ends in another command', async () => {
    const scripts = { build: 'vite build && node sitemap.js' };
    const apps = await appsIn(createFolder({ ...VITE, ...manifest(scripts, { vite: '6' }) }));
    expect(apps.flatMap(buildOf)).toEqual(['run build']);
  });

  test('names apps by their roots only when there are several', async () => {
    const backend = { ...EXPRESS, 'views/error.ejs': '' };
    expect(await summarise({ ...backend, ...within('client', VITE) })).toEqual(['|client|Vite']);
    const workspace = {
      'pnpm-workspace.yaml': 'packages: ["sites/*", "!sites/old"]',
      ...within('sites/blog', NEXT),
      ...within('sites/old', NEXT),
      ...within('sites/shop', VITE),
    };
    expect(await summarise(workspace)).toEqual([
      'sites/blog|sites/blog|Next.js',
      'sites/shop|sites/shop|Vite',
    ]);
    expect(await summarise(workspace, { ignore: ['sites/blog'] })).toEqual(['|sites/shop|Vite']);
  });

  test('keeps a committed site beside an app', async () => {
    expect(await summarise({ 'index.html': PAGE, ...within('admin', VITE) })).toEqual([
      '||plain',
      'admin|admin|Vite',
    ]);
  });

  test('takes Storybook as a second app, or in place of a placeholder', async () => {
    expect(await summarise({ ...VITE, ...STORYBOOK })).toEqual(['||Vite', 'storybook||Storybook']);
    const starter = { 'src/App.tsx': 'Edit <code>src/App.tsx</code> and save' };
    expect(await summarise({ ...VITE, ...STORYBOOK, ...starter })).toEqual(['||Storybook']);
  });
});

describe('with a config', () => {
  test.each<[object, Files, object, string[]]>([
    [{ dir: 'site' }, { ...VITE, 'site/index.html': PAGE }, { isPlain: true }, []],
    [
      { dir: 'site', proxy: 'http://127.0.0.1:1' },
      { 'site/index.html': PAGE },
      { isPlain: false },
      [],
    ],
    [
      { dir: 'out' },
      manifest({ build: 'node make.js' }),
      { isPlain: false, hasPackages: true },
      ['run build'],
    ],
    [{ build: ['a', 'b'] }, {}, { isPlain: false, hasPackages: false }, ['a', 'b']],
    [{ start: './serve' }, {}, { isPlain: false, hasPackages: false }, []],
    [{ start: 'node server.js' }, NEXT, { hasPackages: true }, ['run build --no-lint']],
    [{ start: 'next dev', build: 'off' }, NEXT, { hasPackages: true }, []],
    [{ url: 'https://example.com' }, NEXT, { isPlain: false, hasPackages: false }, []],
    [
      { root: './x/' },
      within('x', manifest({ build: 'make' })),
      { root: 'x', isGuessed: false },
      ['run build'],
    ],
  ])('fills in %j', async (app, files, expected, build) => {
    const apps = await appsIn(createFolder(files), { app });
    expect(apps).toMatchObject([expected]);
    expect(apps.flatMap(buildOf)).toEqual(build);
  });

  test('has no app when it is off', async () => {
    expect(await summarise(VITE, { app: 'off' })).toEqual([]);
  });

  test.each<[object, string]>([
    [{ root: '../x' }, 'app.root "../x" leads out of the repository'],
    [{ root: 'link' }, 'app.root "link" leads out of the repository'],
    [{ root: 'gone' }, 'app.root "gone" is not a folder'],
    [{ root: 'web', dir: '../..' }, 'app.dir "../.." leads out of the repository'],
    [{ dir: 'gone' }, 'app.dir "gone" is not a folder'],
    [[{ root: 'web' }, { root: 'admin', name: 'web' }], 'Two apps are named "web"'],
    [{ pages: ['/'] }, 'there are several: admin, web'],
  ])('refuses %j', async (app, message) => {
    const folder = createFolder({ ...within('web', VITE), ...within('admin', VITE) });
    symlinkSync(createFolder(), join(folder, 'link'));
    await expect(appsIn(folder, { app })).rejects.toThrow(message);
  });
});

test('tells from file names where there is surely no app', () => {
  expect(mayHaveApp(['main.go', 'vendor/a/package.json', 'lib/index.php'])).toBe(false);
  for (const path of ['web/package.json', 'a.html', 'Procfile', 'index.php']) {
    expect(mayHaveApp([path]), path).toBe(true);
  }
});
