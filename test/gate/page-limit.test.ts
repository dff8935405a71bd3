import { expect, test, vi } from 'vitest';
import { check } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createRepo } from '../support/repo.ts';

// The real limit would take the test minutes to reach.
vi.mock(import('../../src/report/limits.ts'), async (original) => {
  const real = await original();
  return { ...real, LIMITS: { ...real.LIMITS, pages: 2 as 1000 } };
});

test('past the limit on pages, the rest fail and the run is incomplete', async () => {
  const styled = (title: string): string =>
    page(`<link rel="stylesheet" href="/site.css"><h1>${title}</h1>`);
  const repo = createRepo({
    'index.html': styled('Shop'),
    'about.html': styled('About'),
    'terms.html': styled('Terms'),
    'site.css': 'h1 { color: #111 }\n',
  });
  repo.write({ 'site.css': 'h1 { color: #036 }\n' });

  const { verdict, coverage } = await check({ cwd: repo.dir, only: ['pages'] });
  const pages = coverage.filter(({ kind }) => kind === 'page');
  expect(pages.map(({ state }) => state).sort()).toEqual(['checked', 'checked', 'failed']);
  expect(pages.find(({ state }) => state === 'failed')?.reason).toContain('only 2 pages');
  expect(verdict).toBe('incomplete');
});
