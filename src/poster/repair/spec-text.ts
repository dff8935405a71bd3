// Sets one value in a spec's text, JSON or YAML, and leaves every other character as it is.

import { isMap, isScalar, type Node, parseDocument, type YAMLMap } from 'yaml';
import { withoutJsonComments } from '../../config/json.ts';
import type { Splice } from '../../probe/blame/difference.ts';

export interface Setting {
  path: (string | number)[];
  value: string | number;
}

/** A new key goes before this one where there is one, so that the top of the file stays its head. */
const LAST_KEY = /^(elements|content)$/;

function written(value: Setting['value'], quote: string): string {
  if (typeof value === 'number') return String(value);
  const mark = quote || (/^[a-z][\w-]*$/i.test(value) ? '' : '"');
  return mark + value + mark;
}

const quoteAt = (text: string, offset: number): string =>
  /^["']?/.exec(text.charAt(offset))?.[0] ?? '';

function entryOf({ path: [key, ...inner], value }: Setting, quote: string): string {
  const rest =
    inner.length > 0 ? `{ ${entryOf({ path: inner, value }, quote)} }` : written(value, quote);
  return `${quote}${key}${quote}: ${rest}`;
}

/** Before a key that is there, so that no other line needs a comma. */
function insertion(text: string, map: YAMLMap, setting: Setting): Splice | undefined {
  const keys = map.items.flatMap(({ key }) => (isScalar(key) ? [key] : []));
  const next = keys.find(({ value }) => LAST_KEY.test(String(value))) ?? keys[0];
  const start = next?.range?.[0];
  if (start === undefined) return undefined;
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const newLine = `${text.includes('\r\n') ? '\r\n' : '\n'}${lead.replace(/\S/g, ' ')}`;
  const separator = map.flow ? `,${lead.trim() ? ' ' : newLine}` : newLine;
  return { start, end: start, text: entryOf(setting, quoteAt(text, start)) + separator };
}

/** Undefined where the place is written through an alias, which others may share. */
export function spliceFor(text: string, { path, value }: Setting): Splice | undefined {
  const document = parseDocument(withoutJsonComments(text));
  const depth = [...path.keys(), path.length].findLast((count) =>
    document.hasIn(path.slice(0, count)),
  );
  const node = document.getIn(path.slice(0, depth), true) as Node | undefined;
  if (!node?.range || node.anchor) return undefined;
  const [start, end] = node.range;
  const rest = { path: path.slice(depth), value };
  if (rest.path.length === 0) {
    return isScalar(node) ? { start, end, text: written(value, quoteAt(text, start)) } : undefined;
  }
  if (!isMap(node)) return undefined;
  if (node.items.length > 0) return insertion(text, node, rest);
  return { start, end, text: `{ ${entryOf(rest, /^\s*[{/]/.test(text) ? '"' : '')} }` };
}
