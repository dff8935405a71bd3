// Code around a change, found by indentation, which works for every language alike.

import type { Hunk } from '../../change/change.ts';

const MIN_CONTEXT_LINES = 3;
const MAX_CONTEXT_LINES = 40;
const MAX_LINE_CHARACTERS = 2000;

const indentOf = (line: string | undefined): number => {
  const indent = line?.search(/\S/) ?? -1;
  return indent < 0 ? Number.POSITIVE_INFINITY : indent;
};

/** The indexes of the lines that open the blocks around a line, innermost first. */
export function openersAround(lines: string[], index: number): number[] {
  const openers: number[] = [];
  let indent = Math.min(indentOf(lines[index]), 999);
  for (let at = Math.min(index, lines.length) - 1; at >= 0 && indent > 0; at--) {
    // The `) {` that ends a list of parameters opens nothing: the line with the name does.
    if (indentOf(lines[at]) >= indent || /^\s*[)\]}]/.test(lines[at] ?? '')) continue;
    indent = indentOf(lines[at]);
    openers.push(at);
  }
  return openers;
}

/** The index of the last line of the block that a line opens, within a limit. */
export function endOfBlock(lines: string[], opener: number, limit: number): number {
  const last = Math.min(limit, lines.length - 1);
  for (let at = opener + 1; at <= last; at++) {
    const line = lines[at] ?? '';
    if (indentOf(line) > indentOf(lines[opener])) continue;
    if (!/^\s*([)\]}]|end\b)/.test(line)) return at - 1;
    if (!/[{:(]\s*$/.test(line)) return at;
  }
  return last;
}

/** The head's lines to show for a hunk: the outermost block that is near, and every opener. */
function linesAround(lines: string[], { head }: Hunk): number[] {
  const first = head.start - 1;
  const last = first + head.count - 1;
  const openers = openersAround(lines, first);
  const outer = openers.findLast((at) => first - at <= MAX_CONTEXT_LINES);
  const blockEnd = outer === undefined ? last : endOfBlock(lines, outer, last + MAX_CONTEXT_LINES);
  const from = Math.max(0, Math.min(outer ?? first, first - MIN_CONTEXT_LINES));
  const to = Math.min(lines.length - 1, Math.max(blockEnd, last + MIN_CONTEXT_LINES));
  return [
    ...openers,
    ...Array.from({ length: Math.max(0, to - from + 1) }, (_, step) => from + step),
  ];
}

export const linesOf = (text: string): string[] =>
  text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);

export function cutLine(line: string): string {
  return line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)}…` : line;
}

/** Hunks within their enclosing code. Each line of the head has its number. */
export function renderDiff(base: string[], head: string[], hunks: Hunk[]): string {
  const shown = new Set(hunks.flatMap((hunk) => linesAround(head, hunk)));
  const removedBefore = new Map<number, string[]>();
  const added = new Set<number>();
  for (const hunk of hunks) {
    const removed = base.slice(hunk.base.start - 1, hunk.base.start - 1 + hunk.base.count);
    const at = hunk.head.start - 1;
    removedBefore.set(at, [...(removedBefore.get(at) ?? []), ...removed]);
    shown.add(at);
    for (let step = 0; step < hunk.head.count; step++) added.add(at + step);
  }

  const rows: string[] = [];
  let previous: number | undefined;
  for (const at of [...shown].sort((a, b) => a - b)) {
    if (previous !== undefined && at > previous + 1) rows.push('  ...');
    previous = at;
    for (const line of removedBefore.get(at) ?? []) rows.push(`      - ${cutLine(line)}`);
    const line = head[at];
    if (line !== undefined)
      rows.push(`${String(at + 1).padStart(5)} ${added.has(at) ? '+' : ' '} ${cutLine(line)}`);
  }
  return rows.join('\n');
}
