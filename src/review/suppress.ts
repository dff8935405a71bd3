const DIRECTIVE =
  /lookgate-ignore\s+([^\s:,]+(?:\s*,\s*[^\s:,]+)*)\s*:(.*?)(?:\*\/|-->|(?=lookgate-ignore)|$)/gs;
const WORD = /[\p{L}\p{N}]/u;
/** What may stand before a directive that has its line to itself. */
const COMMENT_START = /^\s*(\{?\s*\/\*+|\/\/+|#+|<!--|--|;+|%+|\*|\{#|\{\{!-*|<%#)?\s*$/;

export const SUPPRESSION_MARK = 'lookgate-ignore';

function directivesIn(text: string | undefined): RegExpExecArray[] {
  if (!text?.includes(SUPPRESSION_MARK)) return [];
  return [...text.matchAll(DIRECTIVE)].filter(([, , reason = '']) => WORD.test(reason));
}

const idsOf = ([, ids = '']: RegExpExecArray): string[] => ids.split(/\s*,\s*/);

function findDirective(text: string | undefined, ruleId: string): RegExpExecArray | undefined {
  return directivesIn(text).find((directive) => idsOf(directive).includes(ruleId));
}

/** The rules that the directives on a line name. */
export function suppressedRules(line: string): string[] {
  return directivesIn(line).flatMap(idsOf);
}

/** Whether `lookgate-ignore RULE: reason` is on a line, counted from 1, or alone on the one above. */
export function isSuppressed(lines: string[], line: number, ruleId: string): boolean {
  if (findDirective(lines[line - 1], ruleId)) return true;
  const above = findDirective(lines[line - 2], ruleId);
  return above !== undefined && COMMENT_START.test(above.input.slice(0, above.index));
}
