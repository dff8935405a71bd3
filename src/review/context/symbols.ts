// Where names are defined and called. By text, so that it works for every language alike.

import type { Hunk } from '../../change/change.ts';
import { openersAround } from './excerpt.ts';

const CODE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|py|go|java|kt|rs|rb|php|cs|swift|[ch](pp)?|cc)$/;
const NAME = String.raw`[A-Za-z_$][\w$]{2,}`;
const DEFINITION = new RegExp(
  [
    String.raw`\b(?:function\*?|def|fn|func(?: \([^)]*\))?|class|interface|struct|enum|trait)\s+(${NAME})`,
    `^(?:export )?(?:const|let|var|type) (${NAME})`,
    String.raw`^\s+(?:[\w<>[\]]+ ){0,4}(${NAME})\([^;()]*\)[^;=(]*\{\s*$`,
  ].join('|'),
);
const USE = new RegExp(String.raw`(?<![\w$])(${NAME})\(|<([A-Z][\w$]{2,})[\s/>]`, 'g');
const KEYWORDS = new Set([
  'for',
  'while',
  'switch',
  'catch',
  'function',
  'return',
  'constructor',
  'super',
]);
/** Enough to show, and to tell that a name is common. */
const MAX_PLACES = 12;
const MAX_CODE_LINE = 400;

export interface Place {
  path: string;
  /** From 0. */
  index: number;
}

export interface SymbolIndex {
  definitions: Map<string, Place[]>;
  callers: Map<string, Place[]>;
}

function definedOn(line: string = ''): string | undefined {
  const name =
    line.length <= MAX_CODE_LINE ? DEFINITION.exec(line)?.slice(1).find(Boolean) : undefined;
  return name && !KEYWORDS.has(name) ? name : undefined;
}

function usedOn(line: string): string[] {
  const names = [...line.matchAll(USE)].map(([, call, element]) => call ?? element ?? '');
  return names.filter((name) => !KEYWORDS.has(name));
}

export function indexSymbols(texts: Map<string, string>): SymbolIndex {
  const symbols: SymbolIndex = { definitions: new Map(), callers: new Map() };
  const add = (places: Map<string, Place[]>, name: string, place: Place): void => {
    const known = places.get(name);
    if (!known) places.set(name, [place]);
    else if (known.length < MAX_PLACES) known.push(place);
  };
  for (const [path, text] of texts) {
    if (!CODE_FILE.test(path)) continue;
    text.split('\n').forEach((line, index) => {
      if (line.length > MAX_CODE_LINE) return;
      const defined = definedOn(line);
      if (defined) add(symbols.definitions, defined, { path, index });
      for (const name of new Set(usedOn(line))) {
        if (name !== defined) add(symbols.callers, name, { path, index });
      }
    });
  }
  return symbols;
}

/** The names that hunks define, remove or lie within, and the names that their new lines call. */
export function symbolsIn(
  base: string[],
  head: string[],
  hunks: Hunk[],
): { changed: Set<string>; used: Set<string> } {
  const added = hunks.flatMap(({ head: { start, count } }) =>
    head.slice(start - 1, start - 1 + count),
  );
  const removed = hunks.flatMap(({ base: { start, count } }) =>
    base.slice(start - 1, start - 1 + count),
  );
  const around = hunks
    .flatMap((hunk) => openersAround(head, hunk.head.start - 1))
    .map((at) => head[at]);
  // What is removed or redefined first: its callers are the likeliest to break.
  const changed = [...removed, ...added, ...around].flatMap((line) => definedOn(line) ?? []);
  return { changed: new Set(changed), used: new Set(added.flatMap(usedOn)) };
}
