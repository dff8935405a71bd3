import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBudget } from '../../src/gate/render/budget.ts';
import { check } from '../../src/index.ts';
import { mayReach } from '../../src/site/reach.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const WORKSPACE = {
  'package.json': '{ "workspaces": ["apps/*", "libs/*"] }',
  'apps/web/package.json': '{ "name": "web", "dependencies": { "@shop/ui": "*" } }',
  'apps/web/src/about.js': "import changes from '../CHANGELOG.md'; import '../../admin/theme.css';",
  'apps/admin/package.json': '{ "name": "backoffice" }',
  'apps/api/package.json': '{ "name": "@shop/api" }',
  'libs/ui/package.json': '{ "name": "@shop/ui", "dependencies": { "@shop/icons": "*" } }',
  'libs/icons/package.json': '{ "name": "@shop/icons" }',
};
const WEB = { root: 'apps/web', framework: 'Vite', config: {} };

test.each([
  ['README.md', false],
  ['.github/workflows/ci.yml', false],
  ['apps/web/src/cart.test.ts', false],
  ['apps/api/server.js', false],
  ['apps/web/CHANGELOG.md', true],
  ['apps/web/src/cart.ts', true],
  ['apps/web/docs/README.md', true],
  ['apps/web/app/e2e/page.tsx', true],
  ['apps/web/src/content/cypress/intro.md', true],
  ['apps/web/e2e/login.ts', false],
  ['apps/admin/theme.css', true],
  ['libs/icons/star.svg', true],
  ['pnpm-lock.yaml', true],
  ['.lookgate/config.yml', true],
])('%s reaches the app: %s', async (path, reaches) => {
  expect(await mayReach(WEB, createFolder(WORKSPACE), [path])).toBe(reaches);
});

test("anything may reach an app with commands of its own, or a generator's", async () => {
  const folder = createFolder(WORKSPACE);
  const served = { ...WEB, config: { services: ['node ../api/server.js'] } };
  expect(await mayReach(served, folder, ['apps/api/server.js'])).toBe(true);
  expect(await mayReach({ ...WEB, framework: 'Eleventy' }, folder, ['README.md'])).toBe(true);
});

test("a deployment's backend, and what a symbolic link leads to, reach the app", async () => {
  const folder = createFolder(WORKSPACE);
  const deployed = { ...WEB, config: { url: 'https://example.com' } };
  expect(await mayReach(deployed, folder, ['apps/api/server.js'])).toBe(true);
  symlinkSync('../../../README.md', join(folder, 'apps/web/src/intro.md'));
  expect(await mayReach(WEB, folder, ['README.md'])).toBe(true);
});

test('past the budget, the pages most likely hit are taken and the rest fail', () => {
  const job = (route, more) => ({ route, head: route, base: route, ...more });
  const budget = createBudget(['src/Pricing.vue'], 2);
  const jobs = [
    job('/a'),
    job('/b', { isUntouched: true }),
    job('/pricing'),
    job('/new', { base: undefined }),
  ];
  expect(budget.afford(jobs).map(({ route }) => route)).toEqual(['/b', '/pricing', '/new']);
  expect(budget.exceeded).toMatchObject([{ subject: '/a', state: 'failed' }]);
  expect(budget.room()).toBe(0);
});

test('a change that may reach more pages than the limit is refused before any is opened', async () => {
  const pages = Array.from({ length: 1001 }, (_, index) => [
    `page-${index}.html`,
    '<!doctype html><link rel="stylesheet" href="site.css"><p>Mugs</p>',
  ]);
  const repo = createRepo({ ...Object.fromEntries(pages), 'site.css': 'p { color: #111 }' });
  repo.write({ 'site.css': 'p { color: #222 }' });
  const { verdict, coverage } = await check({ cwd: repo.dir, only: ['pages'] });
  expect(verdict).toBe('incomplete');
  expect(coverage.filter(({ state }) => state !== 'skipped')).toMatchObject([
    { state: 'failed', reason: expect.stringMatching(/1001 pages, and only 1000.*excludePages/) },
  ]);
});
