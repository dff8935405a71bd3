// Finds the difference that makes a defect, by trying the page with some of them undone.

import type { Difference } from './difference.ts';

/** Differences that are needed together, before the likeliest of them is blamed. */
const MAX_ROUNDS = 4;
const MAX_PARTS = 12;

/** `broken` is a page that the undoing itself has damaged, which proves nothing. */
export type Result = 'present' | 'gone' | 'broken';
export type Trial = (undone: Difference[]) => Promise<Result>;

interface Culprit {
  difference: Difference;
  /** Undoing it alone ends the defect. Otherwise it is one of several that each make it. */
  cures: boolean;
}

/** Making the suspects one after another, the one with which the defect appears. */
async function firstToShow(suspects: Difference[], trial: Trial): Promise<Difference | undefined> {
  if ((await trial(suspects)) === 'present') return undefined;
  let [without, showing] = [0, suspects.length];
  // The likeliest comes last, and is tried before halving.
  for (let made = showing - 1; showing - without > 1; made = Math.floor((without + showing) / 2)) {
    if ((await trial(suspects.slice(made))) === 'present') showing = made;
    else without = made;
  }
  return suspects[without];
}

async function findDifference(all: Difference[], trial: Trial): Promise<Culprit | undefined> {
  let suspects = all;
  let needed: Culprit | undefined;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const difference = await firstToShow(suspects, trial);
    if (!difference) break;
    const cures = (await trial([difference])) === 'gone';
    const suffices = (await trial(all.filter((other) => other !== difference))) === 'present';
    if (suffices) return { difference, cures };
    // Undoing half of a rename also ends a defect, so one that makes it alone is sought further.
    if (cures) needed ??= { difference, cures };
    suspects = suspects.filter((other) => other !== difference);
  }
  return needed;
}

async function narrow(
  whole: Difference,
  ends: (part: Difference) => Promise<boolean>,
): Promise<Difference> {
  const parts = (whole.parts?.() ?? []).sort((a, b) => b.rank - a.rank);
  const guilty: Difference[] = [];
  for (const part of parts.slice(0, MAX_PARTS)) {
    if (!(await ends(part))) continue;
    if (part.rank > 0) return narrow(part, ends);
    guilty.push(part);
  }
  const [first] = guilty;
  if (!first || !whole.location || parts.length > MAX_PARTS) return whole;
  if (guilty.length === 1) return narrow(first, ends);
  const lines = guilty.flatMap(({ location }) => location?.line ?? []);
  return {
    ...whole,
    location: { ...whole.location, line: Math.min(...lines), endLine: Math.max(...lines) },
  };
}

/** `all` has the least suspicious first, and the defect is present with none undone. */
export async function findCulprit(all: Difference[], trial: Trial): Promise<Culprit | undefined> {
  const culprit = await findDifference(all, trial);
  if (!culprit) return undefined;
  const others = culprit.cures ? [] : all.filter((other) => other !== culprit.difference);
  const ends = async (part: Difference): Promise<boolean> =>
    (await trial([...others, part])) === 'gone';
  return { ...culprit, difference: await narrow(culprit.difference, ends) };
}
