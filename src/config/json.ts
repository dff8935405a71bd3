// JSON as editors allow it: with comments and trailing commas.

import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { messageOf } from '../report/errors.ts';

interface JsonMistake {
  offset: number;
  /** Such as "comma expected". */
  cause: string;
}

/** Turns comments and trailing commas into spaces, so that every value keeps its place. */
function toPlainJson(text: string): { json: string; mistake?: JsonMistake } {
  const extras: [start: number, end: number][] = [];
  let comma: number | undefined;
  let mistake: JsonMistake | undefined;
  const onValue = (): void => {
    comma = undefined;
  };
  const onEnd = (): void => {
    if (comma !== undefined) extras.push([comma, comma + 1]);
    onValue();
  };
  const visitor = {
    onComment: (offset: number, length: number) => extras.push([offset, offset + length]),
    onSeparator(character: string, offset: number) {
      comma = character === ',' ? offset : undefined;
    },
    onLiteralValue: onValue,
    onObjectBegin: onValue,
    onArrayBegin: onValue,
    onObjectEnd: onEnd,
    onArrayEnd: onEnd,
    onError(code: ParseErrorCode, offset: number) {
      const words = printParseErrorCode(code).replace(/(?<=[a-z])[A-Z]/g, ' $&');
      mistake ??= { offset, cause: words.toLowerCase() };
    },
  };
  try {
    visit(text, visitor, { allowTrailingComma: true });
  } catch (error) {
    // The parser recurses, so thousands of brackets overflow the stack.
    mistake ??= { offset: 0, cause: messageOf(error) };
  }
  if (mistake) return { json: text, mistake };
  let json = '';
  for (const [start, end] of extras.sort(([a], [b]) => a - b)) {
    json += text.slice(json.length, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
  }
  return { json: json + text.slice(json.length) };
}

export function readJsonText(text: string): { data?: unknown; mistake?: JsonMistake } {
  const { json, mistake } = toPlainJson(text);
  return mistake ? { mistake } : { data: JSON.parse(json) };
}

/** JSON that YAML can read too. Any other text stays as it is. */
export function withoutJsonComments(text: string): string {
  return /^\s*[[{/]/.test(text) ? toPlainJson(text).json : text;
}
