// What editors, chats and web pages leave in a file, which YAML would misread or blame on another line.

import { type Document, isPair, isScalar, type Scalar, visit } from 'yaml';

export interface Mistake {
  /** In characters from the start of the text. */
  offset: number;
  message: string;
}

const INVISIBLE = '[\\u00a0\\u2007\\u202f\\u3000\\u200b\\u2060\\ufeff]';
const IN_INDENT_OR_AT_KEY = new RegExp(
  `^[ \\t-]*(?:[\\w-]+: *|[\\w-]+(?=${INVISIBLE}:))?${INVISIBLE}`,
  'gm',
);
const ANYWHERE = new RegExp(INVISIBLE);
const IN_CURLY_QUOTES = /^[“‘„]([^”’“]*|.*[”’“])$/s;
const STRING_IN_SELECTOR = /"[^"]*"|'[^']*'/g;

/** Keys whose values people read, and where a quotation is at home. */
const PROSE_KEY = /^(content|desc|reason|why|message|advice|prose|quirks|examples|prompt)$/;
const SELECTOR_KEY = /^(selector|childSelector|mask)$/;

/** What a rule about typography searches for: the marks themselves, around no words. */
const MARKS_ALONE = /^[“”‘’„|]+$/;

/** Each makes the syntax wrong, though not always on its own line. */
const LEFTOVERS: [RegExp, string][] = [
  [/^<{7} /m, 'a merge conflict starts here. Resolve it.'],
  [/^```/m, 'this is a Markdown code fence. Remove it, and the one that closes it.'],
];

function invisible(character: string, offset: number): Mistake {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const message = `this line has a no-break or invisible space (U+${code}), as copied text often does. Type a plain space, or remove it.`;
  return { offset, message };
}

const isProse = (keys: string[]): boolean => keys.some((key) => PROSE_KEY.test(key));

function findInValue(scalar: Scalar, keys: string[]): Mistake | undefined {
  const { value, type, range } = scalar;
  if (typeof value !== 'string') return undefined;
  const offset = range?.[0] ?? 0;
  const isMeant = type !== 'PLAIN' || isProse(keys) || MARKS_ALONE.test(value);
  if (!isMeant && IN_CURLY_QUOTES.test(value)) {
    const message = `${value} has curly quotes, which would count as part of it. Type straight ones: " or '. If they are meant, put straight ones around them.`;
    return { offset, message };
  }
  if (!SELECTOR_KEY.test(keys.at(-1) ?? '')) return undefined;
  // CSS takes such a space for part of a name, so the selector would silently match nothing.
  const [space] = ANYWHERE.exec(value.replace(STRING_IN_SELECTOR, '')) ?? [];
  return space ? invisible(space, offset) : undefined;
}

function findInText(text: string, document: Document): Mistake | undefined {
  // YAML reads on past these, so one comment at the top would swallow the whole file.
  const oldLineEnd = text.search(/\r(?!\n|$)/);
  if (oldLineEnd >= 0) {
    const message = 'a line ends in a carriage return alone. Save the file with LF or CRLF.';
    return { offset: oldLineEnd, message };
  }
  if (document.errors.length === 0) return undefined;
  const leftovers = LEFTOVERS.map(([pattern, message]) => ({
    offset: text.search(pattern),
    message,
  }));
  return leftovers.find(({ offset }) => offset >= 0);
}

export function findSlip(text: string, document: Document): Mistake | undefined {
  let slip = findInText(text, document);
  const literals: [number, number][] = [];
  visit(document, {
    Scalar(role, scalar, path) {
      const keys = path.flatMap((node) =>
        isPair(node) && isScalar(node.key) ? String(node.key.value) : [],
      );
      // Japanese indents a paragraph with such a space. On a key's own line, it cannot be YAML's indent.
      const [start = 0, end = 0] = scalar.range ?? [];
      const isText = role === 'value' && text[start - 2] === ':' && isProse(keys);
      if (scalar.type !== 'PLAIN') literals.push([start, end]);
      else if (isText) literals.push([start, start + 1]);
      slip ??= findInValue(scalar, keys);
    },
  });
  if (slip) return slip;
  for (const { 0: lead, index } of text.matchAll(IN_INDENT_OR_AT_KEY)) {
    const offset = index + lead.length - 1;
    const isMeant = literals.some(([start, end]) => start <= offset && offset < end);
    if (!isMeant) return invisible(text.charAt(offset), offset);
  }
  return undefined;
}
