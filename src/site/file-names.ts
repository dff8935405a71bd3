// Finds files' names in any text, in one pass, however the text quotes or encodes them.

import { unescape as decodePercents } from 'node:querystring';

const WORD = /[\w.@-]+/g;
const ENCODED = /(?:%(?:25)?[\da-f]{2})+/gi;

/** The end of a name that is spelt alike everywhere: `.jpg` for `photo (1).jpg`. */
export const keyOfName = (name: string): string => name.match(WORD)?.at(-1) ?? name;

/** Holds the key of every name in the text. An address within an address is encoded twice. */
export function keysIn(text: string): Set<string> {
  return new Set(text.replace(ENCODED, (run) => decodePercents(decodePercents(run))).match(WORD));
}
