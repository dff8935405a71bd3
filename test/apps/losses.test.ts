import { expect, test } from 'vitest';
import { checkChange, page } from '../support/pages.ts';
import {
  blockers,
  config,
  LOGIN_FORM,
  linked,
  pagesOf,
  routes,
  serverApp,
  stepsOf,
  WIDE,
} from './support.ts';

test('an app that loses its only page, or has none to show, is no pass', async () => {
  const lost = await checkChange(serverApp({ '/': linked('Home') }), routes({}));
  expect(lost.verdict).not.toBe('pass');
  const none = await checkChange(serverApp({}), routes({ '/unlinked': 404 }));
  expect(stepsOf(none)).toEqual([expect.stringMatching(/^failed: not one page.*\/: .*HTTP 404/)]);
});

test('a crash blocks behind a redirect, and where the base asked for a login', async () => {
  const site = {
    '/': linked('Home', ['/a', '/b', '/c', '/d']),
    '/login': page(LOGIN_FORM),
    '/oops': page('<h1>Something went wrong</h1>'),
    '/not-found': linked('No such page'),
  };
  const report = await checkChange(
    serverApp({ ...site, '/a': linked('A'), '/b': '/login', '/c': 401, '/d': linked('D') }),
    routes({ ...site, '/a': '/oops', '/b': 500, '/c': 500, '/d': '/not-found' }),
  );
  expect(report.findings.map(({ message }) => message).sort()).toEqual([
    '/a no longer works: it redirects to /oops, which shows an error',
    '/b no longer works: the server answers HTTP 500',
    '/d is gone, and pages still link to it',
  ]);
  expect(pagesOf(report)['/c']).toBe('failed: the server answers HTTP 500');
});

test('a login at the front door is checked, and what is behind it is counted', async () => {
  const door = { '/': page(LOGIN_FORM) };
  const both = await checkChange(serverApp(door), routes({ '/': page(LOGIN_FORM + WIDE) }));
  expect(blockers(both)).toEqual(['page-overflow /']);
  expect(pagesOf(both)['/*']).toMatch(/^skipped: unreachable: .*setup/);

  const locked = await checkChange(serverApp({ '/': linked('Home') }), routes(door));
  expect(pagesOf(locked)['/']).toMatch(/^failed: on the head alone/);
});

test('a saved login that opens nothing makes the run incomplete', async () => {
  const site = { '/': { private: linked('Home') }, '/login': page(LOGIN_FORM) };
  const stateOf = (value) => ({
    'auth.json': JSON.stringify({ cookies: [{ name: 'session', value, domain: 'localhost' }] }),
  });
  const app = serverApp(site, 'storageState: auth.json');
  const change = routes({ ...site, '/': { private: linked('Home', [], WIDE) } });
  const stale = await checkChange({ ...app, ...stateOf('0') }, change);
  expect(stepsOf(stale)).toEqual([expect.stringMatching(/^failed: the login .*storageState/)]);
  const fresh = await checkChange({ ...app, ...stateOf('1') }, change);
  expect(blockers(fresh)).toEqual(['page-overflow /']);
});

test('an app that detection no longer finds is failed, unless its folder went too', async () => {
  const app = (root) => ({
    [`${root}/package.json`]: JSON.stringify({
      scripts: { build: 'vite build' },
      devDependencies: { vite: '*' },
    }),
    [`${root}/index.html`]: page('<script type="module" src="/main.ts"></script>'),
    [`${root}/main.ts`]: '',
  });
  const report = await checkChange(
    { 'index.html': linked('Home'), ...app('apps/admin'), ...app('apps/old'), ...config('') },
    {
      'apps/admin/index.html': null,
      ...Object.fromEntries(Object.keys(app('apps/old')).map((path) => [path, null])),
    },
    false,
  );
  expect(stepsOf(report)).toEqual([
    expect.stringMatching(/^failed: the base has a site in apps\/admin/),
    'skipped: the change removes it',
  ]);
});

test('a base that bad luck stopped lets no defect through', async () => {
  const flaky = `  prepare: test $LOOKGATE_SIDE = head || (echo read ECONNRESET; exit 1)`;
  const app = serverApp({ '/': linked('Home') }, flaky);
  const broken = await checkChange(app, routes({ '/': linked('Home', [], WIDE) }));
  expect(broken.verdict).toBe('incomplete');
  expect((await checkChange(app, routes({ '/': linked('New') }))).verdict).toBe('pass');
});

test("what a page says of a variable's value is hidden", async ({ onTestFinished }) => {
  process.env.SHOP_KEY = 'key-7f3a9';
  onTestFinished(() => void delete process.env.SHOP_KEY);
  const report = await checkChange(
    serverApp({ '/': linked('Home') }, '  env: { KEY: $SHOP_KEY }'),
    routes({ '/': linked('Home', [], '<script>throw Error("Bad " + "key-7f3a9")</script>') }),
  );
  expect(report.findings).toMatchObject([{ message: expect.stringContaining('Bad ***') }]);
});
