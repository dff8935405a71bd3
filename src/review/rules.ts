import { existsSync, readFileSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { parseYaml, readText, type YamlFile } from '../config/yaml.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { textOf } from './examples.ts';
import { secretRule } from './match-secrets.ts';
import { findCompileProblems, findShapeProblems } from './rule-problems.ts';
import { type Rule, ruleSchema } from './rule-schema.ts';
import type { ProseRule } from './task.ts';

export type { Rule } from './rule-schema.ts';

export const RULES_FOLDER = '.lookgate/rules';

const PACKAGE_ROOT = fileURLToPath(new URL('../../', import.meta.url));
const PARSED_RULES = new URL('../../dist/review/parsed-rules.json', import.meta.url);
const RULE_FORMAT = { name: 'the rule', schema: ruleSchema };

function firstSentence(text: string): string {
  const [sentence = text] = text.split(/(?<=[.!?])\s+(?=[A-Z])/);
  return sentence.replace(/\.$/, '');
}

function parseRule(text: string, fileName: string, own: boolean): YamlFile<Rule> {
  const { data, errorFor } = parseYaml(text, fileName, RULE_FORMAT);
  const why = data.why.trim().replace(/\s+/g, ' ');
  const rule: Rule = {
    ...data,
    why,
    message: data.message?.trim() ?? firstSentence(why),
    advice: data.advice?.trim() ?? why,
    own,
  };
  const problems = findShapeProblems(rule);
  if (problems.length > 0) throw errorFor(problems);
  return { data: rule, errorFor };
}

async function listRuleFiles(root: string, folder: string): Promise<string[]> {
  try {
    const names = await readdir(join(root, folder), { recursive: true });
    const paths = names.map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
    // Editors and macOS leave hidden files beside the real ones.
    return paths.filter((path) => /\/[^./][^/]*\.ya?ml$/i.test(path)).sort();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new UsageError('bad-config', `${folder} must be a folder of rules: ${messageOf(error)}`);
  }
}

async function loadOwnRules(root: string): Promise<Rule[]> {
  const fileNames = await listRuleFiles(root, RULES_FOLDER);
  const rules: Rule[] = [];
  for (const fileName of fileNames) {
    const { data: rule, errorFor } = parseRule(await readText(root, fileName), fileName, true);
    const rival = fileNames[rules.findIndex(({ id }) => id === rule.id)];
    if (rival) {
      const message = `${rival} has the id "${rule.id}" too. Rename one.`;
      throw errorFor([{ path: ['id'], message }]);
    }
    const problems = await findCompileProblems(rule);
    if (problems.length > 0) throw errorFor(problems);
    rules.push(rule);
  }
  return rules;
}

/** Rules by the text of their files. The tests compile them, so no run needs to. */
async function readBuiltInRules(parsed: Map<string, Rule>): Promise<[string, Rule][]> {
  return (await listRuleFiles(PACKAGE_ROOT, 'rules')).map((fileName) => {
    const text = readFileSync(join(PACKAGE_ROOT, fileName), 'utf8');
    return [text, parsed.get(text) ?? parseRule(text, fileName, false).data];
  });
}

/** For the build. To parse the YAML would take longer than to review most changes. */
export async function writeParsedRules(): Promise<void> {
  await writeFile(PARSED_RULES, JSON.stringify(await readBuiltInRules(new Map())));
}

export async function loadBuiltInRules(): Promise<Rule[]> {
  const parsed = existsSync(PARSED_RULES) ? JSON.parse(readFileSync(PARSED_RULES, 'utf8')) : [];
  const entries = await readBuiltInRules(new Map(parsed));
  return [...entries.map(([, rule]) => rule), secretRule];
}

/** The built-in rules and those of the project at `root`, which replace any with the same id. */
export async function loadRules(root: string): Promise<Rule[]> {
  const [builtIn, own] = await Promise.all([loadBuiltInRules(), loadOwnRules(root)]);
  return [...builtIn.filter(({ id }) => !own.some((rule) => rule.id === id)), ...own];
}

/** Gives the rules for a path, at the config's severities and without those that it turns off. */
export function selectRules(rules: Rule[], settings: Config['rules']): (path: string) => Rule[] {
  // Most rules share their globs, which are slow to compile and to match.
  const matchers = new Map<string, (path: string) => boolean>();
  const active = rules.flatMap((rule) => {
    const severity = settings[rule.id] ?? rule.severity;
    if (severity === 'off') return [];
    const globs = JSON.stringify(rule.paths);
    if (!matchers.has(globs)) matchers.set(globs, matchGlobs(rule.paths));
    return { rule: { ...rule, severity }, globs };
  });
  return (path) => {
    // A glob's wildcards stop at a line break, which a file's name may hold.
    const name = path.replace(/[\n\r\u2028\u2029]/g, ' ');
    const verdicts = new Map([...matchers].map(([globs, matches]) => [globs, matches(name)]));
    return active.filter(({ globs }) => verdicts.get(globs)).map(({ rule }) => rule);
  };
}

/** A rule in the words that a model is given. */
export function toProseRule({ id, severity, own, prose, message, why, examples }: Rule): ProseRule {
  const paragraphs = [
    prose ?? message,
    `Why: ${why}`,
    ...examples.bad.map((example) => `This breaks the rule:\n${textOf(example)}`),
    ...examples.good.map((example) => `This keeps it:\n${textOf(example)}`),
  ];
  return { id, severity, own, text: paragraphs.map((text) => text.trim()).join('\n\n') };
}
