// The notes of the page at hand: their steps to run, and their selectors held against the page.

import type { Action } from '../../browser/actions.ts';
import type { Tab } from '../../browser/tab.ts';
import { NOTES_FOLDER, type Note, type NotedSelector, type Notes } from '../../contract/notes.ts';
import { shorten } from '../../output/plain.ts';
import { UsageError } from '../../report/errors.ts';
import { match } from './elements.ts';
import type { PageNotes, RememberedSelector } from './inspection.ts';
import { keepSome } from './limits.ts';

const MAX_SELECTORS = 40;
const MAX_ENTRIES = 15;
const MAX_QUIRK_LENGTH = 500;

/** A broken note may be why a name is unknown, so the error tells those too. */
export function stepsNamed(names: string[], own: Note[], { mistakes }: Notes): Action[] {
  const lists = own.flatMap(({ steps }) => steps);
  return names.flatMap((name) => {
    const list = lists.find((one) => one.name === name);
    if (list) return list.actions;
    const known = [...new Set(lists.map((one) => one.name))].join(', ');
    const remedy = known ? `It has: ${known}.` : `Add them under steps in ${NOTES_FOLDER}/.`;
    const broken = mistakes.slice(0, MAX_ENTRIES).map(({ message }) => message);
    const lines = [`No note for this page has steps named ${name}. ${remedy}`, ...broken];
    throw new UsageError('no-steps', lines.join('\n'));
  });
}

export const selectorsIn = (notes: Note[]): NotedSelector[] =>
  notes.flatMap(({ selectors }) => selectors);

export type Sightings = Map<NotedSelector, number>;

/** Keeps the most matches that each has had, since an action may take an element away. */
export async function lookFor(tab: Tab, notes: Note[], sightings: Sightings): Promise<void> {
  const counting = selectorsIn(notes).map(async (noted) => {
    const { keys } = await match(tab, noted.selector);
    sightings.set(noted, Math.max(keys.length, sightings.get(noted) ?? 0));
  });
  await Promise.all(counting);
}

export interface Recollection {
  notes: Note[];
  all: Notes;
  sightings: Sightings;
  /** The names of the steps that ran to their end. */
  done: string[];
}

export function tellNotes(
  { notes, all, sightings, done }: Recollection,
  leftOut: string[],
): PageNotes | undefined {
  if (notes.length + all.mistakes.length === 0) return undefined;
  const steps = notes.flatMap((note) => note.steps);
  const selectors = selectorsIn(notes).map((noted): RememberedSelector => {
    const matches = sightings.get(noted) ?? 0;
    const isDue = sightings.has(noted) && (!noted.after || done.includes(noted.after));
    const missing = isDue ? 'stale' : 'unchecked';
    return { ...noted, state: matches > 0 ? 'ok' : missing, matches };
  });
  const stepNames = all.notes.flatMap((note) => note.steps.map(({ name }) => name));
  const problems = [
    ...all.mistakes.map(({ message }) => message),
    ...selectors
      .filter(({ after }) => after && !stepNames.includes(after))
      .map(({ at, after }) => `${at}: no note has steps named ${after}. Correct after.`),
  ];
  const staleFirst = selectors.toSorted(
    (a, b) => Number(b.state === 'stale') - Number(a.state === 'stale'),
  );
  const quirks = notes.flatMap((note) =>
    note.quirks.map((text) => shorten(text, MAX_QUIRK_LENGTH)),
  );
  return {
    selectors: keepSome(staleFirst, MAX_SELECTORS, 'remembered selector', leftOut),
    quirks: keepSome(quirks, MAX_ENTRIES, 'quirk', leftOut),
    steps: keepSome(steps, MAX_ENTRIES, 'step list', leftOut).map((list) => ({
      ...list,
      actions: list.actions.map(({ line: _, ...action }) => action),
    })),
    problems: keepSome(problems, MAX_ENTRIES, 'note problem', leftOut),
  };
}
