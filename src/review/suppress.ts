const DIRECTIVE =
  /lookgate-ignore\s+([^\s:,]+(?:\s*,\s*[^\s:,]+)*)\s*:(.*?)(?:\*\/|-->|(?=lookgate-ignore)|$)/gs;
const WORD = /[\p{L}\p{N}]/u;
/** What may stand before a directive that has its line to itself. */
const COMMENT_START = /^\s*(\{?\s*\/\*+|\/\/+|#+|<!--|--|;+|%+|\*|\{#|\{\{!-*|<%#)?\s*$/;

function findDirective(text: string | undefined, ruleId: string): RegExpExecArray | undefined {
  if (!text?.includes('lookgate-ignore')) return undefined;
  return [...text.matchAll(DIRECTIVE)].find(([, ids = '', reason = '']) => {
    return ids.split(/\s*,\s*/).includes(ruleId) && WORD.test(reason);
  });
}

/** Whether `lookgate-ignore RULE: reason` is on a line, counted from 1, or alone on the one above. */
export function isSuppressed(lines: string[], line: number, ruleId: string): boolean {
  if (findDirective(lines[line - 1], ruleId)) return true;
  const above = findDirective(lines[line - 2], ruleId);
  return above !== undefined && COMMENT_START.test(above.input.slice(0, above.index));
}
