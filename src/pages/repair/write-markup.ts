// Writes repairs into a page's markup.

import { closest, subtree } from '../../browser/scene.ts';
import { entriesOf } from '../../probe/blame/attributes.ts';
import { lineAt, oneLine } from '../../probe/blame/difference.ts';
import { isChanged } from '../../probe/blame/sources.ts';
import { setAttribute, type Tag, tagOf } from './markup.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import { PSEUDO_ELEMENT } from './selectors.ts';
import { indentAt, splitDeclaration } from './sheets.ts';
import { editOf } from './splices.ts';
import { summaryOf } from './wording.ts';

const isChangedTag = ({ file, start }: Tag, { sources }: Case): boolean =>
  isChanged(sources, oneLine(file.path, lineAt(file.text, start)));

/** The value of a style attribute with the remedy in it, spaced as it was. */
export function restyled(
  style: string,
  { set, replaces }: Pick<Remedy, 'set' | 'replaces'>,
): string {
  const colon = style === '' || /:\s/.test(style) ? ': ' : ':';
  const separator = /;\s*(?=\S)/.exec(style)?.[0] ?? (colon === ':' ? ';' : '; ');
  const added = Object.entries(set).map((entry) => entry.join(colon));
  const entries = entriesOf('style', style);
  const isReplaced = (entry: string): boolean => {
    const [property] = splitDeclaration(entry);
    return property === replaces?.property || property in set;
  };
  const place = entries.findIndex(isReplaced);
  const kept = entries.filter((entry) => !isReplaced(entry));
  kept.splice(place < 0 ? kept.length : place, 0, ...added);
  return kept.join(separator) + (/;\s*$/.test(style) ? ';' : '');
}

export function writeInline(remedy: Remedy, found: Case): Attempt[] {
  const { box, selector, replaces, widths } = remedy;
  const tag = tagOf(box, found);
  if (!tag || widths || PSEUDO_ELEMENT.test(selector) || selector.endsWith('*')) return [];
  const style = tag.attributes.style ?? '';
  const properties = entriesOf('style', style).map((entry) => splitDeclaration(entry)[0]);
  if (replaces && !properties.includes(replaces.property)) return [];

  // An element with a name has its styles in a sheet, unless it already has some inline.
  const isNamed = /[.#][\w-]+$/.test(selector);
  const isNatural = isChangedTag(tag, found) && (style !== '' || !isNamed);
  const splice = setAttribute(tag, 'style', (written) => restyled(written, remedy));
  return [
    {
      summary: summaryOf({ ...remedy, selector: `the style of the <${tag.name}>` }),
      edits: [editOf(tag.file, [splice])],
      cost: replaces || isNatural ? 0.1 : 1,
    },
  ];
}

/** A table that is too wide gets a box of its own to scroll in. */
export function wrapInScroller(found: Case): Attempt[] {
  const { box, subject } = found.sighting.candidate;
  if (!box || !/^(page-overflow|text-overflow|clipped)$/.test(found.defect.rule)) return [];
  const isTable = ({ element }: { element: { tag: string } }): boolean => element.tag === 'table';
  const table = closest(subject ?? box, isTable) ?? subtree(box).find(isTable);
  const tag = table && tagOf(table, found);
  if (!tag || tag.close === tag.end) return [];

  const { file, start, close } = tag;
  const isOneLine = !file.text.slice(start, close).includes('\n');
  const gap = isOneLine ? '' : `\n${indentAt(file.text, start)}`;
  const splices = [
    { start, end: start, text: `<div style="overflow-x: auto">${gap}` },
    { start: close, end: close, text: `${gap}</div>` },
  ];
  const edits = isOneLine ? [editOf(file, splices)] : splices.map((one) => editOf(file, [one]));
  return [{ summary: 'Put the table in a box that scrolls sideways', edits, cost: 2.5 }];
}
