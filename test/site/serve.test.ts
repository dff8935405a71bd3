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
