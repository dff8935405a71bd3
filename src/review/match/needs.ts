// Works out which words a file must hold for a rule to match, so that most files need no search.
// Whatever is not understood here needs nothing, which costs time and never a finding.

import { escapeRegExp } from '../../config/regex.ts';
import type { RuleFile } from '../rule-schema.ts';

type Need = (code: string) => boolean;
type AstRule = Record<string, unknown>;

const NOTHING: Need = () => true;

/** Patterns ignore comments, and a string's escapes may be spelt in other ways. */
const COMMENT_OR_ESCAPE = /\/[/*]|#|<!--|\\/;
const KIND_WITH_KEYWORD = /^(try|catch|throw|debugger|await|new)_(statement|clause|expression)$/;
/** Quoting, nested classes and free spacing change how the rest is read. */
const UNUSUAL_SYNTAX =
  /\\[QxuUpP\d<>]|\\[bB]\{|\[\^?\]|\[[^\]]*(?<!\\)\[|\(\?[a-zA-Z-]*x|\(\?<?[=!]|\\k/;
const IGNORES_CASE = /\(\?[a-zA-Z]*i/;
const REGEX_TOKEN =
  /\\.|\[(?:\\.|[^\]\\])*\]|\(\?[a-zA-Z-]*\)|\((?:\?[a-zA-Z-]*:|\?P?<\w+>)?|(?:[?*+]|\{[\d, ]*\})\??|./gs;
const LITERAL_TOKEN = /^(\\[^\w\s]|[^\\[().^$|?*+{])$/;
const QUANTIFIER = /^[?*+{]/;

function all(needs: Need[]): Need {
  return (code) => needs.every((need) => need(code));
}

function any(needs: Need[]): Need {
  return (code) => needs.some((need) => need(code));
}

function word(text: string, ignoreCase = false): Need {
  if (!ignoreCase) return (code) => code.includes(text);
  const regex = new RegExp(escapeRegExp(text), 'iu');
  return (code) => regex.test(code);
}

/** Takes tokens up to the end of the group that they start in. */
function needOfTokens(tokens: string[], ignoreCase: boolean): Need {
  const branches: Need[] = [];
  let needs: Need[] = [];
  let literal = '';
  const endLiteral = (): void => {
    if (literal !== '') needs.push(word(literal, ignoreCase));
    literal = '';
  };
  for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
    const group = /^\([^)]*$/.test(token) ? needOfTokens(tokens, ignoreCase) : undefined;
    const isRepeated = QUANTIFIER.test(tokens[0] ?? '');
    if (LITERAL_TOKEN.test(token) && !isRepeated) {
      literal += token.at(-1);
      continue;
    }
    endLiteral();
    if (group && !isRepeated) needs.push(group);
    if (token !== '|') continue;
    branches.push(all(needs));
    needs = [];
  }
  endLiteral();
  return any([...branches, all(needs)]);
}

function needOfRegex(source: string): Need {
  if (UNUSUAL_SYNTAX.test(source) || /[\u0080-\uffff]/.test(source)) return NOTHING;
  return needOfTokens([...(source.match(REGEX_TOKEN) ?? [])], IGNORES_CASE.test(source));
}

function needOfPattern(pattern: string): Need {
  if (COMMENT_OR_ESCAPE.test(pattern)) return NOTHING;
  const words = pattern.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  return all(words.filter((text) => !text.includes('$')).map((text) => word(text)));
}

function needOfKind(kind: string): Need {
  const keyword = KIND_WITH_KEYWORD.exec(kind)?.[1];
  // Rust's try_expression is a question mark.
  if (!keyword || kind === 'try_expression') return NOTHING;
  const regex = new RegExp(`\\b${keyword}\\b`);
  return (code) => regex.test(code);
}

function needOfAst(rule: AstRule | undefined, utils: Record<string, AstRule>): Need {
  const inner = (value: unknown): Need => needOfAst(value as AstRule, utils);
  const needs = Object.entries(rule ?? {}).map(([key, value]): Need => {
    if (key === 'all' && Array.isArray(value)) return all(value.map(inner));
    if (key === 'any' && Array.isArray(value)) return any(value.map(inner));
    if (['has', 'inside', 'follows', 'precedes'].includes(key)) return inner(value);
    if (typeof value !== 'string') return NOTHING;
    if (key === 'kind') return needOfKind(value);
    if (key === 'regex') return needOfRegex(value);
    if (key === 'pattern') return needOfPattern(value);
    // A util may refer to itself, so it is out of reach from inside.
    return key === 'matches' ? needOfAst(utils[value], { ...utils, [value]: {} }) : NOTHING;
  });
  return all(needs);
}

function needOf({ keywords, pattern, ast, regex }: RuleFile): Need {
  return all([
    keywords ? any(keywords.map((keyword) => word(keyword))) : NOTHING,
    pattern ? needOfPattern(pattern) : NOTHING,
    regex ? needOfRegex(regex.replace(/\n$/, '')) : NOTHING,
    ast ? needOfAst(ast.rule, ast.utils ?? {}) : NOTHING,
  ]);
}

const needsByRule = new WeakMap<RuleFile, Need>();

/** False only where the rule cannot match, or its keywords say so. */
export function mayMatch(rule: RuleFile, code: string): boolean {
  const need = needsByRule.get(rule) ?? needOf(rule);
  needsByRule.set(rule, need);
  return need(code);
}
