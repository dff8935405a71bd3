import { expect, onTestFinished, test } from 'vitest';
import { ranChangedCode, withoutNames } from '../../src/probe/changed-code.ts';
import { serveFolder } from '../../src/site/serve.ts';
import { createFolder } from '../support/repo.ts';

test.each([
  ['globalThis.__sveltekit_1x9kq2a.data', 'globalThis.__sveltekit_7hd0w3.data'],
  ['load(__vite__mapDeps([9,10,2]))', 'load(__vite__mapDeps([0,1]))'],
])('%s is the same code in the next build', (before, after) => {
  expect(withoutNames(after)).toBe(withoutNames(before));
});

test.each([
  ['register("/team")', false],
  ['register("/staff")', true],
])('against a script that the base only prefetches, %s is changed: %s', async (code, isChanged) => {
  const server = await serveFolder(createFolder({ 'team.js': 'register("/team")' }));
  onTestFinished(() => server.close());
  const url = 'http://127.0.0.1:1/team.js';
  const head = {
    log: { requests: [{ url, type: 'Script', status: 200 }] },
    source: async () => code,
    takeCalls: async () => new Map([[url, [[0, code.length]]]]),
  };
  const base = { log: { requests: [{ url: `${server.origin}/team.js`, type: 'Other' }] } };
  expect(await ranChangedCode(head, base, { scripts: new Map(), old: new Set() })).toBe(isChanged);
});
