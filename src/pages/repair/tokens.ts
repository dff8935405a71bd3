// The project's own vocabulary: its colours, and the classes that each say one thing.

import { type Declaration, parse, type Root, type Rule } from 'postcss';
import type { Colour } from '../../browser/content.ts';
import { memoise } from '../../browser/scene.ts';
import { distance, type Passes, readColour, sharesHue } from './contrast-colour.ts';
import type { Case } from './remedy.ts';

export type Role = 'text' | 'background';

export interface Token {
  /** Such as `var(--muted)`, `#5a5c69` or `text-gray-600`. */
  written: string;
  colour: Colour;
}

export interface Vocabulary {
  /** The declarations of the classes that have a rule to themselves, by name. */
  classes: Map<string, Record<string, string>>;
  /** The custom properties, as the page's body has them. */
  variables: Map<string, string>;
  /** A build writes the Tailwind sheet from the sources, so it has any class that they name. */
  isTailwindBuilt: boolean;
  hasTailwind: boolean;
}

/** A token may lie this far from the nearest colour that passes. */
const TOKEN_SLACK = 0.1;
const LONE_CLASS = /^\.((?:[\w-]|\\.)+)$/;
const MEANT_FOR_OTHER: Record<Role, RegExp> = {
  text: /\b(tw|bg|background|surface|border|shadow|ring|outline|hover|disabled)\b/,
  background: /\b(tw|text|ink|fg|foreground|border|shadow|ring|outline|hover|disabled)\b/,
};
const PROPERTY: Record<Role, RegExp> = { text: /^color$/, background: /^background(-color)?$/ };

function parsed(css: string): Root[] {
  try {
    return [parse(css, { map: false })];
  } catch {
    // The browser forgives what the parser does not. Such a sheet only lends no tokens.
    return [];
  }
}

function sheetsIn(text: string, type: string): Root[] {
  if (type === 'Stylesheet') return parsed(text);
  return [...text.matchAll(/<style\b[^>]*>(.*?)<\/style/gis)].flatMap(([, css = '']) =>
    parsed(css),
  );
}

function declarationsIn(roots: Root[]): Declaration[] {
  const all: Declaration[] = [];
  for (const root of roots) root.walkDecls((declaration) => void all.push(declaration));
  return all;
}

function classesOf(declarations: Declaration[]): Vocabulary['classes'] {
  const classes: Vocabulary['classes'] = new Map();
  for (const { parent, prop, value } of declarations) {
    for (const selector of parent?.type === 'rule' ? (parent as Rule).selectors : []) {
      const name = LONE_CLASS.exec(selector)?.[1]?.replace(/\\(.)/g, '$1');
      if (name) classes.set(name, { ...classes.get(name), [prop]: value });
    }
  }
  return classes;
}

export const vocabularyOf = memoise(async ({ tab, sources }: Case): Promise<Vocabulary> => {
  const loaded = tab.log.requests.filter(
    ({ type, status }) => status === 200 && /^(Stylesheet|Document)$/.test(type),
  );
  const files = await Promise.all(
    loaded.map(async ({ url, type }) => ({ url, type, text: await tab.source(url) })),
  );
  const declarations = declarationsIn(files.flatMap(({ text, type }) => sheetsIn(text, type)));
  const names = new Set(declarations.map(({ prop }) => prop).filter((one) => one.startsWith('--')));
  const { value } = await tab.run(`(style => ${JSON.stringify([...names])}.map(
    name => [name, style.getPropertyValue(name)]))(getComputedStyle(document.body))`);
  const tailwind = files.filter(({ text }) => /--tw-|\/\*! ?tailwindcss/.test(text));
  const isCommitted = (url: string): boolean =>
    sources.paths.some((path) => `/${path}`.endsWith(new URL(url).pathname));
  return {
    classes: classesOf(declarations),
    variables: new Map(value as [string, string][] | undefined),
    hasTailwind: tailwind.length > 0,
    isTailwindBuilt: tailwind.some(({ url }) => !isCommitted(url)),
  };
});

/** The colour of a value that may name custom properties, also those of its own rule. */
export function resolveColour(
  value: string,
  { variables }: Vocabulary,
  own: Record<string, string> = {},
): Colour | undefined {
  const resolved = value.replace(
    /var\((--[\w-]+)(?:,\s*([^()]*))?\)/g,
    (_, name: string, fallback = '') => own[name] ?? (variables.get(name) || fallback),
  );
  return readColour(resolved);
}

function asTokens(entries: [string, string][]): Token[] {
  return entries.flatMap(([written, value]) => {
    const colour = readColour(value);
    return colour ? [{ written, colour }] : [];
  });
}

/** Those that hold a whole colour, not just its channels. */
export function customProperties({ variables }: Vocabulary, role: Role): Token[] {
  const usable = [...variables].filter(
    ([name, value]) => !MEANT_FOR_OTHER[role].test(name) && /^\s*[#a-z]/i.test(value),
  );
  return asTokens(usable.map(([name, value]) => [`var(${name})`, value]));
}

const ownDeclarations = memoise(({ files }: Case): Declaration[] =>
  declarationsIn(files.flatMap(({ text, type }) => sheetsIn(text, type))),
);

/** What the project's own sheets already write for texts, or for backgrounds. */
export function usedColours(found: Case, role: Role): Token[] {
  const used = ownDeclarations(found).filter(({ prop }) => PROPERTY[role].test(prop));
  return asTokens([...new Set(used.map(({ value }) => value))].map((value) => [value, value]));
}

/** Of the author's hue, and close to `nearest`. */
export function nearestToken(
  tokens: Token[],
  authors: Colour,
  nearest: Colour,
  passes: Passes,
): Token | undefined {
  return tokens
    .filter(({ colour }) => colour.alpha === 1 && sharesHue(colour, authors))
    .filter(({ colour }) => distance(colour, nearest) <= TOKEN_SLACK)
    .sort((a, b) => distance(a.colour, authors) - distance(b.colour, authors))
    .find(({ colour }) => passes(colour));
}
