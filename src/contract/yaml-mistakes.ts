// YAML reads an unquoted `.menu #open` as `.menu` and a comment, which is silently another selector.

import { FileMistake } from '../config/yaml.ts';

export const NEEDS_QUOTES = 'YAML reads the selector from # on as a comment. Put quotes around it.';

const CUT_SELECTOR = /^[\s-]*(selector|childSelector|to): +([^\s'"#{][^'"#]* )?#[\w-]/;
const CUT_IN_BRACES = /[{,] *(selector|childSelector|to): +([^\s'"#{][^'"#,}]* )?#[\w-]/;

function findLines(pattern: RegExp, text: string, path: string): FileMistake[] {
  return text
    .split('\n')
    .flatMap((line, index) =>
      pattern.test(line) ? new FileMistake(path, index + 1, NEEDS_QUOTES) : [],
    );
}

export function findCutSelectors(text: string, path: string): FileMistake[] {
  return findLines(CUT_SELECTOR, text, path);
}

/** The mistakes of a file that could not be read or parsed. Any other error is thrown again. */
export function explainUnread(error: unknown, text: string, path: string): FileMistake[] {
  if (!(error instanceof FileMistake)) throw error;
  // Inside braces the comment takes the closing one, and YAML complains of a later line.
  const cut = findLines(CUT_IN_BRACES, text, path);
  return cut.length > 0 ? cut : [error];
}

export function inOrder(mistakes: FileMistake[]): FileMistake[] {
  return mistakes.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
