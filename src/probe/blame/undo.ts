import { addressOf } from '../../browser/naming.ts';
import type { Tab } from '../../browser/tab.ts';
import type { Edit } from '../../report/schema.ts';
import { type Actor, enter } from '../follower.ts';
import { applySplices, type Difference, lineAt, type Splice } from './difference.ts';
import { MAX_LINE_LENGTH } from './lines.ts';

/** On the page's own clock: for transitions, and scripts that watch an element's size. */
const AFTER_EDIT_MS = 500;

/** The texts of the files that the differences lie in, by address. */
export function undoneFiles(undone: Difference[]): Map<string, string> {
  const files = new Map<string, { text: string; splices: Splice[] }>();
  for (const { undo } of undone) {
    if (!('file' in undo)) continue;
    const file = files.get(undo.file.url) ?? { text: undo.file.text, splices: [] };
    file.splices.push(undo.splice);
    files.set(undo.file.url, file);
  }
  return new Map([...files].map(([url, { text, splices }]) => [url, applySplices(text, splices)]));
}

async function undoElements(tab: Tab, undone: Difference[]): Promise<void> {
  const edits = undone.flatMap(({ undo }) => ('edit' in undo ? [undo] : []));
  if (edits.length === 0) return;
  const { elements } = await tab.scene();
  const indexes = new Map(elements.map((_, index) => [addressOf(elements, index), index]));
  const located = edits.map(({ addresses, edit }) => ({
    ...edit,
    elements: addresses.flatMap((address) => indexes.get(address) ?? []),
  }));
  await tab.call('edit', located);
  await tab.settle(AFTER_EDIT_MS, true);
}

/** Loads the page anew without some differences, so that its scripts see it that way too. */
export async function loadWithout(undone: Difference[], actor: Actor): Promise<void> {
  const { tab } = actor;
  await tab.substitute(undoneFiles(undone));
  await enter(actor, tab.log.route, tab.size);
  await undoElements(tab, undone);
}

/** The undoing as an edit of whole lines of the source, where it is one. */
export function toEdit({ undo, location, isEditable }: Difference): Edit | undefined {
  if (!isEditable || !location || !('file' in undo)) return undefined;
  const { text } = undo.file;
  const { start, end } = undo.splice;
  const before = text.slice(0, start).split('\n').at(-1) ?? '';
  const after = /^[^\r\n]*/.exec(text.slice(end))?.[0] ?? '';
  const isGap = undo.splice.text === '' && /^\s|^$/.test(after);
  const replacement = ((isGap ? before.trimEnd() : before) + undo.splice.text + after).replaceAll(
    '\r\n',
    '\n',
  );
  if (replacement.length > MAX_LINE_LENGTH) return undefined;
  return {
    path: location.path,
    line: lineAt(text, start),
    endLine: lineAt(text, end),
    replacement: replacement.trim() === '' ? '' : replacement,
  };
}
