import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { parseYaml, readText, type YamlFile } from '../config/yaml.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { textOf } from './examples.ts';
import { deriveKeywords } from './keywords.ts';
import { secretRule } from './match-secrets.ts';
import { findCompileProblems, findShapeProblems } from './rule-problems.ts';
import { type Rule, ruleSchema } from './rule-schema.ts';
import type { ProseRule } from './task.ts';

export type { Rule } from './rule-schema.ts';

export const RULES_FOLDER = '.lookgate/rules';

const PACKAGE_ROOT = fileURLToPath(new URL('../../', import.meta.url));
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
    keywords: data.keywords ?? deriveKeywords(data),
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

async function loadFolder(root: string, folder: string, own: boolean): Promise<Rule[]> {
  const fileNames = await listRuleFiles(root, folder);
  const texts = await Promise.all(fileNames.map((fileName) => readText(root, fileName)));
  const rules: Rule[] = [];
  for (const [index, fileName] of fileNames.entries()) {
    const { data: rule, errorFor } = parseRule(texts[index] ?? '', fileName, own);
    const rival = fileNames[rules.findIndex(({ id }) => id === rule.id)];
    if (rival) {
      throw errorFor([
        { path: ['id'], message: `${rival} has the id "${rule.id}" too. Rename one.` },
      ]);
    }
    // The tests compile the built-in rules, so no run needs to.
    const problems = own ? await findCompileProblems(rule) : [];
    if (problems.length > 0) throw errorFor(problems);
    rules.push(rule);
  }
  return rules;
}

export async function loadBuiltInRules(): Promise<Rule[]> {
  return [...(await loadFolder(PACKAGE_ROOT, 'rules', false)), secretRule];
}

/** The built-in rules and those of the project at `root`, which replace any with the same id. */
export async function loadRules(root: string): Promise<Rule[]> {
  const [builtIn, own] = await Promise.all([
    loadBuiltInRules(),
    loadFolder(root, RULES_FOLDER, true),
  ]);
  return [...builtIn.filter(({ id }) => !own.some((rule) => rule.id === id)), ...own];
}

/** Gives the rules for a path, at the config's severities and without those that it turns off. */
export function selectRules(rules: Rule[], settings: Config['rules']): (path: string) => Rule[] {
  const active = rules.flatMap((rule) => {
    const severity = settings[rule.id] ?? rule.severity;
    if (severity === 'off') return [];
    return { rule: { ...rule, severity }, appliesTo: matchGlobs(rule.paths) };
  });
  return (path) => {
    // A glob's wildcards stop at a line break, which a file's name may hold.
    const name = path.replace(/[\n\r\u2028\u2029]/g, ' ');
    return active.filter(({ appliesTo }) => appliesTo(name)).map(({ rule }) => rule);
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
