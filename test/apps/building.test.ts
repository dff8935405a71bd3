import { expect, test } from 'vitest';
import { digestOf } from '../../src/output/digest.ts';
import { checkChange, page } from '../support/pages.ts';
import { blockers, config, pagesOf, stepsOf, WIDE } from './support.ts';

const source = (body) => `module.exports =\n  ${JSON.stringify(page(body))};\n`;
const BUILD = `const fs = require('node:fs');
fs.mkdirSync('out');
fs.writeFileSync('out/index.html', require('./home.cjs'));`;
const BROKEN = { 'home.cjs': 'const a = 1;\nconst b = ;\n' };
const APP = {
  'build.cjs': BUILD,
  'home.cjs': source('<h1>Home</h1>'),
  ...config('app: { build: node build.cjs, dir: out }'),
};

test("a head that does not build is build-failed, on the compiler's line", async () => {
  const report = await checkChange(APP, BROKEN);
  expect(report.findings).toMatchObject([
    {
      rule: 'build-failed',
      message: expect.stringContaining('Unexpected token'),
      location: { path: 'home.cjs', line: 2 },
    },
  ]);
  expect(stepsOf(report)).toEqual(['failed: the head does not run']);
});

test('the repair of a base that does not build passes, unless it crashes', async () => {
  const repair = await checkChange({ ...APP, ...BROKEN }, { 'home.cjs': source(WIDE) });
  expect(repair.verdict).toBe('pass');
  expect(repair.findings).toMatchObject([{ rule: 'page-overflow', severity: 'warning' }]);
  expect(stepsOf(repair)).toEqual([expect.stringMatching(/^skipped: it does not run/)]);

  const crash = { 'home.cjs': source('<h1>Home</h1><script>missing()</script>') };
  expect(blockers(await checkChange({ ...APP, ...BROKEN }, crash))).toEqual(['page-error /']);
});

test('where neither side builds, the run is incomplete and quotes the log', async () => {
  const report = await checkChange({ ...APP, ...BROKEN }, { 'build.cjs': `${BUILD}\n` });
  expect(report).toMatchObject({ verdict: 'incomplete', findings: [] });
  expect(stepsOf(report)).toEqual([expect.stringMatching(/neither.*Unexpected token/s)]);
});

test('each side is built by its own config', async () => {
  const report = await checkChange(
    { ...APP, 'home.cjs': source(WIDE) },
    { 'build.cjs': null, 'make.cjs': BUILD, ...config('app: { build: node make.cjs, dir: out }') },
  );
  expect(report.findings).toMatchObject([{ rule: 'page-overflow', status: 'existing' }]);
});

test('each app of a monorepo has its own pages', async () => {
  const within = (root) => ({
    [`${root}/build.cjs`]: BUILD,
    [`${root}/home.cjs`]: APP['home.cjs'],
  });
  const entry = (root) => `  - { root: ${root}, build: node build.cjs, dir: out }\n`;
  const report = await checkChange(
    { ...within('shop'), ...within('admin'), ...config(`app:\n${entry('shop')}${entry('admin')}`) },
    { 'admin/home.cjs': source(WIDE) },
  );
  expect(blockers(report)).toEqual(['page-overflow admin:/']);
  expect(Object.keys(pagesOf(report))).toEqual(['shop:/', 'admin:/']);
});

test('a repository with no site passes, and says so', async () => {
  const library = { 'package.json': '{ "scripts": { "build": "exit 1" } }', 'index.js': '' };
  const report = await checkChange(library, { 'index.js': 'export {};\n' });
  expect(digestOf(report)).toMatchObject({
    title: 'Passed',
    summary: 'no new problems, no page rendered',
  });
});
