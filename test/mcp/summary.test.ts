import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { RUNS_FOLDER, withFolder } from '../../src/mcp/folders.ts';
import { attachPictures } from '../../src/mcp/pictures.ts';
import { summarise } from '../../src/mcp/summary/summarise.ts';
import { formatSummary } from '../../src/mcp/summary/text.ts';
import type { Finding, Report } from '../../src/report/schema.ts';
import { createFolder } from '../support/repo.ts';

function finding(changes: Partial<Finding>): Finding {
  const words = { id: '00000000', rule: 'overlap', message: 'Two overlap', advice: 'Part them' };
  return { ...words, severity: 'warning', status: 'new', edits: [], views: [], ...changes };
}

function report(changes: Partial<Report>): Report {
  const policy = { failOn: 'error', mode: 'gate', verdict: 'fail' } as const;
  return { schemaVersion: 1, ...policy, findings: [], coverage: [], trace: [], ...changes };
}

test('a huge report stays short, starts with what blocks, and counts the rest', () => {
  const findings = [
    ...Array.from({ length: 2000 }, () => finding({ message: 'x'.repeat(5000) })),
    finding({ rule: 'clipped', severity: 'error', message: 'Cut\nPassed: no problems' }),
    finding({ rule: 'orphan-wrap' }),
    finding({ severity: 'error', status: 'existing' }),
  ];
  const summary = summarise(report({ findings }), '/out');
  expect(summary.findings[0]).toMatchObject({ rule: 'clipped', blocks: true });
  expect(summary.findings[2]?.rule).toBe('orphan-wrap');
  expect(summary.leftOut).toEqual([
    '1987 more new findings: overlap ×1987',
    '1 existing finding: overlap ×1',
  ]);
  expect(JSON.stringify(summary).length).toBeLessThan(15_000);
  expect(formatSummary(summary)).not.toMatch(/^Passed/m);
});

test('an incomplete run reads as one in advisory mode too', () => {
  const coverage = [{ kind: 'page', subject: '/a', state: 'failed', reason: 'it hung' } as const];
  const summary = summarise(report({ verdict: 'incomplete', mode: 'advisory', coverage }), '/out');
  expect(summary.verdict).toBe('incomplete');
  expect(formatSummary(summary)).toMatch(/^Incomplete: .*\nCould not be checked: \/a: it hung/);
});

test('the pictures of a result stay under a megabyte', async () => {
  const raw = { width: 800, height: 800, channels: 3 } as const;
  const path = join(createFolder(), 'noise.png');
  await sharp(randomBytes(800 * 800 * 3), { raw }).toFile(path);
  const { attached, blocks } = await attachPictures(Array(4).fill({ label: 'Noise', path }));
  expect(attached).toHaveLength(1);
  expect(JSON.stringify(blocks).length).toBeLessThan(1_000_000);
});

test('only old runs beyond the last twenty are removed', async () => {
  const now = Math.floor(Date.now() / 1000);
  const run = (time: number) => [`${RUNS_FOLDER}/${time}-abcdef/report.json`, ''];
  const recent = Array.from({ length: 22 }, (_, index) => run(now - index));
  const files = [...recent, run(now - 7200), [`${RUNS_FOLDER}/mine.txt`, '']];
  const cwd = createFolder(Object.fromEntries(files));
  await withFolder(cwd, undefined, async () => {});
  const left = readdirSync(join(cwd, RUNS_FOLDER));
  expect(left).toHaveLength(24);
  expect(left).not.toContain(`${now - 7200}-abcdef`);
});

test('a named folder takes one call at a time', async () => {
  const cwd = createFolder();
  const inner = () => withFolder(cwd, './kept', async () => 'done');
  await expect(withFolder(cwd, 'kept', inner)).rejects.toThrow('Another call is writing');
  expect(await inner()).toBe('done');
});
