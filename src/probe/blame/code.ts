// Traces built scripts to changed lines without a source map, by the words that a minifier keeps.

import type { StackFrame } from '../../browser/log.ts';
import { lineOf, statementAround } from '../../browser/log.ts';
import { escapeRegExp } from '../../config/regex.ts';
import type { Location } from '../../report/schema.ts';
import { withoutNames } from '../changed-code.ts';
import { align } from './align.ts';
import { adviceOn, type Difference } from './difference.ts';
import type { LoadedFile } from './files.ts';
import { type ChangedLine, soleBest } from './sources.ts';

/** A text, a property, or a name too long to be a minifier's. */
const LASTING = /(["'`])(?:(?!\1).)*\1|\.[A-Za-z_$][\w$]*|(?<![\w$])[A-Za-z_$][\w$]{3,}/g;
/** The names, calls and indexes that lead up to a place, as in `find("#cart").items[0].`. */
const CHAIN = /(?:[\w$.?]|\([^()]*\)|\[[^[\]]*\])*$/;
const NAMED_IN_MESSAGE = /([\w$]+) is not defined|\(setting '([\w$]+)'\)/;
const ADDED_BY_COMPILERS = /^(\.(value|default|[\w$]{1,2})|this|return)$/;
/** What a server's template fills in. */
const PLACEHOLDER = /{{.*?}}|{%.*?%}|<%.*?%>|<\?.*?\?>/;

export interface RaisedError {
  frame: StackFrame;
  message: string;
}

const wordsIn = (code: string): string[] =>
  (code.match(LASTING) ?? []).map((word) => word.replace(/^['`]|['`]$/g, '"'));

function holds(code: string, words: string[]): boolean {
  // Markup may have code within quotes, as in `:title="user.name"`.
  const own = new Set([...wordsIn(code), ...wordsIn(code.replace(/["'`]/g, ' '))]);
  return words.every((word) => own.has(word));
}

/** The code of a frame's statement, before and from the word that it points at, with its dot. */
function splitStatement(text: string, frame: StackFrame): [string, string] {
  const line = lineOf(text, frame);
  const followsDot = line[frame.column - 2] === '.';
  return statementAround(line, frame.column - (followsDot ? 2 : 1));
}

/** A server writes a template's line into the page as it stands, but for its placeholders. */
function findInTemplate(
  frame: StackFrame,
  { text, base }: LoadedFile,
  lines: ChangedLine[],
): Location | undefined {
  const served = lineOf(text, frame).trim();
  if (base.includes(served)) return undefined;
  const fixedLength = (line: ChangedLine): number => {
    const parts = line.text.trim().split(PLACEHOLDER);
    const fixed = parts.join('');
    const fits = line.side === 'head' && /\w\w/.test(fixed) && isMadeOf(served, parts);
    return fits ? fixed.length : 0;
  };
  return soleBest(lines, fixedLength)?.location;
}

/** Whether a text begins and ends with the outer parts, and has all of them in order. */
function isMadeOf(text: string, parts: string[]): boolean {
  if (parts.length === 1) return text === parts[0];
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.startsWith(parts[0] ?? '') && text.endsWith(parts.at(-1) ?? '');
}

/** The changed line that raised an error, if the statement is new and one line fits it best. */
export function findStatement(
  { frame, message }: RaisedError,
  files: LoadedFile[],
  lines: ChangedLine[],
): Location | undefined {
  const file = files.find(({ url }) => url === frame.url);
  if (!file) return undefined;
  const inTemplate = file.type === 'Document' && findInTemplate(frame, file, lines);
  if (inTemplate) return inTemplate;
  const [before, after] = splitStatement(file.text, frame);
  const statement = withoutNames(before + after);
  if (files.some(({ base }) => withoutNames(base).includes(statement))) return undefined;

  // The frame may point at the start of the statement, or at the sign of an assignment.
  const [, unknown, assigned] = NAMED_IN_MESSAGE.exec(message) ?? [];
  const named = assigned ? `.${assigned}` : unknown;
  const [pivot] = wordsIn(named ?? after.replace(/^((throw|new|return|await|const)\b ?)+/, ''));
  if (!pivot) return undefined;
  const chain = wordsIn(CHAIN.exec(before.trimEnd())?.[0] ?? '').filter(
    (word) => !ADDED_BY_COMPILERS.test(word),
  );
  const fitting = lines.filter(
    (line) =>
      line.side === 'head' &&
      holds(line.text, [pivot]) &&
      !holds(line.opposite.text, [...chain, pivot]) &&
      // A minifier moves a value that is used once into the statement that uses it.
      holds(`${line.before()}\n${line.text}`, chain),
  );
  const words = wordsIn(before + after);
  return soleBest(fitting, ({ text }) => words.filter((word) => holds(text, [word])).length)
    ?.location;
}

function placesOf(word: string, code: string): number[] {
  const escaped = escapeRegExp(word).replace(/^"|"$/g, '["\'`]');
  const pattern = new RegExp(word.startsWith('"') ? escaped : `${escaped}(?![\\w$])`, 'g');
  return [...code.matchAll(pattern)].map(({ index }) => index);
}

/** The texts and properties that a line has in place of others, where a script has them once. */
export function diffWords(files: LoadedFile[], lines: ChangedLine[]): Difference[] {
  const swaps = lines
    .filter(({ side, opposite }) => side === 'head' && !opposite.text.includes('\n'))
    .flatMap(({ text, opposite, location }) =>
      align(wordsIn(opposite.text), wordsIn(text), [String, (word) => word.charAt(0)]).flatMap(
        ({ base: was, head: now }) =>
          was && now && was !== now && /^[".]/.test(now) ? [{ was, now, location }] : [],
      ),
    );
  const isSole = (now: string): boolean => swaps.filter((swap) => swap.now === now).length === 1;
  return swaps.flatMap(({ was, now, location }) =>
    files.flatMap((file) => {
      const [start, ...others] = placesOf(now, file.text);
      if (start === undefined || others.length > 0 || !isSole(now)) return [];
      if (placesOf(now, file.base).length > 0) return [];
      const splice = { start, end: start + now.length, text: was };
      return [{ undo: { file, splice }, location, rank: 1, advice: adviceOn({ was, now }, '') }];
    }),
  );
}
