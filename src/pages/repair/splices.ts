// Between spans of a text and edits of whole lines.

import { applySplices, lineAt, type Splice } from '../../probe/blame/difference.ts';
import type { Edit } from '../../report/schema.ts';

/** One edit, of the lines from the first splice to the last. */
export function editOf(file: { path: string; text: string }, splices: Splice[]): Edit {
  const { path, text } = file;
  const first = Math.min(...splices.map(({ start }) => start));
  const last = Math.max(...splices.map(({ end }) => end));
  const from = text.slice(0, first).lastIndexOf('\n') + 1;
  const to = last + text.slice(last).search(/\r?\n|$/);
  const shifted = splices.map((one) => ({ ...one, start: one.start - from, end: one.end - from }));
  const replacement = applySplices(text.slice(from, to), shifted).replaceAll('\r\n', '\n');
  return { path, line: lineAt(text, first), endLine: lineAt(text, last), replacement };
}

/** The text as a browser would read it. Its line ends are not kept. */
export function withEdits(text: string, edits: Edit[]): string {
  const lines = text.split(/\r?\n/);
  for (const { line, endLine, replacement } of edits.toSorted((a, b) => b.line - a.line)) {
    lines.splice(line - 1, endLine - line + 1, replacement);
  }
  return lines.join('\n');
}
