// A rule is tried as the text that would be committed, through the gate's own loader.

import { stringify } from 'yaml';
import { matchGlobs } from '../config/paths.ts';
import { FileMistake } from '../config/yaml.ts';
import { knownRuleIds } from '../gate/policy/load.ts';
import { count } from '../output/plain.ts';
import { testExamples, textOf } from '../review/examples.ts';
import type { Rule, RuleFile } from '../review/rule-schema.ts';
import { RULES_FOLDER, readOwnRule } from '../review/rules.ts';
import { maskSecrets } from '../review/secrets.ts';
import { MAX_PLACES, type Offer } from './lesson.ts';
import { describePlace, findPlaces, listSources, type Project } from './project.ts';

export interface Passed {
  path: string;
  content: string;
  rule: Rule;
}

export type Trial = Passed | { problems: string[] };

export const YAML_STYLE = { lineWidth: 0, flowCollectionPadding: false };

export const rulePathOf = (id: string): string => `${RULES_FOLDER}/${id}.yml`;

export async function tryRuleText(path: string, content: string): Promise<Trial> {
  try {
    const { data: rule } = await readOwnRule(async () => Buffer.from(content), path, []);
    const problems = (await testExamples(rule)).map(
      ({ name, problem, example }) => `The example ${name} ${problem}: ${example.trim()}`,
    );
    return problems.length > 0 ? { problems } : { path, content, rule };
  } catch (error) {
    if (!(error instanceof FileMistake)) throw error;
    return { problems: [error.message] };
  }
}

export function isIdTaken({ rules, policy, config }: Project, id: string): boolean {
  const ids = [...knownRuleIds(rules), ...config.steps.map((step) => step.id)];
  return ids.includes(id) || policy.ownRules.some(({ path }) => path === rulePathOf(id));
}

/** A new rule may not replace another, hold a secret, or apply to nothing. */
export async function tryNewRule(project: Project, draft: RuleFile): Promise<Trial> {
  const { id, paths } = draft;
  if (!/^[a-z][a-z0-9-]{1,59}$/.test(id)) {
    return { problems: ['The id must be a few lower-case words with hyphens, as in no-raw-sql.'] };
  }
  if (isIdTaken(project, id)) return { problems: [`The id ${id} is taken. Choose another.`] };
  const path = rulePathOf(id);
  const content = stringify(draft, YAML_STYLE);
  if ((await maskSecrets(path, content)) !== content) {
    return { problems: ['The rule holds what looks like a secret. Use a made-up value.'] };
  }
  const trial = await tryRuleText(path, content);
  if ('problems' in trial) return trial;
  const files = [
    ...(await project.change.listFiles('head')),
    ...(await listSources(project, paths)),
  ];
  if (files.some(matchGlobs(paths))) return trial;
  return { problems: [`No file of the repository matches the paths ${paths.join(', ')}.`] };
}

export function examplesOf({ examples }: Rule): Pick<Offer, 'bad' | 'good'> {
  return { bad: examples.bad.map(textOf), good: examples.good.map(textOf) };
}

async function measure(project: Project, rule: Rule): Promise<Pick<Offer, 'facts' | 'places'>> {
  const files = count((await listSources(project, rule.paths)).length, 'file');
  const examples = `${rule.examples.bad.length} bad and ${rule.examples.good.length} good`;
  if (rule.prose) {
    const facts = [
      `Its examples pass: the model told the ${examples} apart without their labels.`,
      `It applies to ${files} today. Only the model can apply it, so its findings were not counted.`,
    ];
    return { facts, places: [] };
  }
  const places = await findPlaces(project, rule);
  const facts = [
    `Its examples pass: ${examples}.`,
    `It would fire ${count(places.length, 'time')} today, in ${new Set(places.map(({ path }) => path)).size} of ${files}. Only new code gets a finding.`,
  ];
  return { facts, places: places.slice(0, MAX_PLACES).map(describePlace) };
}

export async function offerRule(project: Project, { path, content, rule }: Passed): Promise<Offer> {
  return {
    kind: 'rule',
    rule: rule.id,
    parent: project.parent,
    path,
    content,
    why: rule.why,
    ...examplesOf(rule),
    ...(await measure(project, rule)),
  };
}
