import { Parser } from 'htmlparser2';

const UNSHOWN = /^(title|script|style|template|noscript)$/;
const BLOCK = /^(h[1-6]|p|div|li|td|th|dt|dd|br|section|header|footer|button|a)$/;
const LINK = /^(a|area)$/;
const LOADING_ATTRIBUTES = ['src', 'srcset', 'href', 'xlink:href', 'poster', 'data'];
const IN_CSS = /(?:url\(\s*["']?|@import\s*["'])([^"')\s]+)/gi;
/** A drawing in a data address may refer to its own parts. */
const INSIDE_THE_FILE = /^\s*(data:|#|%23|$)/i;

export interface PageSource {
  /** The text of each block, as far as the markup alone tells. */
  texts: string[];
  /** Other files that it would load. */
  addresses: string[];
}

const addressesIn = (css: string): string[] =>
  [...css.matchAll(IN_CSS)].flatMap((match) => match[1] ?? []);

export function readPageSource(html: string): PageSource {
  const texts = [''];
  const addresses: string[] = [];
  const open: { name: string; isShown: boolean }[] = [];
  const parser = new Parser({
    onopentag(name, attributes) {
      const isHidden = UNSHOWN.test(name) || 'hidden' in attributes;
      open.push({ name, isShown: !isHidden && open.at(-1)?.isShown !== false });
      if (BLOCK.test(name)) texts.push('');
      addresses.push(...addressesIn(attributes.style ?? ''));
      if (LINK.test(name)) return;
      addresses.push(...LOADING_ATTRIBUTES.flatMap((attribute) => attributes[attribute] ?? []));
    },
    onclosetag(name) {
      open.pop();
      if (BLOCK.test(name)) texts.push('');
    },
    ontext(text) {
      const parent = open.at(-1);
      if (parent?.name === 'style') addresses.push(...addressesIn(text));
      if (parent?.isShown !== false) texts[texts.length - 1] += text;
    },
  });
  parser.end(html);
  return {
    texts: texts.filter((text) => text.trim() !== ''),
    addresses: [...new Set(addresses)].filter((address) => !INSIDE_THE_FILE.test(address)),
  };
}
