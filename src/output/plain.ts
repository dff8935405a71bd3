// Controls can drive a terminal, and bidirectional overrides can make text read as something else.
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** A user's text on one line, with no character that could do more than show itself. */
export function plainLine(text: string): string {
  return text.split(LINE_BREAK).join(' ').replaceAll('\t', ' ').replace(UNSAFE, '\ufffd');
}

/** Like `plainLine`, for text whose line breaks matter. */
export function plainLines(text: string): string[] {
  return text.split(LINE_BREAK).map(plainLine);
}

// The runner's comparison of texts may pass over characters that have no width.
const COMMAND_START = /^([\s\u0085\p{Cf}]*:)(?=\p{Cf}*:)/gmu;
const OLD_COMMAND_START = /(#\p{Cf}*#\p{Cf}*)\[/gu;

/** For a log. GitHub Actions obeys a line that starts with `::`, and `##[` anywhere. */
export function withoutWorkflowCommands(text: string): string {
  return text.replace(COMMAND_START, '$1 ').replace(OLD_COMMAND_START, '$1 [');
}

export function shorten(text: string, maxCharacters: number): string {
  const characters = [...text];
  if (characters.length <= maxCharacters) return text;
  return `${characters.slice(0, maxCharacters - 1).join('')}…`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Names the first few items and counts the rest. */
export function listSome(items: string[], limit = 3): string {
  // "and 1 more" is no shorter than the item that it hides.
  if (items.length <= limit + 1) return items.join(', ');
  return `${items.slice(0, limit).join(', ')} and ${items.length - limit} more`;
}

/** Encodes a relative path so that no part of it reads as a scheme, a host, a query or markup. */
export function relativeUrl(path: string): string {
  // Through a Buffer, because encodeURIComponent throws on half a surrogate pair.
  const segments = Buffer.from(path).toString().split('/').filter(Boolean);
  const url = segments.map(encodeURIComponent).join('/');
  return url.replaceAll('(', '%28').replaceAll(')', '%29');
}
