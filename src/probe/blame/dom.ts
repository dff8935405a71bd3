// Differences between the two sides' elements, for pages whose markup a build or a bundle makes.

import type { ElementEdit, ElementFact } from '../../browser/facts.ts';
import { addressOf, quote } from '../../browser/naming.ts';
import type { Scene } from '../../browser/scene.ts';
import { matchingOf } from '../../compare/match.ts';
import type { Location } from '../../report/schema.ts';
import { adviceOnEntry, diffAttribute } from './attributes.ts';
import { adviceOn, type Difference, type Swap } from './difference.ts';
import type { ChangedLine } from './sources.ts';
import { findClass, findInlineStyle, findWords } from './text-match.ts';

interface Found {
  edit: ElementEdit;
  advice: string;
  locate(lines: ChangedLine[]): Location | undefined;
}

function diffElement(base: ElementFact | undefined, head: ElementFact): Found[] {
  const classes = diffAttribute('class', base?.classes.join(' ') ?? '', head.classes.join(' '));
  const styles = diffAttribute('style', base?.attributes.style ?? '', head.attributes.style ?? '');
  const wearerOf = ({ now }: Swap): string[] => (now ? head : base)?.classes ?? [];
  const found: Found[] = [
    ...classes.map(
      ({ was, now }): Found => ({
        edit: { kind: 'class', remove: now, add: was },
        advice: adviceOnEntry('class', { was, now }),
        locate: (lines) => findClass({ was, now }, wearerOf({ now }), lines),
      }),
    ),
    ...styles.map(
      ({ was, now }): Found => ({
        edit: { kind: 'style', remove: now, add: was },
        advice: adviceOnEntry('style', { was, now }),
        locate: (lines) => findInlineStyle({ was, now }, lines),
      }),
    ),
  ];
  if (head.text && head.text !== base?.text) {
    found.push({
      edit: { kind: 'text', remove: head.text, add: base?.text },
      advice: adviceOn({ was: base && quote(base.text), now: quote(head.text) }, '', 'the text'),
      locate: (lines) => findWords(head.text, lines),
    });
  }
  return found;
}

/** Only those that a changed line made. One line may have made the same on many elements. */
export function diffElements(
  head: Scene,
  base: Scene | undefined,
  lines: ChangedLine[],
  faulty: string,
): Difference[] {
  const toBase = base && matchingOf(base, head).toBase;
  const byEdit = new Map<string, Found & { addresses: string[] }>();
  head.elements.forEach((element, index) => {
    const old = base?.elements[toBase?.[index] ?? -1];
    for (const found of diffElement(old, element)) {
      const name = JSON.stringify([found.edit, element.classes]);
      const entry = byEdit.get(name) ?? { ...found, addresses: [] };
      entry.addresses.push(addressOf(head.elements, index));
      byEdit.set(name, entry);
    }
  });

  return [...byEdit.values()].flatMap(({ edit, addresses, advice, locate }) => {
    const location = locate(lines);
    const rank = (addresses.includes(faulty) ? 3 : 1) + (edit.kind === 'text' ? 0 : 1);
    return location ? [{ undo: { addresses, edit }, location, advice, rank }] : [];
  });
}
