import type { RuleFile } from './rule-schema.ts';

/** Patterns ignore comments, and a string's escapes may be spelt in other ways. */
const COMMENT_OR_ESCAPE = /\/[/*]|#|<!--|\\/;
/** Words up to the first character with a meaning, less a last one that may be optional. */
const LEADING_LITERAL = /^(?:\^|\\b)*((?:[\w @:=<>/-]|\\[.([$])+)(?![?*{])/;

function wordOfPattern(pattern: string): string | undefined {
  if (COMMENT_OR_ESCAPE.test(pattern)) return undefined;
  const words = pattern.match(/[\w$]+/g) ?? [];
  return words.filter((word) => !word.includes('$')).sort((a, b) => b.length - a.length)[0];
}

function wordOfRegex(regex: string): string | undefined {
  if (regex.includes('|')) return undefined;
  return LEADING_LITERAL.exec(regex)?.[1]?.replaceAll('\\', '');
}

/** A text that every match of the rule holds, where that is sure. */
export function deriveKeywords({ pattern, regex }: RuleFile): string[] | undefined {
  const word = pattern ? wordOfPattern(pattern) : regex && wordOfRegex(regex);
  return word ? [word] : undefined;
}

export function mayMatch({ keywords }: RuleFile, code: string): boolean {
  return keywords?.some((keyword) => code.includes(keyword)) ?? true;
}
