import { CST, Lexer, Parser } from 'yaml';
import { formatCount, LIMITS, MEGABYTE } from '../report/limits.ts';

interface Excess {
  /** In characters from the start of the text. */
  offset: number;
  message: string;
}

export const TOO_MANY_ALIASES: string = `its aliases repeat more than the limit of ${formatCount(LIMITS.yamlAliases)} values. Write them out, or use fewer.`;

function hasTooManyKeys(token: CST.Token | undefined): boolean {
  if (!CST.isCollection(token)) return false;
  const isMap =
    token.type === 'flow-collection' ? token.start.source === '{' : token.type === 'block-map';
  return isMap && token.items.length > LIMITS.yamlKeys;
}

/** Reads only the tokens: to build values of them recurses, and compares each key with all others. */
export function findExcess(text: string): Excess | undefined {
  if (Buffer.byteLength(text) > LIMITS.yamlMegabytes * MEGABYTE) {
    const message = `the file is larger than the limit of ${LIMITS.yamlMegabytes} MB. Split it, or use globs in place of long lists.`;
    return { offset: 0, message };
  }
  const parser = new Parser();
  let aliases = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    Array.from(parser.next(lexeme));
    const open = parser.stack.filter(CST.isCollection);
    if (open.length > LIMITS.yamlDepth) {
      const message = `this is nested deeper than the limit of ${LIMITS.yamlDepth} levels. Flatten it.`;
      return { offset, message };
    }
    if (hasTooManyKeys(open.at(-1))) {
      const message = `this mapping has more than the limit of ${formatCount(LIMITS.yamlKeys)} keys. Use fewer.`;
      return { offset, message };
    }
    if (CST.tokenType(lexeme) === 'alias') aliases += 1;
    if (aliases > LIMITS.yamlAliases) return { offset, message: TOO_MANY_ALIASES };
  }
  return undefined;
}
