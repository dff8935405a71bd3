import { expect, test } from 'vitest';
import { waitForPreview } from '../../src/site/preview.ts';
import { startServer } from '../support/server.ts';

const commit = '3f9a1c07'.repeat(5);
const wait = (url, options = {}) =>
  waitForPreview({ url, headers: {}, commit, timeoutMs: 100, ...options });

test('waits until the version route shows the commit', async () => {
  let asked = 0;
  const url = await startServer((_, response) => response.end(++asked < 3 ? 'abcdef1' : '3f9a1c0'));
  await wait(url, { version: '/v', timeoutMs: 20_000 });
  expect(asked).toBe(3);
});

test('a commit in the path is proof, and one in the query or redirected away is not', async () => {
  const url = await startServer((request, response) => {
    if (request.url.startsWith('/gone')) response.writeHead(302, { location: '/' });
    response.end('old');
  });
  expect(await wait(`${url}/${commit}/`)).toEqual({ notes: [] });
  await expect(wait(`${url}/?v=${commit}`)).rejects.toThrow('app.version');
  await expect(wait(`${url}/gone/${commit}`)).rejects.toThrow('older build');
  expect((await wait(url, { commit: 'working-tree' })).notes).toHaveLength(1);
});

test('a protected deployment fails at once, and names headers', async () => {
  const url = await startServer(({ headers }, response) =>
    response.writeHead(headers.pass ? 200 : 401).end(commit),
  );
  await expect(wait(url, { timeoutMs: 600_000 })).rejects.toThrow(/401.*app\.headers/);
  expect(await wait(url, { headers: { pass: 'yes' } })).toEqual({ notes: [] });
});
