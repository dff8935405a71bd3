import { expect, test } from 'vitest';
import { digestOf } from '../../src/output/digest.ts';
import { checkChange, page } from '../support/pages.ts';
import { blockers, LOGIN_FORM, linked, pagesOf, routes, serverApp, WIDE } from './support.ts';

const SETUP = `setup:
  - goto: /login
  - { fill: Name, value: demo }
  - { fill: Password, value: open-sesame }
  - click: button`;

const SITE = {
  '/': linked('Home', ['/logout', '/orders']),
  '/login': page(LOGIN_FORM),
  '/orders': { private: linked('Orders') },
};
const BROKEN = routes({ ...SITE, '/orders': { private: linked('Orders', [], WIDE) } });

test('pages behind a login, a spinner or an error are unreachable, and the headline says so', async () => {
  const site = {
    ...SITE,
    '/': linked('Home', ['/orders', '/cart', '/feed', '/stats', '/down']),
    '/cart': page(LOGIN_FORM),
    '/feed': page('<nav>Menu</nav><main><div class="spinner">…</div></main>'),
    '/stats': page('<h1>Something went wrong</h1>'),
    '/down': 503,
  };
  const report = await checkChange(serverApp(site), routes({ ...site, '/unused': 404 }));
  const unreachable = (words) => expect.stringMatching(`^skipped: unreachable: .*${words}`);
  expect(pagesOf(report)).toEqual({
    '/': 'checked',
    '/login': 'checked',
    '/orders': unreachable('login'),
    '/cart': unreachable('login'),
    '/feed': unreachable('loading'),
    '/stats': unreachable('error'),
    '/down': unreachable('503'),
  });
  const { summary, nextSteps } = digestOf(report);
  expect(summary).toBe('no new problems, 2 of 7 pages checked');
  expect(nextSteps).toEqual([expect.stringContaining('`setup`')]);
});

test('a listed page behind a login fails', async () => {
  const report = await checkChange(serverApp(SITE, 'pages: [/, /orders]'), BROKEN);
  expect(report.verdict).toBe('incomplete');
  expect(pagesOf(report)['/orders']).toMatch(/^failed: it shows a login/);
});

test('setup reaches it, and the login page is still checked', async () => {
  const report = await checkChange(serverApp(SITE, SETUP), BROKEN);
  expect(pagesOf(report)).toMatchObject({ '/orders': 'checked', '/login': 'checked' });
  expect(blockers(report)).toEqual(['page-overflow /orders']);
});

test('a page that the head alone hides behind a login is no pass', async () => {
  const report = await checkChange(
    serverApp({ ...SITE, '/orders': linked('Orders') }),
    routes(SITE),
  );
  expect(report.verdict).toBe('incomplete');
});

test('an app of which no page can be reached is incomplete', async () => {
  const report = await checkChange(serverApp({ '/': 500 }), routes({ '/': 500, '/a': 404 }));
  expect(report.verdict).toBe('incomplete');
});

test('what a page shows for lack of a backend does not block', async () => {
  const script = `fetch('/api/orders').then((answer) => answer.json()).catch(() => {
    document.querySelector('h1').textContent = 'Something went wrong' })`;
  const report = await checkChange(
    { 'index.html': page('<h1>Orders</h1>') },
    { 'index.html': page(`<h1>Orders</h1><script>${script}</script>`) },
  );
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: 'error-screen', severity: 'warning' }),
  );
  expect(report.verdict).toBe('pass');
});
