import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveFolder } from '../../src/site/serve.ts';
import { createFolder } from '../support/repo.ts';

async function serve(dir: string, boundary?: string): Promise<(path: string) => Promise<Response>> {
  const server = await serveFolder(dir, boundary);
  onTestFinished(() => server.close());
  return (path) => fetch(server.origin + path, { redirect: 'manual' });
}

test.each(['a b.css', 'a#b.css', 'a?b.css', '100%.css', 'a%20b.css', 'ü文.css', '.hidden.css'])(
  'serves %s with its type, to be cached',
  async (name) => {
    const get = await serve(createFolder({ [`sub/${name}`]: name }));
    const response = await get(`/sub/${encodeURIComponent(name)}?v=1`);
    expect(await response.text()).toBe(name);
    expect(response.headers.get('content-type')).toMatch(/^text\/css/);
    expect(response.headers.get('cache-control')).toMatch(/max-age=[1-9]/);
  },
);

test('answers folders and names without .html as static hosts do', async () => {
  const get = await serve(createFolder({ 'a b/index.html': 'folder', 'about.html': 'about' }));
  expect((await get('/a%20b?q=1')).headers.get('location')).toBe('/a%20b/?q=1');
  expect(await (await get('/a%20b/')).text()).toBe('folder');
  expect(await (await get('/about')).text()).toBe('about');
  expect((await get('/')).status).toBe(404);
  expect((await get('/about.html/x')).status).toBe(404);
  expect((await get('/%zz')).status).toBe(400);
});

test('serves nothing of .git or beyond the boundary', async () => {
  const top = createFolder({
    'private.txt': 'private',
    'checkout/common.txt': 'shared',
    'checkout/site/.git/config': 'git',
  });
  const site = join(top, 'checkout/site');
  symlinkSync('../common.txt', join(site, 'common.txt'));
  symlinkSync('../..', join(site, 'top'));
  symlinkSync('.git/config', join(site, 'config.txt'));

  const get = await serve(site, join(top, 'checkout'));
  expect(await (await get('/common.txt')).text()).toBe('shared');
  for (const path of ['/top/private.txt', '/.git/config', '/config.txt', '/..%2Fcommon.txt']) {
    expect((await get(path)).status, path).toBe(404);
  }
  const getNarrow = await serve(site);
  expect((await getNarrow('/common.txt')).status).toBe(404);
});

test('close drops a connection that is still open', async () => {
  const server = await serveFolder(createFolder({ 'index.html': 'home' }));
  const socket = connect(Number(new URL(server.origin).port), '127.0.0.1');
  socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\nGET / HTTP/1.1\r\n');
  await once(socket, 'data');
  await Promise.all([once(socket, 'close'), server.close()]);
  await expect(fetch(server.origin)).rejects.toThrow();
});

const NAVIGATION = { accept: 'text/html', 'sec-fetch-dest': 'document' };

test('mounts a single-page app under its base path, with a fallback for navigations alone', async () => {
  const dir = createFolder({ 'index.html': 'shell', 'app.js': 'code', 'a/index.html': 'a' });
  const server = await serveFolder(dir, dir, { basePath: '/shop/', fallback: 'index.html' });
  onTestFinished(() => server.close());
  const get = (path: string, headers: Record<string, string> = {}): Promise<Response> =>
    fetch(server.origin + path, { redirect: 'manual', headers });

  expect((await get('/?q=1')).headers.get('location')).toBe('/shop/?q=1');
  expect((await get('/shop')).headers.get('location')).toBe('/shop/');
  expect((await get('/shop/a')).headers.get('location')).toBe('/shop/a/');
  expect(await (await get('/shop/app.js')).text()).toBe('code');
  const page = await get('/shop/users/1', NAVIGATION);
  expect([page.status, await page.text()]).toEqual([200, 'shell']);
  expect((await get('/app.js')).status).toBe(404);
  expect((await get('/shopping', NAVIGATION)).status).toBe(404);
  expect((await get('/shop/gone.js')).status).toBe(404);
  expect((await get('/shop/part', { ...NAVIGATION, 'sec-fetch-dest': 'empty' })).status).toBe(404);
});

test("answers a missing page with the site's own 404.html", async () => {
  const server = await serveFolder(createFolder({ '404.html': 'lost' }));
  onTestFinished(() => server.close());
  const page = await fetch(`${server.origin}/gone`, { headers: NAVIGATION });
  expect([page.status, await page.text()]).toEqual([404, 'lost']);
});
