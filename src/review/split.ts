import type { Hunk, LineRange } from '../change/change.ts';

/** A cut after `taken` changed lines of the hunk at `index`. */
interface Cut {
  index: number;
  taken: number;
  cost: number;
}

/** A cut that leaves less than this share of a chunk would multiply the chunks. */
const MIN_SHARE = 0.2;
const NO_BOUNDARY_COST = 1000;
const CONTINUES = /^\s*([)\]}{.?:|&*]|<\/|(else|elif|except|finally|catch|end)\b|$)/;
/** A comment or a decorator belongs with what follows it. */
const INTRODUCES = /^\s*(\/[/*]|\*|#|@)/;

export function countChanged(hunks: Hunk[]): number {
  return hunks.reduce((sum, { base, head }) => sum + base.count + head.count, 0);
}

/** How much a cut above a line breaks. Indentation tells the depth of syntax in any language. */
function costAbove(lines: string[], line: number): number {
  const [previous = '', text = ''] = [lines[line - 2], lines[line - 1]];
  if (CONTINUES.test(text) || INTRODUCES.test(previous)) return NO_BOUNDARY_COST;
  const indentation = text.length - text.trimStart().length;
  return indentation * 4 + (previous.trim() === '' ? 0 : 2);
}

function costBetween(lines: string[], above: Hunk, below: Hunk): number {
  let cost = NO_BOUNDARY_COST;
  for (let line = above.head.start + above.head.count; line <= below.head.start; line++) {
    cost = Math.min(cost, costAbove(lines, line));
  }
  return cost;
}

/** Removed and added lines are shared out in proportion. */
function addedAmong({ base, head }: Hunk, taken: number): number {
  return Math.round((taken * head.count) / (base.count + head.count));
}

function divide(hunk: Hunk, taken: number): [Hunk, Hunk] {
  const { base, head } = hunk;
  const added = addedAmong(hunk, taken);
  const removed = taken - added;
  const rest = ({ start, count }: LineRange, gone: number): LineRange => ({
    start: start + gone,
    count: count - gone,
  });
  return [
    { base: { ...base, count: removed }, head: { ...head, count: added } },
    { base: rest(base, removed), head: rest(head, added) },
  ];
}

/** The cheapest cut within `limit` lines, and of those the last. */
function findCut(hunks: Hunk[], lines: string[], limit: number): Cut {
  let best: Cut = { index: 0, taken: limit, cost: Number.POSITIVE_INFINITY };
  let used = 0;
  const consider = (cut: Cut): void => {
    if (used + cut.taken >= limit * MIN_SHARE && cut.cost <= best.cost) best = cut;
  };
  for (const [index, hunk] of hunks.entries()) {
    const above = hunks[index - 1];
    if (above) consider({ index, taken: 0, cost: costBetween(lines, above, hunk) });
    const size = countChanged([hunk]);
    for (let taken = 1; taken < size && used + taken <= limit; taken++) {
      const line = hunk.head.start + addedAmong(hunk, taken);
      // All else being equal, a hunk stays whole.
      consider({ index, taken, cost: costAbove(lines, line) + 1 });
    }
    used += size;
    if (used > limit) break;
  }
  return best;
}

/** Runs of at most `limit` changed lines, cut where the head's `lines` are least deeply nested. */
export function splitHunks(hunks: Hunk[], lines: string[], limit: number): Hunk[][] {
  const runs: Hunk[][] = [];
  const rest = [...hunks];
  while (countChanged(rest) > limit) {
    const { index, taken } = findCut(rest, lines, limit);
    const run = rest.splice(0, index);
    if (taken > 0 && rest[0]) {
      const [above, below] = divide(rest[0], taken);
      run.push(above);
      rest[0] = below;
    }
    runs.push(run);
  }
  return [...runs, rest];
}
