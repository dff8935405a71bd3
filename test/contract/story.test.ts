import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { merge, verify } from '../../src/index.ts';
import { summary } from '../support/pages.ts';
import { createFolder, writeFiles } from '../support/repo.ts';
import { CONTRACT, popoverSite, SHARE } from './popover.ts';

test('one contract follows a popover that crashes the page, is then cut off, and then works', async () => {
  const cwd = createFolder({ [CONTRACT]: SHARE, ...popoverSite('crashes') });
  const out = join(cwd, '.lookgate/out');
  const record = (dir = out): string => readFileSync(join(dir, 'contract.md'), 'utf8');

  const crashed = await verify({ cwd, url: '.' });
  expect(summary(crashed)).toEqual(['new error page-error', 'new warning contract']);
  expect(crashed.findings[0]).toMatchObject({
    message: expect.stringContaining("reading 'map'"),
    location: { path: 'app.js', line: 3 },
    views: [{ state: 'after a click on the “Share” button' }],
  });

  writeFiles(cwd, popoverSite('cut'));
  const cut = await verify({ cwd, url: 'index.html' });
  expect(summary(cut)).toEqual(['new error contract']);
  const [finding] = cut.findings;
  expect(finding?.message).toMatch(
    /^“whole” fails: expected #popover not to be cut off, but .* cuts it off: only 162 × 44 px of its 162 × 116 px shows$/,
  );
  expect(finding?.location).toMatchObject({ path: CONTRACT, line: 8 });
  expect(existsSync(join(out, finding?.views[0]?.image ?? 'none'))).toBe(true);
  expect(record()).toContain('6 of 7 checks passed');
  await merge({ cwd, folders: [out], out: 'joined' });
  expect(record(join(cwd, 'joined'))).toBe(record());

  writeFiles(cwd, popoverSite('works'));
  const works = await verify({ cwd, url: 'index.html' });
  expect(works).toMatchObject({ verdict: 'pass', findings: [] });
  expect(works.coverage).toContainEqual({ kind: 'contract', subject: CONTRACT, state: 'checked' });
  expect(record()).toContain('7 of 7 checks passed');
});

test('the page checks find the cut with no assertion for it', async () => {
  const steps = [{ action: { type: 'click', text: 'Share' }, assertions: [] }];
  const cwd = createFolder({ 'c.json': JSON.stringify({ steps }), ...popoverSite('cut') });
  expect(summary(await verify({ cwd, contracts: ['c.json'], url: '.' }))).toEqual([
    'new error clipped',
  ]);
});

test('a run that plays no contract is no pass', async () => {
  const cwd = createFolder({ [CONTRACT]: 'desc: Share\nsteps: []\n', ...popoverSite('works') });
  const { verdict, coverage } = await verify({ cwd, url: 'index.html' });
  expect(verdict).toBe('incomplete');
  const reason = 'it has no action or assertion';
  expect(coverage).toContainEqual({ kind: 'contract', subject: CONTRACT, state: 'failed', reason });
});
