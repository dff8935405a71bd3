import { expect, onTestFinished, test } from 'vitest';
import { ranChangedCode, withoutData, withoutNames } from '../../src/probe/changed-code.ts';
import { serveFolder } from '../../src/site/serve.ts';
import { createFolder } from '../support/repo.ts';

test.each([
  ['globalThis.__sveltekit_1x9kq2a.data', 'globalThis.__sveltekit_7hd0w3.data'],
  ['load(__vite__mapDeps([9,10,2]))', 'load(__vite__mapDeps([0,1]))'],
  ['()=>import("./BxYzAbCd.js")', '()=>import("./D9_k-2Qa.js")'],
  ['e=>n(1234).bind(n,567)', 't=>r(8765).bind(r,4321)'],
])('%s is the same code in the next build', (before, after) => {
  expect(withoutNames(after)).toBe(withoutNames(before));
});

test.each([
  ['register("/team")', false],
  ['register("/staff")', true],
  ['const a={class:"staff"},b=Object.assign(c(a))', false],
])('against a script that the base only prefetches, %s is changed: %s', async (code, isChanged) => {
  const server = await serveFolder(createFolder({ 'team.js': 'register("/team")' }));
  onTestFinished(() => server.close());
  const url = 'http://127.0.0.1:1/team.js';
  const head = {
    log: { requests: [{ url, type: 'Script', status: 200 }] },
    source: async () => code,
    takeCalls: async () => new Map([[url, [{ start: 0, end: code.length, isTop: true }]]]),
  };
  const base = { log: { requests: [{ url: `${server.origin}/team.js`, type: 'Other' }] } };
  expect(await ranChangedCode(head, base, { scripts: new Map(), old: new Set() })).toBe(isChanged);
});

test.each([
  ['()=>innerWidth<768', '()=>innerWidth<900'],
  ['e=>draw({width:300})', 'e=>draw({width:3000})'],
])('%s is other code than %s', (before, after) => {
  expect(withoutNames(after)).not.toBe(withoutNames(before));
});

test('what a build or a server writes into an inline script is no change of code', () => {
  const inline = (id, hash, word) =>
    withoutData(
      `start({ buildId: "${id}", token: '${id}' }, "./entry/start.${hash}.js", "${word}")`,
    );
  const before = inline('3f9a1c07e2b4', 'BxYzAbCd', 'light');
  expect(inline('77c0de41aa90', 'D9k52Qa1', 'light')).toBe(before);
  expect(inline('3f9a1c07e2b4', 'BxYzAbCd', 'dark')).not.toBe(before);
});
