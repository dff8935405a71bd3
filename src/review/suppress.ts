/** The reason must hold a letter or a digit, so the end of a comment does not pass for one. */
const DIRECTIVE =
  /lookgate-ignore\s+([^\s:,]+(?:\s*,\s*[^\s:,]+)*)\s*:(?=[^\p{L}\p{N}]*[\p{L}\p{N}])/gu;
/** What may stand before a directive that has its line to itself. */
const COMMENT_START = /^\s*(\{?\s*\/\*+|\/\/+|#+|<!--|--|;+|%+|\*|\{#|\{\{!-*|<%#)?\s*$/;

function findDirective(text: string | undefined, ruleId: string): RegExpExecArray | undefined {
  if (!text?.includes('lookgate-ignore')) return undefined;
  return [...text.matchAll(DIRECTIVE)].find(([, ids = '']) =>
    ids.split(/\s*,\s*/).includes(ruleId),
  );
}

/** Whether `lookgate-ignore RULE: reason` is on a line, counted from 1, or alone on the one above. */
export function isSuppressed(lines: string[], line: number, ruleId: string): boolean {
  if (findDirective(lines[line - 1], ruleId)) return true;
  const above = findDirective(lines[line - 2], ruleId);
  return above !== undefined && COMMENT_START.test(above.input.slice(0, above.index));
}
