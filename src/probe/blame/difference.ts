import type { ElementEdit } from '../../browser/facts.ts';
import type { Location } from '../../report/schema.ts';

/** Replaces a span of a text, given in UTF-16 offsets. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A file as the head served it. */
export interface ServedFile {
  url: string;
  text: string;
}

/** One thing that the head has otherwise than the base, and how to take it back. */
export interface Difference {
  undo: { file: ServedFile; splice: Splice } | { addresses: string[]; edit: ElementEdit };
  /** Absent where no changed line is known to have made it. */
  location?: Location;
  /** Where several differences are needed for a defect, the one of highest rank is blamed. */
  rank: number;
  advice?: string;
  /** Its file is served as it was written, so its splice is an edit of the source too. */
  isEditable?: boolean;
  /** Smaller differences within it. */
  parts?(): Difference[];
}

/** One value on the two sides. */
export interface Swap {
  was?: string;
  now?: string;
}

/** A splice that begins within another is left out. */
export function applySplices(text: string, splices: Splice[]): string {
  const isInsertion = ({ start, end }: Splice): number => Number(start === end);
  const ordered = splices.toSorted(
    (a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end,
  );
  let result = '';
  let copiedTo = 0;
  for (const splice of ordered) {
    if (splice.start < copiedTo) continue;
    result += text.slice(copiedTo, splice.start) + splice.text;
    copiedTo = splice.end;
  }
  return result + text.slice(copiedTo);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export const oneLine = (path: string, line: number): Location => ({ path, line, endLine: line });

/** Such as `Change width: 612px in .plans; it was max-width: 100%`. */
export function adviceOn({ was, now }: Swap, place: string, noun: string = ''): string {
  const subject = [noun, now ?? was, place].filter(Boolean).join(' ').replace(/\s+/g, ' ');
  if (now === undefined) return `Put back ${subject}`;
  if (was === undefined) return `Change or remove ${subject}`;
  return `Change ${subject}; it was ${was.replace(/\s+/g, ' ')}`;
}
