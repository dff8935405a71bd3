import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { type NapiConfig, parse, registerDynamicLanguage } from '@ast-grep/napi';
import { messageOf } from '../report/errors.ts';
import type { Language, RuleFile } from './rule-schema.ts';

const SCRIPT_GRAMMARS = ['JavaScript', 'TypeScript', 'Tsx'] as const;
/** These come in optional packages of their own. */
const EXTRA_GRAMMARS = ['python', 'go', 'java', 'rust'] as const;

export type Grammar = (typeof SCRIPT_GRAMMARS | typeof EXTRA_GRAMMARS)[number] | 'Css' | 'Html';

const EXTENSIONS: Record<Grammar, string[]> = {
  JavaScript: ['js', 'mjs', 'cjs', 'jsx'],
  TypeScript: ['ts', 'mts', 'cts'],
  Tsx: ['tsx'],
  Css: ['css'],
  Html: ['html', 'htm', 'vue', 'svelte'],
  python: ['py', 'pyi'],
  go: ['go'],
  java: ['java'],
  rust: ['rs'],
};

const GRAMMARS_OF: Record<Language, readonly Grammar[]> = {
  javascript: SCRIPT_GRAMMARS,
  typescript: ['TypeScript', 'Tsx'],
  css: ['Css'],
  html: ['Html'],
  python: ['python'],
  go: ['go'],
  java: ['java'],
  rust: ['rust'],
};

const GRAMMAR_BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([grammar, extensions]) =>
    extensions.map((extension) => [extension, grammar as Grammar]),
  ),
);

export function grammarOf(path: string): Grammar | undefined {
  return GRAMMAR_BY_EXTENSION.get(posix.extname(path).slice(1).toLowerCase());
}

export function extensionsOf(language: Language): string[] {
  return GRAMMARS_OF[language].flatMap((grammar) => EXTENSIONS[grammar]);
}

export function isWrittenIn(grammar: Grammar, language: Language): boolean {
  return GRAMMARS_OF[language].includes(grammar);
}

let areExtrasRegistered = false;

/** Makes a grammar known to ast-grep, and gives its name. */
export function loadGrammar(grammar: Grammar): Grammar {
  if (areExtrasRegistered || !EXTRA_GRAMMARS.some((name) => name === grammar)) return grammar;
  const require = createRequire(import.meta.url);
  // ast-grep takes one registration in the life of a process, so all go together.
  const packages = EXTRA_GRAMMARS.map((name) => [name, require(`@ast-grep/lang-${name}`)]);
  registerDynamicLanguage(Object.fromEntries(packages));
  areExtrasRegistered = true;
  return grammar;
}

export function astConfigOf({ ast, pattern }: RuleFile): NapiConfig {
  return (ast ?? { rule: { pattern: pattern?.trim() } }) as NapiConfig;
}

const compileErrors = new Map<string, string | undefined>();

/** Why ast-grep refuses a rule for a grammar, as when it names a kind of node that this one lacks. */
export function findCompileError(rule: RuleFile, grammar: Grammar): string | undefined {
  const config = astConfigOf(rule);
  const key = JSON.stringify([grammar, config]);
  if (compileErrors.has(key)) return compileErrors.get(key);
  // A grammar that is not installed throws from here, and is no fault of the rule.
  const empty = parse(loadGrammar(grammar), '').root();
  try {
    empty.find(config);
    compileErrors.set(key, undefined);
  } catch (error) {
    compileErrors.set(key, messageOf(error));
  }
  return compileErrors.get(key);
}

/** The grammar with which a rule reads code that is written in `grammar`, if it can at all. */
export function chooseGrammar(rule: RuleFile, grammar: Grammar): Grammar | undefined {
  if (rule.language && !isWrittenIn(grammar, rule.language)) return undefined;
  // TSX knows both types and JSX, so one rule can name nodes of either and still read plain code.
  const choices: Grammar[] = isWrittenIn(grammar, 'javascript') ? [grammar, 'Tsx'] : [grammar];
  return choices.find((choice) => findCompileError(rule, choice) === undefined);
}
