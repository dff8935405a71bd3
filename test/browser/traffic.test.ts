import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createOutside } from '../../src/browser/outside.ts';
import { createTabPool } from '../../src/browser/pool.ts';
import { startServer } from '../support/server.ts';

const SIZE = { width: 375, height: 667 };

test('what the page before asks for as it goes is no part of the next', async () => {
  const held = new Map<string, ServerResponse>();
  const origin = await startServer(({ url = '' }, response) => {
    held.set(url, response.setHeader('content-type', 'text/html'));
    if (url === '/first') response.end('<p>Opening hours</p>');
    if (held.has('/second') && held.has('/cue')) held.get('/cue')?.end();
    if (url === '/late.woff') held.get('/second')?.end('<p>Prices</p>');
    if (url === '/favicon.ico') response.end();
  });
  const pool = createTabPool({
    now: 0,
    selectors: [],
    outside: createOutside([]),
    timeoutMs: 10_000,
  });
  onTestFinished(pool.close);

  await pool.use('head', {}, async (tab) => {
    await tab.load(`${origin}/first`, '/first', SIZE);
    await tab.run(`void fetch('/cue').then(() => new FontFace('late', 'url(/late.woff)').load())`);
    await tab.load(`${origin}/second`, '/second', SIZE);
    expect(tab.log.requests.map(({ url }) => url)).toEqual([`${origin}/second`]);
  });
});
