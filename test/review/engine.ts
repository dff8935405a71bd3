import { configSchema } from '../../src/config/schema.ts';
import type { OnProgress, Outcome } from '../../src/report/schema.ts';
import { readReview, reviewChange } from '../../src/review/review.ts';
import { loadRules } from '../../src/review/rules.ts';
import { openTestChange } from '../support/change.ts';
import { createRepo, type Files, type Repo } from '../support/repo.ts';

/** The engine's tests stay as they are when a built-in rule is added. */
const BUILT_IN_RULES = ['no-debugger', 'no-focused-test', 'no-nan-comparison', 'no-secret'];

export async function reviewRepo(
  repo: Repo,
  settings: object = {},
  onProgress?: OnProgress,
): Promise<Outcome> {
  const change = await openTestChange(repo.dir);
  const rules = (await loadRules(repo.dir)).filter(
    ({ id, own }) => own || BUILT_IN_RULES.includes(id),
  );
  const options = { change, rules, config: configSchema.parse(settings) };
  return reviewChange({ ...options, reading: await readReview(options), onProgress });
}

export function review(
  base: Record<string, string | Buffer>,
  changes: Files,
  settings: object = {},
): Promise<Outcome> {
  const repo = createRepo(base);
  repo.write(changes);
  return reviewRepo(repo, settings);
}

export function summary({ findings }: Outcome): string[] {
  return findings.map(({ status, location }) => `${status} ${location?.path}:${location?.line}`);
}

/** A project's rule file. JSON is YAML too. */
export function ruleFile(keys: object, id = 'ours'): Record<string, string> {
  const examples = { bad: ['bad'], good: ['good'] };
  const rule = { id, severity: 'error', paths: ['**'], why: 'It hurts. Badly.', examples, ...keys };
  return { [`.lookgate/rules/${id}.yml`]: JSON.stringify(rule) };
}
