import { POLICY_CHANGE } from '../../src/checks/ids.ts';
import { type CheckOptions, check } from '../../src/gate/check.ts';
import type { Finding, Report } from '../../src/report/schema.ts';
import { createFolder, createRepo, type Files, type Repo } from '../support/repo.ts';

export const CONFIG = '.lookgate/config.yml';

export function commitOn(repo: Repo, branch: string, files: Files): string {
  repo.git('checkout', '--quiet', branch);
  repo.write(files);
  return repo.commit();
}

/** `main` holds `base`, and the branch `change`, which is checked out, adds `head` to it. */
export function createPullRequest(base: Record<string, string>, head: Files): Repo {
  const repo = createRepo(base);
  repo.git('branch', 'change');
  commitOn(repo, 'change', head);
  return repo;
}

export function checkPullRequest(repo: Repo, options: CheckOptions = {}): Promise<Report> {
  const refs = { policy: 'main', head: 'change' };
  return check({ cwd: repo.dir, out: createFolder(), only: ['review'], ...refs, ...options });
}

export function policyChanges({ findings }: Report): Finding[] {
  return findings.filter(({ rule }) => rule === POLICY_CHANGE);
}

export function ruleFile(id: string, fields: Record<string, unknown> = {}): Record<string, string> {
  const rule = {
    id,
    severity: 'error',
    paths: ['*.js'],
    why: 'It is not wanted.',
    ...(!fields.prose && { regex: 'forbidden' }),
    examples: { bad: ['forbidden'], good: ['fine'] },
    ...fields,
  };
  return { [`.lookgate/rules/${id}.yml`]: JSON.stringify(rule, null, 2) };
}

export function finding(fields: Partial<Finding> = {}): Finding {
  const texts = { message: 'It is wrong', advice: 'Mend it' };
  const kind = { rule: 'overlap', severity: 'error', status: 'new' } as const;
  return { id: '0000000a', ...kind, ...texts, edits: [], views: [], ...fields };
}

export function report(fields: Partial<Report> = {}): Report {
  const verdict = { verdict: 'pass', failOn: 'error', mode: 'gate' } as const;
  return { schemaVersion: 1, ...verdict, findings: [], coverage: [], trace: [], ...fields };
}
