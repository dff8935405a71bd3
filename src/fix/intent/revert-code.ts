// A fix corrects the author's code. It neither takes it back nor takes it out.

import { diffArrays } from 'diff';
import { distance } from 'fastest-levenshtein';
import { count } from '../../output/plain.ts';
import { type EditedFile, excerpt, isScript, minus, tokensOf, withoutComments } from './source.ts';

/** Such as `await`, `?.` or `var(…)`. */
const MAX_SLIP_TOKENS = 4;
const MAX_LOST_TOKENS = 10;
/** Nobody means to leave these in. */
const DEBRIS =
  /\bdebugger\b|^(<{7}|={7}|>{7}).*|\.only\b|\bconsole\.(log|debug)\(.*\)|\+?\s*\b(undefined|NaN)\b|\[object \w+\]/gm;

interface Hunk {
  removed: string[];
  added: string[];
}

function hunksOf(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let isOpen = false;
  for (const { added, removed, value } of diffArrays(before, after)) {
    if ((added || removed) && !isOpen) hunks.push({ removed: [], added: [] });
    isOpen = added || removed;
    if (isOpen) hunks.at(-1)?.[added ? 'added' : 'removed'].push(...value);
  }
  return hunks;
}

const linesOf = (text: string): string[] =>
  withoutComments(text)
    .replace(DEBRIS, '')
    .split('\n')
    .filter((line) => tokensOf(line).length > 0)
    .map((line) => line.trim());

const tokensIn = (lines: string[]): string[] => tokensOf(lines.join('\n'));
const spelling = (lines: string[]): string => tokensIn(lines).join(' ');

export const isAsOnBase = ({ base, fixed }: EditedFile): boolean =>
  base !== undefined && spelling(linesOf(base)) === spelling(linesOf(fixed));

export const isNearMiss = (a: string, b: string): boolean =>
  distance(a.toLowerCase(), b.toLowerCase()) <= Math.max(2, Math.max(a.length, b.length) / 4);

/** A mistyped name or path, or a forgotten word: the line can mean nothing else. */
function isCorrection({ removed, added }: Hunk, restSurvives: boolean): boolean {
  const slips = hunksOf(tokensIn(removed), tokensIn(added));
  return slips.every((slip) => {
    if (slip.removed.length === 0) return restSurvives || slip.added.length <= MAX_SLIP_TOKENS;
    return isNearMiss(slip.removed.join(''), slip.added.join(''));
  });
}

export function findCodeRevert(file: EditedFile): string | undefined {
  if (file.base === undefined) return undefined;
  const head = linesOf(file.head);
  const ofAuthor = hunksOf(linesOf(file.base), head);
  const isWhole = isAsOnBase(file);
  const undoes = (fix: Hunk): boolean =>
    ofAuthor.some(
      ({ removed, added }) =>
        spelling(removed) === spelling(fix.added) && spelling(added) === spelling(fix.removed),
    );
  const revert = hunksOf(head, linesOf(file.fixed)).find(
    (fix) => fix.added.length > 0 && (isWhole || undoes(fix)) && !isCorrection(fix, !isWhole),
  );
  return (
    revert &&
    `it reverts the change: ${excerpt(revert.added.join(' '))} in ${file.path} is what the base had. Make the author's new code work`
  );
}

/** The edits add nothing anywhere, and take out of a script a line that the author added. */
export function findDroppedLine(file: EditedFile, all: EditedFile[]): string | undefined {
  const addsLines = ({ head, fixed }: EditedFile): boolean =>
    minus(linesOf(fixed), linesOf(head)).length > 0;
  if (!isScript(file.path) || all.some(addsLines)) return undefined;
  const head = linesOf(file.head);
  const ofAuthor = minus(head, linesOf(file.base ?? ''));
  const dropped = minus(head, linesOf(file.fixed)).find((line) => ofAuthor.includes(line));
  return (
    dropped &&
    `it reverts the change: in ${file.path} it deletes the added ${excerpt(dropped)}. Keep what the author changed and make it fit`
  );
}

/** Code that is deleted or commented out, and not moved or rewritten. */
export function findDeletedCode(file: EditedFile, others: EditedFile[]): string | undefined {
  const hunks = hunksOf(linesOf(file.head), linesOf(file.fixed));
  const everywhere = [file, ...others];
  const [had, has] = (['head', 'fixed'] as const).map((side) =>
    everywhere.flatMap((one) => tokensIn(linesOf(one[side]))),
  ) as [string[], string[]];
  const isWord = (token: string): boolean => /^[\p{L}_$]/u.test(token);
  const lostWords = new Set(minus(had, has).filter(isWord));
  const fixedLines = new Set(linesOf(file.fixed));

  const deletion = hunks.find(({ removed, added }) => {
    const [before, after] = [tokensIn(removed), tokensIn(added)];
    const lost = minus(before, after);
    if (!lost.some((token) => lostWords.has(token))) return false;
    // A second copy of a script or a declaration is a fault of its own.
    if (removed.every((line) => fixedLines.has(line) && /^(<script|import|const|let)\b/.test(line)))
      return false;
    const statements = (tokens: string[]): number =>
      tokens.filter((one) => /[(=]/.test(one)).length;
    const isEmptied = statements(before) > 0 && statements(after) === 0;
    return isEmptied || had.length - has.length > Math.max(MAX_LOST_TOKENS, before.length / 2);
  });
  if (!deletion) return undefined;
  return `it deletes ${count(deletion.removed.length, 'line')} of ${file.path}, from ${excerpt(deletion.removed[0] ?? '')}. Make that code work`;
}
