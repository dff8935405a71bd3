import type { Hunk, Side } from '../change/change.ts';
import type { Match } from './match/match.ts';
import type { Rule } from './rule-schema.ts';

/** A match, in the changed file that holds it. */
export interface Occurrence extends Match {
  rule: Rule;
  path: string;
  hunks: Hunk[];
}

/** Occurrences on the two sides with the same key are the same. No key, no partner. */
type KeyOf = (occurrence: Occurrence, side: Side) => unknown[] | undefined;

/** The hunk that holds a line, or the untouched stretch that does and how far down it the line is. */
function placeOf({ hunks, line }: Occurrence, side: Side): { hunk: number; linesAfter?: number } {
  // The last hunk that starts by the line, found by halving: a file may have thousands of both.
  let [hunk, after] = [-1, hunks.length];
  while (after - hunk > 1) {
    const middle = (hunk + after) >> 1;
    if ((hunks[middle] as Hunk)[side].start <= line) hunk = middle;
    else after = middle;
  }
  const { start, count } = hunks[hunk]?.[side] ?? { start: 1, count: 0 };
  return line < start + count ? { hunk } : { hunk, linesAfter: line - start - count };
}

/** A lone brace is next to half of all lines, and identifies none. */
function isTelling(line: string): boolean {
  return /\w/.test(line);
}

const untouched: KeyOf = (occurrence, side) => {
  const { hunk, linesAfter } = placeOf(occurrence, side);
  return linesAfter === undefined ? undefined : [occurrence.path, hunk, linesAfter];
};

const movedWithNeighbours: KeyOf = ({ code, before, after }) => [code, before, after];

const editedInPlace: KeyOf = (occurrence, side) => {
  const { hunk, linesAfter } = placeOf(occurrence, side);
  return linesAfter === undefined ? [occurrence.path, hunk] : undefined;
};

const movedWithLineBefore: KeyOf = ({ code, before }) =>
  isTelling(before) ? [code, before] : undefined;

const movedWithLineAfter: KeyOf = ({ code, after }) =>
  isTelling(after) ? [code, after] : undefined;

const movedWithinScope: KeyOf = ({ path, code, scope }) =>
  scope === '' ? undefined : [path, code, scope];

/** A secret is known by its value, wherever it stands. */
const sameSecret: KeyOf = ({ secret }) => (secret ? [] : undefined);

/** Most of their words are the same, as after renaming a variable. */
function isAlike(a: Occurrence, b: Occurrence): boolean {
  const shared = a.words.filter((word) => b.words.includes(word)).length;
  return shared * 4 >= a.words.length + b.words.length;
}

/** Surest first. The code alone is never enough: one `debugger` looks like any other. */
const PAIRINGS = [
  untouched,
  movedWithNeighbours,
  editedInPlace,
  movedWithLineBefore,
  movedWithLineAfter,
  movedWithinScope,
  sameSecret,
];

/** The head's occurrences that the change introduced. Each one on the base excuses at most one. */
export function findIntroduced(base: Occurrence[], head: Occurrence[]): Set<Occurrence> {
  const unpaired = { base: new Set(base), head: new Set(head) };
  for (const keyOf of PAIRINGS) {
    const waiting = new Map<string, Occurrence[]>();
    const queueOf = (occurrence: Occurrence, side: Side): Occurrence[] => {
      const parts = keyOf(occurrence, side);
      if (!parts) return [];
      const key = JSON.stringify([occurrence.ruleId, occurrence.secret?.fingerprint, ...parts]);
      const queue = waiting.get(key) ?? [];
      waiting.set(key, queue);
      return queue;
    };
    for (const occurrence of unpaired.base) queueOf(occurrence, 'base').push(occurrence);
    for (const occurrence of unpaired.head) {
      const queue = queueOf(occurrence, 'head');
      const at = queue.findIndex((old) => keyOf !== editedInPlace || isAlike(old, occurrence));
      const [partner] = at < 0 ? [] : queue.splice(at, 1);
      if (!partner) continue;
      unpaired.base.delete(partner);
      unpaired.head.delete(occurrence);
    }
  }
  return unpaired.head;
}
