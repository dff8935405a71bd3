// Judges a selector without a browser.

import { parse, type Selector } from 'css-what';
import { suggest } from '../config/problems.ts';
import { messageOf } from '../report/errors.ts';

/** Playwright's other engines, XPath, quoted text and chains. */
const NOT_CSS = /^\s*(\*?[\w:-]+\s*=|\(*\/\/|\.\.|["'])|>>/;

const PSEUDO_CLASSES = `active any-link autofill checked default defined dir disabled empty enabled
  first-child first-of-type focus focus-visible focus-within fullscreen has host hover in-range
  indeterminate invalid is lang last-child last-of-type link modal not nth-child nth-last-child
  nth-last-of-type nth-of-type only-child only-of-type open optional out-of-range paused
  placeholder-shown playing popover-open read-only read-write required root scope state target
  user-invalid user-valid valid visited where
  above below has-text left-of light near nth-match right-of text text-is text-matches visible`.split(
  /\s+/,
);

const isCombinator = (token: Selector | undefined): boolean =>
  /^(child|adjacent|sibling|parent)$/.test(token?.type ?? '');

export function findSelectorMistake(selector: string): string | undefined {
  if (NOT_CSS.test(selector)) return undefined;
  try {
    const isUnfinished = parse(selector).some((tokens) => isCombinator(tokens.at(-1)));
    return isUnfinished ? `"${selector}" is not a selector: it ends too soon.` : undefined;
  } catch (error) {
    return `"${selector}" is not a selector: ${messageOf(error)}.`;
  }
}

function pseudoClassesIn(list: Selector[][]): string[] {
  return list.flat().flatMap((token) => {
    if (token.type !== 'pseudo') return [];
    return [token.name, ...(Array.isArray(token.data) ? pseudoClassesIn(token.data) : [])];
  });
}

/** Only a doubt, since a browser may know more than this list. */
export function findSelectorDoubt(selector: string): string | undefined {
  if (NOT_CSS.test(selector) || findSelectorMistake(selector)) return undefined;
  const unknown = pseudoClassesIn(parse(selector)).find((name) => !PSEUDO_CLASSES.includes(name));
  if (!unknown) return undefined;
  const hint = suggest(unknown, unknown === 'contains' ? ['has-text'] : PSEUDO_CLASSES);
  return `"${selector}" has the unknown pseudo-class "${unknown}".${hint}`;
}
