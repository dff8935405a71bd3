import { afterEach, expect, test, vi } from 'vitest';
import { createOutside } from '../../src/browser/outside.ts';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['https://www.googletagmanager.com/gtag/js', [], 'analytics'],
  ['https://cdn.ads.example/a.js', ['ads.example'], 'blocked'],
  ['https://cdn.ads.example/a.js', ['*.ads.example'], 'blocked'],
  ['https://shop.example/ads/a.js', ['https://shop.example/ads/*'], 'blocked'],
  ['https://shop.example/a.js', ['*'], 'blocked'],
  ['https://shop.example/a.js', ['https://shop.example'], 'blocked'],
  ['https://notads.example/a.js', ['ads.example'], 'unreachable'],
])('%s with the block list %j is %s', async (url, block, state) => {
  // A guard: whatever the outcome, nothing may leave this machine.
  vi.stubGlobal('fetch', () => Promise.reject(new Error('offline')));
  expect(await createOutside(block)({ url, method: 'GET', headers: {} })).toEqual({ state });
});
