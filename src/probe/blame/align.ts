import { diffArrays } from 'diff';

/** Past this, two lists are taken to have nothing in common. */
const MAX_EDITS = 2000;

/** An item of the base with its successor on the head. One of the two may be missing. */
export interface Pair<T> {
  base?: T;
  head?: T;
}

/** Items that two lists share by their key, or a run that they do not share. */
interface Run<T> {
  isShared: boolean;
  base: T[];
  head: T[];
}

export function runsOf<T>(base: T[], head: T[], keyOf: (item: T) => string): Run<T>[] {
  const parts = diffArrays(base.map(keyOf), head.map(keyOf), { maxEditLength: MAX_EDITS });
  if (!parts) return [{ isShared: false, base, head }];
  const runs: Run<T>[] = [];
  let [inBase, inHead] = [0, 0];
  for (const { added, removed, count } of parts) {
    const isShared = !added && !removed;
    if (runs.at(-1)?.isShared !== isShared) runs.push({ isShared, base: [], head: [] });
    const run = runs.at(-1) as Run<T>;
    if (!added) run.base = run.base.concat(base.slice(inBase, inBase + count));
    if (!removed) run.head = run.head.concat(head.slice(inHead, inHead + count));
    if (!added) inBase += count;
    if (!removed) inHead += count;
  }
  return runs;
}

/** Pairs two lists in order: by the first key, and what is left between by each next one. */
export function align<T>(base: T[], head: T[], keys: ((item: T) => string)[]): Pair<T>[] {
  const [keyOf, ...others] = keys;
  if (!keyOf || base.length === 0 || head.length === 0) {
    return [...base.map((item) => ({ base: item })), ...head.map((item) => ({ head: item }))];
  }
  return runsOf(base, head, keyOf).flatMap((run) =>
    run.isShared
      ? run.head.map((item, index) => ({ base: run.base[index], head: item }))
      : align(run.base, run.head, others),
  );
}
