import { SEVERITY_RANK } from '../../report/verdict.ts';
import type { OwnRule, Rule } from '../../review/rules.ts';
import { changedKeys, isSame, wideningGlobs } from '../policy/differences.ts';
import { hasRule, rulesOf } from '../policy/files.ts';
import { isTaken, type TargetPolicy } from '../policy/target.ts';
import type { Loosening } from './loosening.ts';

/** They decide no match. A model reads `why` and `examples` as a part of a prose rule. */
const WORDING = ['version', 'message', 'advice', 'fix'];
const EXPLANATION = ['why', 'examples'];

const unwrapped = (text = ''): string => text.trim().replace(/\s+/g, ' ');

function mayWeaken(key: keyof Rule, before: Rule, after: Rule): boolean {
  if (key === 'severity') return SEVERITY_RANK[after.severity] < SEVERITY_RANK[before.severity];
  if (key === 'paths') return wideningGlobs(after.paths, before.paths).length > 0;
  if (key === 'prose') return unwrapped(before.prose) !== unwrapped(after.prose);
  if (EXPLANATION.includes(key)) return after.prose !== undefined;
  return !WORDING.includes(key);
}

function compareRule({ data: before, path }: OwnRule, { head }: TargetPolicy): Loosening[] {
  const subject = ['rule', before.id];
  const file = head.ownRules.find(({ data }) => data.id === before.id);
  if (!file) {
    if (head.mistakes.some((mistake) => mistake.path === path)) return [];
    return [{ subject, value: undefined, message: `The rule ${before.id} is deleted` }];
  }
  const keys = changedKeys(before, file.data).filter((key) => mayWeaken(key, before, file.data));
  if (keys.length === 0) return [];
  return [
    {
      subject,
      value: keys.toSorted().map((key) => [key, file.data[key]]),
      message: `The rule ${before.id} changes in its ${keys.join(' and ')}, and may catch less`,
      place: { path: file.path, line: file.lineOf(keys.slice(0, 1)) },
    },
  ];
}

function findReplacements(policy: TargetPolicy): Loosening[] {
  return policy.head.ownRules
    .filter(({ data }) => !hasRule(policy.base, data.id) && isTaken(data.id, policy))
    .filter(({ data }) => !rulesOf(policy.tip).some((rule) => isSame(rule, data)))
    .map(({ data, path, lineOf }) => ({
      subject: ['rule', data.id],
      value: data,
      message: `A new rule file replaces the rule ${data.id}`,
      place: { path, line: lineOf(['id']) },
    }));
}

export function findRuleLoosenings(policy: TargetPolicy): Loosening[] {
  const edits = policy.base.ownRules.flatMap((rule) => compareRule(rule, policy));
  return [...edits, ...findReplacements(policy)];
}
