// Tells which of the fixed page's items each of the head's has become.

import { leaksIn } from '../../checks/leaked-placeholder.ts';
import type { Item } from '../../pages/inventory-items.ts';

/** Without what only says where a line may break. */
export const squeeze = (text: string): string => text.replace(/[\s\u00ad\u200b\u2060]+/g, '');

/** What is left of a text once a leaked value is gone from it. */
export function withoutLeaks(text: string): string {
  if (leaksIn(text).length === 0 && !/\bnull\b/.test(text)) return text;
  return text.replace(
    /\[object \w+\]|undefined|NaN|\bnull\b|Invalid Date|\{\{.*?\}\}|\$\{.*?\}/g,
    ' ',
  );
}

export const wordsOf = (text: string): string[] =>
  text.replace(/[\u00ad\u200b\u2060]/g, '').match(/[\p{L}\p{N}]+/gu) ?? [];

/** A time or a build's id differs from run to run, and keeps its length. */
const withoutFigures = (text: string): string =>
  text.replace(/\w*\d\w*/g, (token) => '0'.repeat(token.length));

const KEYS: ((item: Item) => string)[] = [
  ({ label, address }) => `${address} ${squeeze(label)}`,
  ({ label }) => squeeze(label),
  ({ label, address }) => `${address} ${withoutFigures(label)}`,
  // A picture's path may be corrected, and a control's words are a text of their own.
  ({ kind, label, address }) => (kind === 'text' ? `${address} ${label}` : address),
];

/** A text may be split over several elements, joined with another, or have words added. */
function findHolder(item: Item, spare: Item[]): Item | undefined {
  const words = wordsOf(withoutLeaks(item.label));
  const texts = spare.filter(({ kind }) => kind === 'text');
  const holders = texts.filter(({ label }) => words.some((word) => squeeze(label).includes(word)));
  const all = squeeze(texts.map(({ label }) => label).join(''));
  if (!words.every((word) => all.includes(word))) return undefined;
  return holders.find(({ address }) => address.startsWith(item.address)) ?? holders[0];
}

export function pairItems(had: Item[], has: Item[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const spare = new Set(has);
  for (const keyOf of KEYS) {
    const nameOf = (item: Item): string => `${item.kind} ${keyOf(item)}`;
    const waiting = new Map<string, Item[]>([...spare].map((item) => [nameOf(item), []]));
    for (const item of spare) waiting.get(nameOf(item))?.push(item);
    for (const item of had.filter((one) => !pairs.has(one))) {
      const twin = waiting.get(nameOf(item))?.shift();
      if (!twin) continue;
      pairs.set(item, twin);
      spare.delete(twin);
    }
  }
  for (const item of had.filter((one) => one.kind === 'text' && !pairs.has(one))) {
    const holder = findHolder(item, [...spare]);
    if (holder) pairs.set(item, holder);
  }
  return pairs;
}
