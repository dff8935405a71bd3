import { afterEach, expect, test, vi } from 'vitest';
import { exitCodeOf, UsageError } from '../../src/index.ts';
import { checkChange, page, summary } from '../support/pages.ts';

const fine = page('<p>Shop</p>');
const hanging = page('<p>Shop</p><script>for (;;);</script>');
const states = ({ coverage }) =>
  Object.fromEntries(
    coverage.filter(({ kind }) => kind === 'page').map(({ subject, state }) => [subject, state]),
  );
const config = (text) => ({ '.lookgate/config.yml': text });

afterEach(() => vi.unstubAllEnvs());

test('a page that hangs fails alone, and the others are still checked', async () => {
  const report = await checkChange(
    { ...config('pageTimeout: 8'), 'a.html': fine, 'b.html': fine, 'c.html': fine },
    { 'a.html': hanging, 'c.html': page('<p>Shop</p><script>oops()</script>') },
  );
  expect(states(report)).toEqual({
    '/a.html': 'failed',
    '/b.html': 'checked',
    '/c.html': 'checked',
  });
  expect(summary(report)).toEqual(['new error page-error']);
});

test('a page that crashes its tab makes the run incomplete', async () => {
  const greedy = 'const kept = []; for (;;) kept.push(new Array(1e7).fill(0.5));';
  const report = await checkChange(
    { ...config('pageTimeout: 20'), 'a.html': fine, 'b.html': fine },
    { 'a.html': page(`<p>Shop</p><script>${greedy}</script>`) },
  );
  expect(states(report)).toEqual({ '/a.html': 'failed', '/b.html': 'checked' });
  expect(exitCodeOf(report)).toBe(3);
});

test('the repair of a page that hung passes', async () => {
  const report = await checkChange(
    { ...config('pageTimeout: 8'), 'a.html': hanging },
    { 'a.html': fine },
  );
  expect(report.verdict).toBe('pass');
  expect(report.coverage).toContainEqual(
    expect.objectContaining({
      subject: '/a.html',
      reason: expect.stringContaining('checked alone'),
    }),
  );
});

test('a browser that does not start is never a pass', async () => {
  vi.stubEnv('LOOKGATE_BROWSER', process.execPath);
  const report = await checkChange({ 'index.html': fine }, { 'a.txt': '' });
  expect(report.verdict).toBe('incomplete');
  expect(report.coverage.find(({ state }) => state === 'failed')?.reason).toContain(
    'lookgate doctor',
  );
});

test('a listed page that does not exist fails', async () => {
  const report = await checkChange({ ...config('pages: [/, /pricing]'), 'index.html': fine }, {});
  expect(states(report)).toMatchObject({ '/': 'checked', '/pricing': 'failed' });
});

test('a site that the head no longer has fails', async () => {
  const report = await checkChange({ 'index.html': fine, 'a.txt': '' }, { 'index.html': null });
  expect(report.verdict).toBe('incomplete');
});

test('a wrong selector in the config is a usage error', async () => {
  const run = checkChange({ ...config('mask: ["..ad"]'), 'index.html': fine }, {});
  await expect(run).rejects.toThrow(UsageError);
  await expect(run).rejects.toMatchObject({ code: 'bad-config' });
});
