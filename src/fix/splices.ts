import { diffArrays } from 'diff';

/** The items from `start` up to `end`, counted from 0, become `items`. */
export interface Splice {
  start: number;
  end: number;
  items: string[];
}

/** What turns one list into the other. Undefined if that changes more than `limit` items. */
export function splicesBetween(
  before: string[],
  after: string[],
  limit: number,
): Splice[] | undefined {
  const parts = diffArrays(before, after, { maxEditLength: limit });
  if (!parts) return undefined;
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      if (splices.at(-1)?.end !== at) splices.push({ start: at, end: at, items: [] });
      const splice = splices.at(-1) as Splice;
      if (added) splice.items.push(...value);
      else splice.end += value.length;
    }
    if (!added) at += value.length;
  }
  return splices;
}
