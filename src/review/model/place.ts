// Models miscount lines, but copy code well. So a finding goes where its quote is.

import type { Hunk } from '../../change/change.ts';

/** Inclusive, from 1. */
export interface Span {
  line: number;
  endLine: number;
}

interface Match extends Span {
  wholeLines: boolean;
}

const FENCE = /^\s*(```|~~~)/;
const REMOVED_LINE = /^\s*(\d+\s*[:|]?\s*)?-/;
/** `+`, `12 +`, `+ 12`, `12:` or `12 |`. The second pattern spares a number that is code. */
const PREFIXES = [/^\s*\+/, /^\s*(\d+\s*[:|]?\s*\+?|\+\s*(\d+\s*[:|]?)?)\s*\|?/];

export function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}

/** The quote as it stands, then without what may have been copied from the diff around it. */
function readingsOf(quote: string): string[] {
  const lines = quote.split('\n').filter((line) => !FENCE.test(line));
  const remaining = lines.filter((line) => !REMOVED_LINE.test(line));
  const stripped = [lines, remaining].flatMap((kept) =>
    PREFIXES.map((prefix) => kept.map((line) => line.replace(prefix, '')).join('')),
  );
  const readings = [quote, lines.join(''), ...stripped].map(squeeze);
  // Punctuation alone is found everywhere, and shows nothing.
  return [...new Set(readings)].filter((reading) => /[\p{L}\p{N}]/u.test(reading));
}

function findMatches(reading: string, lines: string[]): Match[] {
  const text = lines.join('');
  let offset = 0;
  const ends = lines.map((line) => {
    offset += line.length;
    return offset;
  });
  const matches: Match[] = [];
  let first = 0;
  let last = 0;
  for (let at = text.indexOf(reading); at !== -1; at = text.indexOf(reading, at + 1)) {
    const end = at + reading.length;
    while ((ends[first] ?? Infinity) <= at) first += 1;
    while ((ends[last] ?? Infinity) < end) last += 1;
    const wholeLines = (ends[first - 1] ?? 0) === at && ends[last] === end;
    matches.push({ line: first + 1, endLine: last + 1, wholeLines });
  }
  return matches;
}

function isChanged({ line, endLine }: Span, hunks: Hunk[]): boolean {
  return hunks.some(({ head }) => line < head.start + head.count && endLine >= head.start);
}

/** Nothing but blank lines lies between it and a hunk, which may be a removal. */
function isBesideChange({ line, endLine }: Span, hunks: Hunk[], lines: string[]): boolean {
  return hunks.some(({ head }) => {
    const [from, to] =
      endLine < head.start ? [endLine, head.start - 1] : [head.start + head.count - 1, line - 1];
    return lines.slice(from, to).every((text) => text === '');
  });
}

/**
 * Where the quote is, if that is in or beside a hunk. The model's own line number only chooses
 * between repeats that are equal in every other way.
 */
export function placeQuote(
  quote: string,
  { text, hunks }: { text: string; hunks: Hunk[] },
  claimedLine: number | null = null,
): Span | undefined {
  const lines = text.split('\n').map(squeeze);
  const distance = ({ line }: Span): number => Math.abs(line - (claimedLine ?? 0));
  for (const reading of readingsOf(quote)) {
    const [best] = findMatches(reading, lines)
      .filter((match) => isChanged(match, hunks) || isBesideChange(match, hunks, lines))
      .sort(
        (a, b) =>
          Number(isChanged(b, hunks)) - Number(isChanged(a, hunks)) ||
          Number(b.wholeLines) - Number(a.wholeLines) ||
          distance(a) - distance(b),
      );
    if (best) return { line: best.line, endLine: best.endLine };
  }
  return undefined;
}
