import { expect, test } from 'vitest';
import { checkChange, page } from '../support/pages.ts';
import { blockers, config, linked, pagesOf, routes, serverApp, WIDE } from './support.ts';

const starting = (words) => expect.stringMatching(new RegExp(`^${words}`));

test('finds pages by links and the sitemap, and leaves some alone', async () => {
  const books = [1, 2, 3, 4].map((id) => `/books/${id}`);
  const links = [...books, '/logout', '/books/1/delete', '/admin/users', '/old', '/a.pdf', '/typo'];
  const site = {
    '/': linked('Home', links),
    '/old': '/',
    '/hidden': linked('Hidden'),
    '/sitemap.xml': '<urlset><url><loc>https://shop.example/hidden</loc></url></urlset>',
    ...Object.fromEntries(books.map((route) => [route, linked(route)])),
  };
  const report = await checkChange(
    serverApp(site, 'excludePages: [/admin/**]'),
    routes({ ...site, '/hidden': linked('Hidden', [], WIDE) }),
  );
  expect(blockers(report)).toEqual(['page-overflow /hidden']);
  expect(pagesOf(report)).toEqual({
    '/': 'checked',
    '/hidden': 'checked',
    '/books/1': 'checked',
    '/books/2': 'checked',
    '/books/3': 'checked',
    '/books/4': 'checked',
    '/logout': 'skipped: it would log out',
    '/books/1/delete': 'skipped: a visit might change data',
    '/admin/users': starting('skipped: the config'),
    '/old': 'skipped: it redirects to /',
    '/typo': 'skipped: the server answers HTTP 404',
  });
});

test('a shared style that breaks only a late page of a dynamic route blocks', async () => {
  const books = [1, 2, 3, 4, 5].map((id) => `/books/${id}`);
  const site = (width) => {
    const style = `<style>pre { width: ${width}px; background: #ddd }</style>`;
    return {
      '/': linked('Home', books),
      ...Object.fromEntries(books.map((route) => [route, linked(route, [], style)])),
      '/books/5': linked('Code', [], `${style}<pre>Code</pre>`),
    };
  };
  const report = await checkChange(serverApp(site(200)), routes(site(2000)), false);
  expect(blockers(report)).toEqual(['page-overflow /books/5']);
});

test('a page that crashes, or is gone and still linked, blocks', async () => {
  const site = { '/': linked('Home', ['/a', '/b', '/c']) };
  const report = await checkChange(
    serverApp({ ...site, '/a': linked('A'), '/b': linked('B'), '/c': linked('C') }),
    routes({ ...site, '/b': 500, '/c': linked('C') }),
  );
  const messages = report.findings.map(({ message }) => message).sort();
  expect(messages).toEqual([
    '/a is gone, and pages still link to it',
    '/b no longer works: the server answers HTTP 500',
  ]);
  expect(report.verdict).toBe('fail');
});

test("a new page answers for its own defects, and not for its layout's", async () => {
  const banner = '<header class="banner" style="width: 900px">An old banner</header>';
  const report = await checkChange(
    serverApp({ '/': linked('Home', [], banner) }),
    routes({
      '/': linked('Home', ['/new'], banner),
      '/new': linked('New', [], `${banner}<script>missing()</script>`),
    }),
  );
  expect(blockers(report)).toEqual(['page-error /new']);
});

test('a page that a link or a redirect shows to be renamed keeps its old defects', async () => {
  const team = linked('Team', [], WIDE);
  const prices = linked('Prices', [], '<table width="900"><tr><td>Plan</table>');
  const report = await checkChange(
    serverApp({ '/': linked('Home', ['/team', '/prices']), '/team': team, '/prices': prices }),
    routes({
      '/': linked('Home', ['/people', '/prices']),
      '/people': team,
      '/prices': '/plans',
      '/plans': `${prices}<script>missing()</script>`,
    }),
  );
  expect(blockers(report)).toEqual(['page-error /plans']);
});

test('a single-page app has lost a route when it shows its "not found" view', async () => {
  const shell = (views) => ({
    'shell.txt': page(`<main></main><script>document.querySelector('main').innerHTML =
      ${JSON.stringify(views)}[location.pathname] ?? '<h1>No page at ' + location.pathname + '</h1>'</script>`),
  });
  const home = { '/': '<h1>Home</h1><a href="/team">Team</a> <a href="/soon">Soon</a>' };
  const server = `require('node:http').createServer((request, response) => response
    .setHeader('content-type', 'text/html').end(require('node:fs').readFileSync('shell.txt')))
    .listen(process.env.PORT, '127.0.0.1')`;
  const report = await checkChange(
    {
      ...shell({ ...home, '/team': '<h1>Team</h1>' }),
      'server.cjs': server,
      ...config('app: { start: node server.cjs }'),
    },
    shell({ ...home, '/soon': '<h1>It has come</h1>' }),
  );
  expect(report.findings.map(({ message }) => message)).toEqual([
    '/team is gone, and pages still link to it',
  ]);
  expect(pagesOf(report)['/soon']).toBe('checked');
});

test('a server that calls itself localhost has not left the site', async () => {
  const site = {
    '/': '//localhost:PORT/home',
    '/home': linked('Home', ['http://localhost:PORT/team']),
  };
  const report = await checkChange(
    serverApp({ ...site, '/team': linked('Team') }),
    routes({ ...site, '/team': 500 }),
  );
  expect(pagesOf(report)['/']).toBe('skipped: it redirects to /home');
  expect(blockers(report)).toEqual(['page-gone /team']);
});
