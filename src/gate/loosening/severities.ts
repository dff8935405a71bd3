import { CONTRACT, DESIGN_MISMATCH, PAGE_GONE, VISUAL_CHANGE } from '../../checks/ids.ts';
import { CHECKS } from '../../checks/index.ts';
import type { Config } from '../../config/schema.ts';
import type { Severity } from '../../report/schema.ts';
import { SEVERITY_RANK } from '../../report/verdict.ts';
import { isGuidelineFile } from '../../review/context/guidelines.ts';
import { changedKeys } from '../policy/differences.ts';
import { type PolicyFiles, rulesOf } from '../policy/files.ts';
import { isTaken, type TargetPolicy } from '../policy/target.ts';
import type { KeyChange } from './loosening.ts';

const RANK = { ...SEVERITY_RANK, off: -1 };

/** Page checks that warn, and give an error for the worst cases. */
const SOMETIMES_ERRORS = ['low-contrast'];

/** The mildest and the gravest severity of a rule's findings, where the config sets none. */
function defaultsOf(
  id: string,
  files: PolicyFiles,
  { tip, builtIn }: TargetPolicy,
): [Severity, Severity] {
  if (id === VISUAL_CHANGE || id === DESIGN_MISMATCH || isGuidelineFile(id))
    return ['warning', 'warning'];
  if (id === PAGE_GONE || id === CONTRACT) return ['error', 'error'];
  const check = CHECKS.find((candidate) => candidate.id === id);
  if (check) return [check.severity, SOMETIMES_ERRORS.includes(id) ? 'error' : check.severity];
  const rule = [...rulesOf(files), ...rulesOf(tip), ...builtIn].find((known) => known.id === id);
  // A model or a linter chooses for each finding.
  return rule ? [rule.severity, rule.severity] : ['style', 'error'];
}

export function findLoweredRules(
  before: Config['rules'],
  after: Config['rules'],
  policy: TargetPolicy,
): KeyChange[] {
  return changedKeys(before, after)
    .filter((id) => isTaken(id, policy))
    .flatMap((id) => {
      const [, gravest] = defaultsOf(id, policy.base, policy);
      const [mildest] = defaultsOf(id, policy.head, policy);
      const [was, value] = [before[id] ?? gravest, after[id] ?? mildest];
      if (RANK[value] >= RANK[was]) return [];
      const lowers = `lowers ${id} from ${was} to ${after[id] ?? 'its default'}`;
      return { item: id, value, deed: value === 'off' ? `turns off ${id}` : lowers, at: [id] };
    });
}
