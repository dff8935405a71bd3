// The review rules of a project, or those that apply to some of its files.

import { relative, resolve } from 'node:path';
import { findRepositoryRoot } from '../change/repository.ts';
import { loadConfig } from '../config/load.ts';
import { matchGlobs, toPosix } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import type { Severity } from '../report/schema.ts';
import { loadProjectGuidelines } from '../review/context/guidelines.ts';
import { loadRules, type Rule } from '../review/rules.ts';

export interface RuleSelection {
  rules: Rule[];
  config: Config;
  repository?: string;
  /** From the project's root. Absent where all rules were asked for. */
  paths?: string[];
}

export interface ListedRule {
  id: string;
  severity: Severity | 'off';
  source: 'project' | 'built-in' | 'guideline';
  /** Of a guideline, its file. */
  message: string;
  needsModel: boolean;
  /** The rule in words, where a model judges it. */
  prose?: string;
}

export async function selectRules(cwd: string, files?: string[]): Promise<RuleSelection> {
  const repository = await findRepositoryRoot(cwd);
  const root = repository ?? cwd;
  const [all, config] = await Promise.all([loadRules(root), loadConfig(root)]);
  const isIgnored = matchGlobs(config.ignore);
  const paths = files
    ?.map((file) => toPosix(relative(root, resolve(cwd, file))))
    .filter((path) => !isIgnored(path));
  const rules = all.filter((rule) => paths?.some(matchGlobs(rule.paths)) ?? true);
  return { rules, config, repository, paths };
}

/** With the guidelines, and the config's severities. For certain files, without what is off. */
export async function listRules(selection: RuleSelection): Promise<ListedRule[]> {
  const { rules, config, repository, paths } = selection;
  const guidelines = repository ? await loadProjectGuidelines(repository) : [];
  const listed = [
    ...rules.map(({ id, severity, own, message, prose }): ListedRule => {
      const source = own ? 'project' : 'built-in';
      return { id, severity, source, message, needsModel: prose !== undefined, prose };
    }),
    ...guidelines
      .filter(({ appliesTo }) => paths?.some(appliesTo) ?? true)
      .map(({ id, severity, source }): ListedRule => {
        return { id, severity, source: 'guideline', message: source, needsModel: true };
      }),
  ].map((rule): ListedRule => ({ ...rule, severity: config.rules[rule.id] ?? rule.severity }));
  return paths ? listed.filter(({ severity }) => severity !== 'off') : listed;
}
