import { PAGE_RULES } from '../../checks/ids.ts';
import { loadConfig } from '../../config/load.ts';
import type { Config } from '../../config/schema.ts';
import { MODEL_RULE } from '../../review/model/findings.ts';
import { loadRules, type Rule } from '../../review/rules.ts';

/** What a project asks of a change. */
export interface Policy {
  config: Config;
  rules: Rule[];
}

/** The ids that a config may name. */
export function knownRuleIds(rules: Rule[]): string[] {
  return [...PAGE_RULES, MODEL_RULE, ...rules.map(({ id }) => id)];
}

/** The config and rules of a folder. Throws a UsageError for a mistake in either. */
export async function loadPolicy(root: string): Promise<Policy> {
  const rules = await loadRules(root);
  return { rules, config: await loadConfig(root, { knownRules: knownRuleIds(rules) }) };
}
