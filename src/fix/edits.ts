import { isUtf8 } from 'node:buffer';
import { isUtf16 } from '../config/text.ts';
import type { Edit } from '../report/schema.ts';

const BOM = '\uFEFF';
const LINE_END = /\r?\n$/;

/** Latin-1 gives every byte back, so it serves for any other encoding that extends ASCII. */
function encodingOf(bytes: Buffer): BufferEncoding {
  if (isUtf16(bytes)) return 'utf16le';
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}

/**
 * Edits are written from the file read as UTF-8, where each foreign byte shows as U+FFFD. The old
 * lines tell which bytes those were.
 */
function restoreBytes(replacement: string, old: string, path: string): string {
  const foreign = old.match(/[\x80-\xff]+/g) ?? [];
  return replacement.replace(/[^\0-\x7f]+/g, (characters) => {
    const index = foreign.findIndex((run) => Buffer.from(run, 'latin1').toString() === characters);
    if (index >= 0) return foreign.splice(index, 1).join('');
    throw new Error(`${path} is not in UTF-8, so an edit cannot add “${characters}” to it`);
  });
}

function requireRanges(ordered: Edit[], lineCount: number): void {
  let lastLine = 0;
  for (const { path, line, endLine } of ordered) {
    if (line < 1 || endLine < line || endLine > lineCount) {
      throw new Error(`${path} has no lines ${line} to ${endLine}: it has ${lineCount}`);
    }
    if (line <= lastLine) throw new Error(`two edits change line ${line} of ${path}`);
    lastLine = endLine;
  }
}

/**
 * Replaces whole lines of one file, and keeps its line ends, BOM and encoding. An empty replacement
 * removes the lines. Throws where edits overlap or lie outside the file.
 */
export function applyEdits(bytes: Buffer, edits: Edit[]): Buffer {
  const encoding = encodingOf(bytes);
  const text = bytes.toString(encoding);
  const bom = text.startsWith(BOM) ? BOM : '';
  const lines = text.slice(bom.length).split(/(?<=\n)/);
  const ordered = edits.toSorted((a, b) => a.line - b.line);
  requireRanges(ordered, lines.length);
  const usualEnd = LINE_END.exec(lines[0] ?? '')?.[0] ?? '\n';

  for (const { path, line, endLine, replacement } of ordered.toReversed()) {
    const old = lines.slice(line - 1, endLine);
    const ends = old.map((oldLine) => LINE_END.exec(oldLine)?.[0] ?? '');
    const bare = (line === 1 ? replacement.replace(/^\uFEFF/, '') : replacement).replace(/\r$/, '');
    const written = encoding === 'latin1' ? restoreBytes(bare, old.join(''), path) : bare;
    const fresh = written === '' ? [] : written.split(/\r?\n/);
    const ended = fresh.map((freshLine, index) => {
      const isLast = index === fresh.length - 1;
      return freshLine + (isLast ? ends.at(-1) : ends[index] || ends[0] || usualEnd);
    });
    lines.splice(line - 1, old.length, ...ended);
  }
  return Buffer.from(bom + lines.join(''), encoding);
}
