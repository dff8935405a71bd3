import { expect, test } from 'vitest';
import { digestOf } from '../../src/output/digest.ts';
import type { Coverage } from '../../src/report/schema.ts';
import { page, report } from './reports.ts';

const unchanged = page('/index.html', 'skipped', 'unchanged');
const nextSteps = (...coverage: Coverage[]): string[] => digestOf(report([], coverage)).nextSteps;

test('a run with no change says so, and what to try', () => {
  expect(nextSteps(unchanged)).toEqual([expect.stringContaining('No file differs from the base')]);
});

test.each<Coverage>([
  { kind: 'file', subject: 'package-lock.json', state: 'skipped', reason: 'a lockfile' },
  { kind: 'step', subject: 'review', state: 'skipped', reason: 'left out by --only' },
  page('/deployed.html', 'checked'),
])('a run that lists $subject is not called empty', (entry) => {
  expect(nextSteps(unchanged, entry)).toEqual([]);
});
