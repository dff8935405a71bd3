// The differences of a file that is served as it was written: hunks, their lines, their attributes.

import { align, type Pair, runsOf } from './align.ts';
import { adviceOnEntry, diffAttribute, type ListAttribute } from './attributes.ts';
import { type Difference, oneLine, type ServedFile } from './difference.ts';

/** A longer line is minified, and has no attributes that a person wrote. */
export const MAX_LINE_LENGTH = 1000;
const ATTRIBUTE = /(?<=\s)(class|className|style)=(["'])(.*?)\2/g;

interface Line {
  text: string;
  number: number;
  start: number;
}

interface WrittenFile extends ServedFile {
  path: string;
  /** Words of the faulty element. A line that holds them is tried first. */
  clues: string[];
}

function linesOf(text: string): Line[] {
  return [...text.matchAll(/[^\n]*\n|[^\n]+/g)].map((match, index) => ({
    text: match[0],
    number: index + 1,
    start: match.index,
  }));
}

const endOf = ({ start, text }: Line): number => start + text.length;
const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join('');
const trimmed = ({ text }: Line): string => text.trim();
const withoutValues = (line: Line): string => trimmed(line).replace(/\s[\w-]+=(["']).*?\1/g, '');
const openingOf = (line: Line): string => /^\W*\w*/.exec(trimmed(line))?.[0] ?? '';

function attributeParts(file: WrittenFile, base: Line | undefined, head: Line): Difference[] {
  if (head.text.length > MAX_LINE_LENGTH) return [];
  const attributesOf = (line?: Line): RegExpExecArray[] => [
    ...(line?.text ?? '').matchAll(ATTRIBUTE),
  ];
  const keys = [0, 1].map((group) => (match: RegExpExecArray) => match[group] ?? '');
  return align(attributesOf(base), attributesOf(head), keys).flatMap(
    ({ base: old, head: match }) => {
      const name: ListAttribute = match?.[1] === 'style' ? 'style' : 'class';
      // A new element needs most of its classes, so none of them stands out.
      if (!match || (!base && name === 'class')) return [];
      const value = match[3] ?? '';
      const end = head.start + match.index + match[0].length - 1;
      return diffAttribute(name, old?.[3] ?? '', value).map((swap) => ({
        undo: { file, splice: { start: end - value.length, end, text: swap.undone } },
        location: oneLine(file.path, head.number),
        rank: 1,
        advice: adviceOnEntry(name, swap),
        isEditable: true,
      }));
    },
  );
}

/** Takes back some neighbouring lines, which follow the line `previous`. */
function hunkOf(file: WrittenFile, base: Line[], head: Line[], previous?: Line): Difference {
  const start = previous ? endOf(previous) : 0;
  const text = textOf(head);
  const separator = previous && !previous.text.endsWith('\n') ? '\n' : '';
  const filled = head.filter(trimmed);
  const line = (filled[0] ?? head[0] ?? previous)?.number ?? 1;
  const place = head.length > 0 ? 'on' : 'after';
  const clues = file.clues.filter((clue) => text.includes(clue)).length;
  return {
    undo: { file, splice: { start, end: start + text.length, text: separator + textOf(base) } },
    location: { path: file.path, line, endLine: filled.at(-1)?.number ?? line },
    rank: clues / (clues + 1),
    advice: filled.length === 0 ? `Put back what was deleted ${place} this line` : undefined,
    parts() {
      const [only] = head;
      if (base.length <= 1 && head.length <= 1)
        return only ? attributeParts(file, base[0], only) : [];
      return lineParts(file, align(base, head, [withoutValues, openingOf, () => '']), previous);
    },
  };
}

function lineParts(file: WrittenFile, pairs: Pair<Line>[], before?: Line): Difference[] {
  const parts: Difference[] = [];
  let previous = before;
  for (const { base, head } of pairs) {
    const isBlank = [base, head].every((line) => !line || !trimmed(line));
    if (!isBlank) parts.push(hunkOf(file, base ? [base] : [], head ? [head] : [], previous));
    previous = head ?? previous;
  }
  return parts;
}

/** Lines that were only indented otherwise are no difference. */
export function diffLines(file: WrittenFile, base: string): Difference[] {
  const runs = runsOf(linesOf(base), linesOf(file.text), trimmed);
  return runs.flatMap((run, index) => {
    if (run.isShared || ![...run.base, ...run.head].some(trimmed)) return [];
    return [hunkOf(file, run.base, run.head, runs[index - 1]?.head.at(-1))];
  });
}
