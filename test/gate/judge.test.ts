import { expect, test } from 'vitest';
import { judgeReport } from '../../src/gate/judge.ts';
import type { Report } from '../../src/report/schema.ts';
import type { Repo } from '../support/repo.ts';
import {
  CONFIG,
  checkPullRequest,
  createPullRequest,
  finding,
  policyChanges,
  report,
} from './pull-request.ts';

function judge(repo: Repo, claimed: Report): Promise<Report> {
  return judgeReport(claimed, { cwd: repo.dir, policy: 'main', head: 'change' });
}

test('failOn, mode, the commits and the verdict come from the policy', async () => {
  const repo = createPullRequest({ [CONFIG]: 'failOn: warning' }, { 'a.txt': 'a' });
  const claimed = report({ mode: 'advisory', findings: [finding({ severity: 'warning' })] });
  const [main, head] = repo.git('rev-parse', 'main', 'change').split('\n');
  expect(await judge(repo, claimed)).toMatchObject({
    verdict: 'fail',
    failOn: 'warning',
    mode: 'gate',
    commits: { base: main, head, policy: main },
  });
});

test('raises what the policy fixes, and leaves what the gate may have doubted', async () => {
  const config = 'visual: approve\nrules: { low-contrast: error }';
  const repo = createPullRequest({ [CONFIG]: config }, { 'a.txt': 'a' });
  const rules = ['visual-change', 'no-debugger', 'low-contrast'];
  const findings = rules.map((rule) => finding({ rule, severity: 'warning' }));
  const judged = await judge(repo, report({ findings }));
  expect(judged.findings.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
    'no-debugger error',
    'visual-change error',
    'low-contrast warning',
  ]);
});

test('replaces the policy changes that a report claims with those that check finds', async () => {
  const repo = createPullRequest({}, { [CONFIG]: 'mode: advisory' });
  const real = policyChanges(await checkPullRequest(repo));
  const forged = [...real, finding({ rule: 'policy-change' })];
  const findings = forged.map((entry) => ({ ...entry, status: 'dismissed' as const }));
  const judged = await judge(repo, report({ findings }));
  expect(real).toHaveLength(1);
  expect(judged).toMatchObject({ verdict: 'fail', mode: 'gate', findings: real });
});

test('the report of another commit is incomplete', async () => {
  const repo = createPullRequest({}, { 'a.txt': 'a' });
  const main = repo.git('rev-parse', 'main');
  const judged = await judge(repo, report({ commits: { base: main, head: main, policy: main } }));
  expect(judged.verdict).toBe('incomplete');
});

test('an invalid policy on the target makes the report incomplete, and says where', async () => {
  const repo = createPullRequest({ [CONFIG]: 'failOn: never' }, { 'a.txt': 'a' });
  const judged = await judge(repo, report({ mode: 'advisory' }));
  expect(judged).toMatchObject({ verdict: 'incomplete', mode: 'gate' });
  expect(judged.coverage[0]?.reason).toContain(`${CONFIG}:1`);
});
