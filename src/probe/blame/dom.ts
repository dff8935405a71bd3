// Differences between the two sides' elements, for pages whose markup a build or a bundle makes.

import type { ElementEdit, ElementFact, ScriptedRules } from '../../browser/facts.ts';
import { addressOf, quote } from '../../browser/naming.ts';
import type { Scene } from '../../browser/scene.ts';
import { matchingOf } from '../../compare/match.ts';
import type { Location } from '../../report/schema.ts';
import { adviceOnEntry, diffAttribute } from './attributes.ts';
import { adviceOn, type Difference, type Swap } from './difference.ts';
import type { ChangedLine } from './sources.ts';
import { findClass, findInlineStyle, findTag, findWords } from './text-match.ts';

interface Found {
  edit: ElementEdit;
  advice?: string;
  isLastResort?: boolean;
  locate(lines: ChangedLine[]): Location | undefined;
}

interface Sides<T> {
  head: T;
  base?: T;
}

/** These have a size of their own, with no class or style to blame. */
const SIZED_BY_CONTENT = /^(img|iframe|video|canvas|svg|embed|object|table|pre|textarea|input)$/;

/** CSS-in-JS names a class after its declarations, so an edit of one gives another class. */
function diffRules({ was, now }: Swap, rules: Sides<ScriptedRules>): Found[] {
  const own = Object.entries(rules.head).filter(([rule]) =>
    rule.split(/[^\w.-]/).includes(`.${now}`),
  );
  return own.flatMap(([rule, declarations]) => {
    const old = rules.base?.[rule.replaceAll(`.${now}`, `.${was}`)] ?? '';
    return diffAttribute('style', old, declarations).map(
      (swap): Found => ({
        edit: { kind: 'style', rule, remove: swap.now, add: swap.was },
        advice: adviceOn(swap, ''),
        locate: (lines) => findInlineStyle(swap, lines),
      }),
    );
  });
}

function diffElement({ head, base }: Sides<ElementFact>, rules: Sides<ScriptedRules>): Found[] {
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
    ...classes.flatMap((swap) => diffRules(swap, rules)),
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
  if (!base && SIZED_BY_CONTENT.test(head.tag)) {
    found.push({
      edit: { kind: 'style', add: 'display: none !important' },
      isLastResort: true,
      locate: (lines) => findTag(head, lines),
    });
  }
  return found;
}

/** Only those that a changed line made. One line may have made the same on many elements. */
export function diffElements(
  { head, base }: Sides<Scene>,
  rules: Sides<ScriptedRules>,
  lines: ChangedLine[],
  faulty: string,
): Difference[] {
  const toBase = base && matchingOf(base, head).toBase;
  const byEdit = new Map<string, Found & { addresses: string[] }>();
  head.elements.forEach((element, index) => {
    const old = base?.elements[toBase?.[index] ?? -1];
    for (const found of diffElement({ head: element, base: old }, rules)) {
      const name = JSON.stringify([found.edit, element.classes, found.isLastResort && index]);
      const entry = byEdit.get(name) ?? { ...found, addresses: [] };
      entry.addresses.push(addressOf(head.elements, index));
      byEdit.set(name, entry);
    }
  });

  return [...byEdit.values()].flatMap(({ edit, addresses, advice, isLastResort, locate }) => {
    const location = locate(lines);
    const isStyling = edit.kind !== 'text' && !isLastResort;
    const rank = (addresses.includes(faulty) ? 3 : 1) + Number(isStyling);
    return location ? [{ undo: { addresses, edit }, location, advice, rank }] : [];
  });
}
