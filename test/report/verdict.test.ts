import { expect, test } from 'vitest';
import { assembleReport } from '../../src/report/assemble.ts';
import { exitCodeOf } from '../../src/report/verdict.ts';

const finding = (status, severity, route = '/') => ({
  id: 'a',
  rule: 'overlap',
  status,
  severity,
  message: status,
  advice: '',
  edits: [],
  views: [{ route, status, widths: [] }],
});
const failedPage = { kind: 'page', subject: '/', state: 'failed' };
const run = { failOn: 'error', mode: 'gate', trace: [] };

test.each([
  ['nothing', [], [], {}, 0],
  ['a new error', [finding('new', 'error')], [], {}, 1],
  ['an old error', [finding('existing', 'error')], [], {}, 0],
  ['a new warning', [finding('new', 'warning')], [], {}, 0],
  ['a new warning under failOn', [finding('new', 'warning')], [], { failOn: 'warning' }, 1],
  ['a failed page', [], [failedPage], {}, 3],
  ['a failed page and a new error', [finding('new', 'error')], [failedPage], {}, 1],
  ['advisory mode', [finding('new', 'error')], [failedPage], { mode: 'advisory' }, 0],
])('the exit code for %s', (_, findings, coverage, policy, code) => {
  expect(exitCodeOf(assembleReport([{ findings, coverage }], { ...run, ...policy }))).toBe(code);
});

test('merged reports join a finding, and any new view makes it new', () => {
  const reports = [finding('existing', 'error', '/a'), finding('new', 'error', '/b')].map((one) =>
    assembleReport([{ findings: [one], coverage: [] }], run),
  );
  const { verdict, findings } = assembleReport(reports, run);
  expect(verdict).toBe('fail');
  expect(findings).toMatchObject([{ status: 'new', views: [{ route: '/b' }, { route: '/a' }] }]);
});
