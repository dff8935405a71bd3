// JSON as editors allow it: with comments and trailing commas.

import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';

const OPTIONS = { allowTrailingComma: true };

export interface JsonMistake {
  offset: number;
  /** Such as "comma expected". */
  cause: string;
}

export function readJsonText(text: string): { data: unknown; mistake?: JsonMistake } {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, OPTIONS);
  const [first] = errors;
  if (!first) return { data };
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  return { data: undefined, mistake: { offset: first.offset, cause: cause.toLowerCase() } };
}

/** JSON that YAML can read, with every value in its place. Any other text stays as it is. */
export function withoutJsonComments(text: string): string {
  if (!/^\s*[[{/]/.test(text) || !/\/[/*]/.test(text)) return text;
  let blanked = '';
  let isJson = true;
  const onComment = (offset: number, length: number): void => {
    const blank = text.slice(offset, offset + length).replace(/[^\r\n]/g, ' ');
    blanked += text.slice(blanked.length, offset) + blank;
  };
  const onError = (): void => {
    isJson = false;
  };
  visit(text, { onComment, onError }, OPTIONS);
  return isJson ? blanked + text.slice(blanked.length) : text;
}
