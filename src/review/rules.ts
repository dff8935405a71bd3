import { existsSync, readFileSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { parseYaml, type ReadBytes, readFrom, readText, type YamlFile } from '../config/yaml.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { PACKAGE_ROOT } from '../report/package-root.ts';
import { textOf } from './examples.ts';
import { secretRule } from './match/secrets.ts';
import { findCompileProblems, findShapeProblems } from './rule-problems.ts';
import { type Rule, ruleSchema } from './rule-schema.ts';
import type { ProseRule } from './task.ts';

export type { Rule } from './rule-schema.ts';

export const RULES_FOLDER = '.lookgate/rules';

const PARSED_RULES = new URL('../../dist/review/parsed-rules.json', import.meta.url);
const RULE_FORMAT = { name: 'the rule', schema: ruleSchema };

function firstSentence(text: string): string {
  const [sentence = text] = text.split(/(?<=[.!?])\s+(?=[A-Z])/);
  return sentence.replace(/\.$/, '');
}

function parseRule(text: string, fileName: string, own: boolean): YamlFile<Rule> {
  const { data, lineOf, errorFor } = parseYaml(text, fileName, RULE_FORMAT);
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
  return { data: rule, lineOf, errorFor };
}

/** Editors and macOS leave hidden files beside the real ones. */
export function hasRuleName(path: string): boolean {
  return /\/[^./][^/]*\.ya?ml$/i.test(path);
}

async function listRuleFiles(root: string, folder: string): Promise<string[]> {
  try {
    const names = await readdir(join(root, folder), { recursive: true });
    const paths = names.map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
    return paths.filter(hasRuleName).sort();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new UsageError('bad-config', `${folder} must be a folder of rules: ${messageOf(error)}`);
  }
}

export interface OwnRule extends YamlFile<Rule> {
  path: string;
}

/** One of a project's rule files. Its id must differ from those of the `earlier` ones. */
export async function readOwnRule(
  read: ReadBytes,
  path: string,
  earlier: OwnRule[],
): Promise<OwnRule> {
  const file = parseRule(await readText(read, path), path, true);
  const rival = earlier.find(({ data }) => data.id === file.data.id);
  if (rival) {
    const message = `${rival.path} has the id "${file.data.id}" too. Rename one.`;
    throw file.errorFor([{ path: ['id'], message }]);
  }
  const problems = await findCompileProblems(file.data);
  if (problems.length > 0) throw file.errorFor(problems);
  return { ...file, path };
}

async function loadOwnRules(root: string): Promise<Rule[]> {
  const files: OwnRule[] = [];
  for (const path of await listRuleFiles(root, RULES_FOLDER)) {
    files.push(await readOwnRule(readFrom(root), path, files));
  }
  return files.map(({ data }) => data);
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

/** A project's own rule replaces the built-in one with the same id. */
export function joinRules(builtIn: Rule[], own: Rule[]): Rule[] {
  return [...builtIn.filter(({ id }) => !own.some((rule) => rule.id === id)), ...own];
}

/** The built-in rules and those of the project at `root`. */
export async function loadRules(root: string): Promise<Rule[]> {
  const [builtIn, own] = await Promise.all([loadBuiltInRules(), loadOwnRules(root)]);
  return joinRules(builtIn, own);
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
