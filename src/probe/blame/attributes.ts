// Tells two values of a class or style attribute apart, entry by entry.

import { align } from './align.ts';
import { withoutHashes } from './css.ts';
import { adviceOn, type Swap } from './difference.ts';

export type ListAttribute = 'class' | 'style';

interface EntrySwap extends Swap {
  /** The head's value with this entry taken back. */
  undone: string;
}

/** A semicolon within brackets, as in a data address, ends no declaration. */
const SEPARATORS = { class: /\s+/, style: /;(?![^(]*\))/ };

export function entriesOf(name: ListAttribute, value: string): string[] {
  return value
    .split(SEPARATORS[name])
    .map((entry) => entry.trim())
    .filter(Boolean);
}

export function diffAttribute(name: ListAttribute, before: string, after: string): EntrySwap[] {
  const [olds, news] = [entriesOf(name, before), entriesOf(name, after)];
  const lackedBy = (others: string[]) => (entry: string) =>
    !others.some((other) => withoutHashes(other) === withoutHashes(entry));
  // `width` of `width: 612px`, and `w` of `w-full`.
  const familyOf = (entry: string): string =>
    entry.replace(name === 'style' ? /:.*/s : /-[^-]*$/, '');
  const pairs = align(olds.filter(lackedBy(news)), news.filter(lackedBy(olds)), [
    familyOf,
    () => '',
  ]);
  return pairs.map(({ base: was, head: now }) => {
    const undone = now ? news.map((entry) => (entry === now ? was : entry)) : [...news, was];
    return { was, now, undone: undone.filter(Boolean).join(name === 'style' ? '; ' : ' ') };
  });
}

export function adviceOnEntry(name: ListAttribute, swap: Swap): string {
  return name === 'class' ? adviceOn(swap, '', 'the class') : adviceOn(swap, 'in the inline style');
}
