// Two fixes may share a line, as a width and a colour do in a rule on one line.

import type { Edit } from '../report/schema.ts';
import { splicesBetween } from './splices.ts';

/** Bounds the work on two long lines that have little in common. */
const MAX_CHANGED_TOKENS = 2000;

/** A name or a value is one token, so that two fixes never each write a part of it. */
function tokensOf(text: string): string[] {
  return text.match(/[^\s;:,{}<>"'=]+|./gs) ?? [];
}

function distinct<T>(items: T[], nameOf: (item: T) => unknown[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(nameOf(item)), item])).values()];
}

function mergeOverlapping(lines: string[], edits: [Edit, ...Edit[]]): Edit {
  const { path, line } = edits[0];
  const endLine = Math.max(...edits.map((edit) => edit.endLine));
  const tokens = tokensOf(lines.slice(line - 1, endLine).join('\n'));
  const all = edits.flatMap((edit) => {
    const above = lines.slice(line - 1, edit.line - 1);
    const replacement = [...above, edit.replacement, ...lines.slice(edit.endLine, endLine)];
    const own = splicesBetween(tokens, tokensOf(replacement.join('\n')), MAX_CHANGED_TOKENS);
    if (!own) throw new Error(`two edits rewrite line ${edit.line}`);
    return own;
  });
  const splices = distinct(all, (splice) => [splice.start, splice.end, splice.items]);
  let limit = Infinity;
  for (const splice of splices.toSorted((a, b) => b.start - a.start)) {
    if (splice.end >= limit) throw new Error(`two edits change the same words at ${path}:${line}`);
    tokens.splice(splice.start, splice.end - splice.start, ...splice.items);
    limit = splice.start;
  }
  return { path, line, endLine, replacement: tokens.join('') };
}

/** One file's edits, with none overlapping another. Throws where two change the same words. */
export function combineEdits(text: string, edits: Edit[]): Edit[] {
  const unique = distinct(edits, ({ line, endLine, replacement }) => [line, endLine, replacement]);
  const clusters: [Edit, ...Edit[]][] = [];
  for (const edit of unique.toSorted((a, b) => a.line - b.line)) {
    const last = clusters.at(-1);
    if (last?.some(({ endLine }) => edit.line <= endLine)) last.push(edit);
    else clusters.push([edit]);
  }
  const lines = text.split('\n');
  return clusters.map((cluster) => (cluster[1] ? mergeOverlapping(lines, cluster) : cluster[0]));
}
