// Models miscount lines and copy text well, so an edit names its place by quoting it.

import { escapeRegExp } from '../../config/regex.ts';
import type { Parsed } from '../../model/json.ts';
import { indexLines } from '../../review/lines.ts';
import type { Replacement } from './answer.ts';

const MAX_QUOTED_CHARACTERS = 120;

interface Match {
  start: number;
  end: number;
  replace: string;
}

const firstIndent = (text: string): string => /^\n*([ \t]*)/.exec(text)?.[1] ?? '';

function matchesOf(text: string, pattern: string, replace: (start: number) => string): Match[] {
  return [...text.matchAll(new RegExp(pattern, 'g'))].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    replace: replace(index),
  }));
}

/** The same words with other white space. The replacement then takes the file's indentation. */
function looseMatches(text: string, { find, replace }: Replacement): Match[] {
  const pattern = find.trim().split(/\s+/).map(escapeRegExp).join('\\s+');
  return matchesOf(text, pattern, (start) => {
    const indent = firstIndent(text.slice(text.lastIndexOf('\n', start) + 1, start));
    const quotedIndent = new RegExp(`\\n${firstIndent(find)}(?=.)`, 'g');
    return replace.trim().replace(quotedIndent, `\n${indent}`);
  });
}

function findMatches(text: string, replacement: Replacement): Match[] {
  const exact = matchesOf(text, escapeRegExp(replacement.find), () => replacement.replace);
  return exact.length > 0 ? exact : looseMatches(text, replacement);
}

function quote({ find }: Replacement): string {
  return JSON.stringify(find.trim().slice(0, MAX_QUOTED_CHARACTERS));
}

/** One after the other. Where a quote fits several places, the one on the finding's `line` is meant. */
export function applyReplacements(
  original: string,
  replacements: Replacement[],
  line?: number,
): Parsed<string> {
  let text = original;
  let blamed = line;
  for (const replacement of replacements) {
    const { path, find } = replacement;
    if (find.trim() === '') return { problem: `An edit of ${path} quotes nothing in "find".` };
    const all = findMatches(text, replacement);
    if (all.length === 0) return { problem: `${path} has no text ${quote(replacement)}.` };

    const { lineAt } = indexLines(text);
    const isBlamed = ({ start, end }: Match): boolean =>
      blamed !== undefined && lineAt(start) <= blamed && blamed <= lineAt(end - 1);
    const [match, rival] = all.length === 1 ? all : all.filter(isBlamed);
    if (!match || rival) {
      return {
        problem: `${path} has the text ${quote(replacement)} ${all.length} times, so its place is unclear.`,
      };
    }
    const next = text.slice(0, match.start) + match.replace + text.slice(match.end);
    if (blamed !== undefined && lineAt(match.end - 1) < blamed) {
      blamed += next.split('\n').length - text.split('\n').length;
    }
    text = next;
  }
  return { value: text };
}
