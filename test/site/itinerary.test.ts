import { expect, test } from 'vitest';
import { isLogout } from '../../src/browser/access/addresses.ts';
import { createItinerary } from '../../src/site/itinerary.ts';
import { fillPattern, patternMatcher } from '../../src/site/patterns.ts';
import { identityOf, isForGuests } from '../../src/site/route-kinds.ts';

const itineraryWith = (options) =>
  createItinerary({ patterns: [], config: {}, basePath: '', changedPaths: [], ...options });

test.each([
  ['/blog/:slug', ['/blog/a', '/blog/a/', '/blog/a.html?x=1'], ['/blog', '/blog/a/b']],
  ['/users/:id?', ['/users', '/users/7'], ['/users7']],
  ['/docs/*path', ['/docs/a/b', '/docs'], ['/doc/a']],
  ['/shop/#/items/:id', ['/shop/#/items/7'], ['/shop/items/7']],
])('%s matches its own routes', (pattern, own, others) => {
  expect([...own, ...others].filter(patternMatcher(pattern))).toEqual(own);
});

test('params fill a pattern side by side, as text', () => {
  const params = { user: ['a b', 'c'], post: 1 };
  expect(fillPattern('/:user/:post/:tab?', params)).toEqual(['/a%20b/1', '/c/1']);
  expect(fillPattern('/:user/:constructor', params)).toEqual([]);
});

test('the post that changed is a sample, wherever it stands', () => {
  const changedPaths = ['content/2024-01-02-Post-E.md', 'content/post-f/index.md'];
  const { admit } = itineraryWith({ patterns: ['/blog/:slug'], changedPaths });
  const routes = [...'abcdef'].map((letter) => `/blog/post-${letter}/`);
  expect(routes.filter((route) => !admit(route, 'declared'))).toEqual(['/blog/post-d/']);
});

test('past the spare pages, the rest are said not to be checked', () => {
  const { admit, skipped } = itineraryWith({ patterns: ['/blog/:slug'], spare: 2 });
  for (const letter of 'abcdef') admit(`/blog/${letter}`, 'declared');
  expect(skipped).toMatchObject([
    { subject: '/blog/f', reason: expect.stringMatching(/^not checked/) },
  ]);
});

test('a dynamic route with no sample is unreachable', () => {
  const itinerary = itineraryWith({ patterns: ['/users/:id', '/posts/:id'] });
  itinerary.admit('/posts/1', 'linked');
  expect(itinerary.unsampled()).toMatchObject([
    { subject: '/users/:id', reason: expect.stringContaining('params') },
  ]);
});

test('a crawl ends', () => {
  const { admit, skipped } = itineraryWith({});
  const routes = Array.from({ length: 300 }, (_, index) => `/page${index}`);
  expect(routes.filter((route) => admit(route, 'linked'))).toHaveLength(200);
  expect(skipped).toHaveLength(100);
});

test('names tell logouts and logins from their lookalikes', () => {
  const logouts = [
    '/logout',
    '/users/sign_out',
    '/api/auth/signOut',
    '/?action=logout',
    '/#/log-off',
    '/logout/__data.json',
    '/doLogout.php',
    '/?logout=1',
    '/d%C3%A9connexion',
  ];
  const others = [
    '/blog/outings',
    '/catalog-outlet',
    '/icons/logout.svg',
    '/logout/page.js',
    '/api/logout-timeout',
    '/iframe.html?id=menu--logout&viewMode=story',
  ];
  expect([...logouts, ...others].filter(isLogout)).toEqual(logouts);
  expect(['/auth/sign-in', '/authors', '/a?next=/login'].filter(isForGuests)).toEqual([
    '/auth/sign-in',
  ]);
  expect(new Set(['/a', '/a/', '/a/index.html', '/a.html', '/a/#/'].map(identityOf)).size).toBe(1);
});

test('an entry of excludePages with ! is an exception, and never excludes the rest', () => {
  const { allows } = itineraryWith({ config: { excludePages: ['/admin/**', '!/admin/help'] } });
  expect(['/', '/admin/users', '/admin/help'].filter((route) => allows(route))).toEqual([
    '/',
    '/admin/help',
  ]);
});

test('a link to a file is no page, and a name with a dot is', () => {
  const { admit } = itineraryWith({});
  expect(['/feed.xml', '/users/a.name'].filter((route) => admit(route, 'linked'))).toEqual([
    '/users/a.name',
  ]);
});
