import { describe, expect, test } from 'vitest';
import type { Serving } from '../../src/site/app.ts';
import { appsIn, manifest, PAGE, SHELL, VITE } from '../support/apps.ts';
import { createFolder, type Files, writeFiles } from '../support/repo.ts';

interface Built {
  serving: Serving | undefined;
  routes: string[];
}

/** Detects the app in `sources`, and asks about a copy in which a build has written `output`. */
async function built(sources: Files, output: Files, config?: object): Promise<Built> {
  const [app] = await appsIn(createFolder(sources), config);
  if (!app) throw new Error('No app was found.');
  const folder = createFolder(sources);
  writeFiles(folder, output);
  const serving = await app.serving(folder);
  const routes = await app.routes(folder, serving);
  return { serving, routes: routes.map(({ pattern }) => pattern).sort() };
}

const loading = (script: string): string => `<!doctype html><script src="${script}"></script>`;
const empty = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, '']));
const MAKE = { app: { build: 'make' } };

describe('the output of a build', () => {
  test('gives its folder, its base path and its fallback', async () => {
    const output = {
      'www/index.html': loading('/my/shop/assets/a.js'),
      'www/assets/a.js': '',
      'stats.html': PAGE,
    };
    expect(await built(VITE, output)).toEqual({
      serving: { dir: 'www', basePath: '/my/shop', fallback: 'index.html' },
      routes: ['/my/shop/'],
    });
  });

  test.each<[string, Files, Files, object | undefined]>([
    ['pages with no home page', {}, { 'o/p/a.html': loading('/a.js'), 'o/a.js': '' }, { dir: 'o' }],
    [
      'a deep folder',
      {},
      { 'dist/x/browser/index.html': `<base href="/x/">${PAGE}` },
      { dir: 'dist/x/browser', basePath: '/x' },
    ],
    [
      'a new folder beside a stale one',
      { 'dist/index.html': PAGE },
      { 'o/index.html': PAGE },
      { dir: 'o' },
    ],
    [
      'a committed folder',
      { 'dist/index.html': PAGE },
      { 'dist/new/index.html': PAGE },
      { dir: 'dist' },
    ],
    ['committed pages', { 'site/index.html': PAGE }, { 'site/a.css': '' }, { dir: 'site' }],
    ['no page', {}, { 'dist/index.js': '' }, undefined],
  ])('is found for %s', async (_, sources, output, serving) => {
    expect((await built(sources, output, MAKE)).serving).toEqual(serving);
  });

  test.each([
    ['/about', '/about'],
    ['about.html', '/about.html'],
  ])('has the routes that a link to %s implies', async (link, route) => {
    const output = {
      'out/index.html': `${PAGE}<a href="${link}">About</a>`,
      'out/about.html': PAGE,
      'out/a b/index.html': PAGE,
      'out/404.html': PAGE,
      'out/500.html': PAGE,
      'out/old.html': `${PAGE}<meta http-equiv="refresh" content="0;url=/">`,
    };
    expect(await built({}, output, MAKE)).toEqual({
      serving: { dir: 'out' },
      routes: ['/', '/a%20b/', route],
    });
  });
});

describe('Next.js', () => {
  const sources = {
    ...manifest({}, { next: '15' }),
    ...empty(
      'src/app/(shop)/cart/page.tsx',
      'src/app/blog/[slug]/page.tsx',
      'src/app/docs/[[...path]]/page.mdx',
    ),
    ...empty(
      'src/app/_parts/page.tsx',
      'src/app/@modal/a/page.tsx',
      'src/app/(.)b/page.tsx',
      'src/app/feed/route.ts',
    ),
    ...empty(
      'src/pages/_app.tsx',
      'src/pages/404.tsx',
      'src/pages/api/a.ts',
      'src/pages/old/index.tsx',
    ),
  };
  const routes = { '/blog/one': { dataRoute: '/blog/one.rsc' }, '/icon.png': { dataRoute: null } };
  const output = {
    '.next/routes-manifest.json': '{ "basePath": "/x" }',
    '.next/prerender-manifest.json': JSON.stringify({ routes }),
  };

  test('is started, with the routes of both routers', async () => {
    expect(await built(sources, output)).toEqual({
      serving: { start: expect.stringContaining('next start -H 127.0.0.1'), basePath: '/x' },
      routes: ['/x/', '/x/blog/:slug', '/x/blog/one', '/x/cart', '/x/docs/*path', '/x/old'],
    });
  });

  test('is served as files once exported', async () => {
    const exported = { '.next/export-detail.json': '{ "success": true }', 'out/index.html': PAGE };
    expect((await built(sources, { ...output, ...exported })).serving).toEqual({
      dir: 'out',
      basePath: '/x',
    });
  });

  test('has routes without a build, for a deployment', async () => {
    const config = { 'next.config.js': "export default { basePath: '/y' }" };
    const { serving, routes } = await built(
      { ...sources, ...config },
      {},
      { app: { url: 'https://example.com' } },
    );
    expect(serving).toBeUndefined();
    expect(routes).toContain('/y/cart');
  });
});

test('Astro has its built pages and the patterns behind them', async () => {
  const sources = {
    'astro.config.mjs': 'export {}',
    ...empty('src/pages/[id].astro', 'src/pages/draft.md'),
  };
  const { routes } = await built(sources, { 'dist/index.html': PAGE, 'dist/1/index.html': PAGE });
  expect(routes).toEqual(['/', '/1/', '/:id']);
});

test('Nuxt starts its built server', async () => {
  const sources = {
    ...manifest({}, { nuxt: '3' }),
    ...empty('pages/a/[[id]].vue', 'pages/b/index/_id.vue'),
  };
  const output = {
    '.output/server/index.mjs': '',
    '.output/server/chunks/nitro/nitro.mjs': '{ "app": {\n "baseURL": "/x/" } }',
  };
  expect(await built(sources, output)).toEqual({
    serving: { start: 'HOST=127.0.0.1 node .output/server/index.mjs', basePath: '/x' },
    routes: ['/x/', '/x/a/:id?', '/x/b/:id'],
  });
});

test('SvelteKit is previewed', async () => {
  const sources = {
    ...manifest({}, { '@sveltejs/kit': '2' }),
    ...empty('src/routes/(a)/b/[id=number]/+page@.svelte', 'src/routes/feed/+server.js'),
  };
  const output = {
    ...empty('.svelte-kit/output/server/index.js'),
    '.svelte-kit/output/server/manifest.js': 'appDir: "_app", appPath: "x/_app",',
    '.svelte-kit/output/prerendered/pages/b/1.html': PAGE,
    '.svelte-kit/output/prerendered/pages/b/*.html': PAGE,
  };
  expect(await built(sources, output)).toEqual({
    serving: { start: expect.stringContaining('vite preview --host 127.0.0.1'), basePath: '/x' },
    routes: ['/x/', '/x/b/1', '/x/b/:id'],
  });
});

test('Storybook has a page for each story, and no other', async () => {
  const entries = {
    a: { id: 'button--big', type: 'story' },
    b: { id: 'button--docs', type: 'docs' },
  };
  const output = {
    'sb/index.html': PAGE,
    'sb/iframe.html': PAGE,
    'sb/index.json': JSON.stringify({ entries }),
  };
  expect(await built(empty('.storybook/main.js'), output)).toEqual({
    serving: { dir: 'sb' },
    routes: ['/iframe.html?id=button--big&viewMode=story'],
  });
});

test.each<[string, Files, string[]]>([
  [
    'react-router',
    {
      'src/routes.tsx': `import { adminRoutes } from '@/admin';
        const menu = [{ path: '/menu', title: 'Menu', children: [{ path: '/entry' }] }];
        export const routes = [
          { element: <Layout />, children: [
            { path: 'users', element: <Users />, children: [{ index: true, element: <List /> }, { path: ':id', Component }] },
            { path: 'old', element: <Navigate to="/" /> },
          ] },
          { path: 'admin', children: adminRoutes },
          { path: paths.secret, children: [{ path: 'lost', element: <Lost /> }] },
          { path: '*', element: <NotFound /> },
        ];`,
      'src/admin/index.ts':
        "export const adminRoutes = [{ path: 'log', lazy: () => import('./log') }];",
    },
    ['/admin/log', '/users', '/users/:id'],
  ],
  [
    'react-router-dom',
    {
      'src/App.jsx': `import Shop from './Shop';
        export default () => <HashRouter><Routes>
          <Route path="a" element={<A />}><Route path={'b/:id?'} element={<B />} /></Route>
          <Route path="shop/*" element={<Shop />} />
        </Routes></HashRouter>;`,
      'src/Shop.jsx': 'export default () => <Route path="/cart" element={<Cart />} />;',
    },
    ['/#/a/b/:id?', '/#/shop/cart'],
  ],
  [
    'wouter',
    {
      'src/App.jsx':
        '<><Route path="/a">Hello</Route><Route path="/b"><B /></Route><Route path="/c"><Redirect to="/" /></Route></>',
    },
    ['/a', '/b'],
  ],
  [
    'vue-router',
    {
      'src/router.js': `const routes = [
        { path: '/a', component: A, children: [{ path: '', component: B }, { path: ':id(\\\\d+)', component: C }, { path: '/top', component: D }] },
        { path: '/old', redirect: '/a' },
        { path: '/:rest(.*)*', component: Lost },
      ];`,
    },
    ['/a', '/a/:id', '/top'],
  ],
  [
    'svelte-routing',
    {
      'src/App.svelte': `<script>import Admin from './Admin.svelte';</script>
        <Route path="admin/*rest" component={Admin} /><Route path="about"><About /></Route>`,
      'src/Admin.svelte': '<Route path="log" component="{Log}" />',
    },
    ['/about', '/admin/log'],
  ],
  [
    'svelte-spa-router',
    { 'src/routes.js': "export default { '/a/:id': A, '*': Lost };" },
    ['/#/a/:id'],
  ],
  [
    '@angular/router',
    {
      'src/app/app.routes.ts': `export const routes: Routes = [
        { path: 'shop', loadChildren: () => import('./shop.routes').then((m) => m.routes) },
        { path: '', redirectTo: 'shop' }, { path: '**', component: Lost }];`,
      'src/app/shop.routes.ts': "export const routes = [{ path: 'cart', component: Cart }];",
    },
    ['/shop/cart'],
  ],
  [
    '@tanstack/react-router',
    {
      'src/routes/a.tsx': "createFileRoute('/_auth/posts_/$id')({})",
      'src/routes/b.tsx': "createFileRoute('/_auth')({})",
    },
    ['/posts/:id'],
  ],
])('reads the routes of %s', async (router, files, expected) => {
  const sources = {
    ...manifest({ build: 'vite build' }, { [router]: 'latest' }),
    'index.html': SHELL,
    ...files,
  };
  const { routes } = await built(sources, { 'dist/index.html': PAGE });
  expect(routes).toEqual(['/', ...expected]);
});
