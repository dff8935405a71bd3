import { parse } from '@ast-grep/napi';
import type { Problem } from '../config/problems.ts';
import { messageOf } from '../report/errors.ts';
import { defaultExamplePath } from './examples.ts';
import {
  chooseGrammar,
  findCompileError,
  type Grammar,
  grammarOf,
  loadGrammar,
} from './grammars.ts';
import { compileRegex } from './match/regex.ts';
import { MATCHERS, type Rule } from './rule-schema.ts';

const COMPILED_KEYS = ['onlyIf', 'pattern', 'ast', 'regex'] as const;
const REGEX_HINT = 'The syntax is that of RE2, with no look-around or back-reference';

function findMatcherProblems(rule: Rule): Problem[] {
  const [first, second] = MATCHERS.filter((matcher) => rule[matcher] !== undefined);
  if (!first) return [{ path: [], message: `the rule needs one of: ${MATCHERS.join(', ')}.` }];
  if (second) return [{ path: [second], message: `a rule has ${first} or ${second}, not both.` }];
  if (rule.fix !== undefined && (rule.together || rule.prose)) {
    return [{ path: ['fix'], message: 'fix goes only with pattern, ast or regex.' }];
  }
  return [];
}

function findExampleProblems(rule: Rule): Problem[] {
  const message = rule.together
    ? 'an example for together is a list of changed paths, as in [db/schema.sql].'
    : 'an example is code. Put quotes around code that starts with [.';
  return (['bad', 'good'] as const).flatMap((kind) =>
    rule.examples[kind].flatMap((example, index) => {
      const fits = Array.isArray(example) === Boolean(rule.together);
      return fits ? [] : { path: ['examples', kind, index], message };
    }),
  );
}

/** Mistakes in how the keys of a rule go together. */
export function findShapeProblems(rule: Rule): Problem[] {
  const problems = [...findMatcherProblems(rule), ...findExampleProblems(rule)];
  if (rule.paths.every((glob) => glob.startsWith('!'))) {
    problems.push({
      path: ['paths'],
      message: 'paths holds only exceptions. Add a glob, as in "**".',
    });
  }
  return problems;
}

/** ast-grep takes a pattern that does not parse, and then never matches it. */
function isBrokenPattern(pattern: string, grammar: Grammar): boolean {
  const code = pattern.replace(/\$\$\$\w*/g, '').replace(/\$/g, '_');
  const tokens = parse(loadGrammar(grammar), code)
    .root()
    .findAll({ rule: { regex: '^[()\\[\\]{}]$' } });
  const brackets = tokens.filter((token) => token.isLeaf() && !token.isNamed());
  const opening = brackets.filter((token) => '([{'.includes(token.text()));
  return opening.length * 2 !== brackets.length;
}

function findAstMistake(rule: Rule): string | undefined {
  const grammar = grammarOf(defaultExamplePath(rule));
  if (!grammar) return 'no grammar is known for these paths. Use regex';
  const inside: Grammar[] = grammar === 'Html' ? ['JavaScript', 'TypeScript', 'Css'] : [];
  if (![grammar, ...inside].some((candidate) => chooseGrammar(rule, candidate))) {
    const cause = findCompileError(rule, grammar) ?? '';
    return `not valid as ${grammar}: ${cause.replace(/\s*\|->\s*/g, ' ').replace(/\.?\s*$/, '')}`;
  }
  if (rule.pattern && isBrokenPattern(rule.pattern, grammar)) return 'its brackets do not pair up';
  return undefined;
}

async function findMistake(
  rule: Rule,
  key: (typeof COMPILED_KEYS)[number],
): Promise<string | undefined> {
  const isRegex = key === 'regex' || key === 'onlyIf';
  try {
    if (!isRegex) return findAstMistake(rule);
    await compileRegex(rule[key] ?? '', rule);
    return undefined;
  } catch (error) {
    return isRegex ? `${messageOf(error)}. ${REGEX_HINT}` : messageOf(error);
  }
}

/** Mistakes that only the matcher's own engine can tell. */
export async function findCompileProblems(rule: Rule): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const key of COMPILED_KEYS) {
    const mistake = rule[key] && (await findMistake(rule, key));
    if (mistake) problems.push({ path: [key], message: `${key}: ${mistake}.` });
  }
  return problems;
}
