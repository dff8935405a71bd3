import { expect, test, vi } from 'vitest';
import { check } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createRepo } from '../support/repo.ts';

// The real limit would take the test minutes to reach.
vi.mock(import('../../src/report/limits.ts'), async (original) => {
  const real = await original();
  return { ...real, LIMITS: { ...real.LIMITS, pages: 2 as 1000 } };
});

test('where links lead past the limit on pages, the rest fail and the run is incomplete', async () => {
  const server = (colour: string): string => {
    const links = '<a href="/about">About</a> <a href="/terms">Terms</a>';
    const html = page(`<h1 style="color: ${colour}">Shop</h1>${links}`);
    return `require('http').createServer(({ url }, response) => response
      .writeHead(/^.(about|terms)?$/.test(url) ? 200 : 404, { 'content-type': 'text/html' })
      .end(${JSON.stringify(html)})).listen(process.env.PORT)`;
  };
  const repo = createRepo({
    '.lookgate/config.yml': 'app: { start: node server.cjs }',
    'server.cjs': server('#111'),
  });
  repo.write({ 'server.cjs': server('#036') });

  const { verdict, coverage } = await check({ cwd: repo.dir, only: ['pages'] });
  const pages = coverage.filter(({ kind }) => kind === 'page');
  expect(pages.map(({ state }) => state).sort()).toEqual(['checked', 'checked', 'failed']);
  expect(pages.find(({ state }) => state === 'failed')?.reason).toContain('only 2 pages');
  expect(verdict).toBe('incomplete');
});
