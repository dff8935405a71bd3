// Finds the changed line that made a piece of build output. Where two lines could have, it finds none.

import { formatHex8, parse } from 'culori';
import type { ElementFact } from '../../browser/facts.ts';
import { memoise } from '../../browser/scene.ts';
import type { Location } from '../../report/schema.ts';
import type { StyleDifference } from './css.ts';
import type { Swap } from './difference.ts';
import type { ChangedLine, HunkSide } from './sources.ts';

/** As CSS, Sass and Less write one, or an object of styles in a script. */
const DECLARATION =
  /(?<![\w-])([$@]?[\w-]+)["']?\s*:\s*((?:[^;{}(),]|\([^;{}]*?\)|,(?!\s*(?:$|["']?[\w-]+["']?\s*:)))+)/g;
const VARIABLE = /^[$@]/;
/** A template, or an attribute in markup, may go on in the next line. */
const QUOTED = /(["'`])(.*?)(?:\1|$)/g;

interface Declaration {
  property: string;
  value: string;
}

/** What a minifier leaves of a value. A script writes pixels as a bare number. */
function squeeze(value: string): string {
  return value
    .toLowerCase()
    .replace(/!default|!important|\/\*.*|\s\/\/.*|["'`]\s*\/?>.*|["'`]/g, '')
    .replace(
      /#[\da-f]+|(rgb|hsl)a?\([^)]*\)|\b[a-z]{3,}\b/g,
      (word) => formatHex8(parse(word)) ?? word,
    )
    .replace(/(?<![\d.#])0(?=\.)|(?<=\.\d*[1-9])0+(?!\d)|\.0+(?!\d)|(?<=\d)px|\s+/g, '');
}

function declarationsIn(text: string): Declaration[] {
  return [...text.matchAll(DECLARATION)].map(([, property = '', value = '']) => ({
    property: property.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase(),
    value: squeeze(value),
  }));
}

const isSame = (a: Declaration, b: Declaration | undefined): boolean =>
  a.property === b?.property && a.value === b.value;

const declarationsOn = memoise((side: HunkSide): Declaration[] =>
  side.text.split('\n').flatMap(declarationsIn),
);

/** Those that the other side does not have in the line's place. */
const ownDeclarations = memoise(({ text, opposite }: ChangedLine): Declaration[] =>
  declarationsIn(text).filter(
    (own) => !declarationsOn(opposite).some((other) => isSame(own, other)),
  ),
);

function soleLocation(lines: ChangedLine[]): Location | undefined {
  const places = new Set(lines.map(({ location }) => `${location.line} ${location.path}`));
  return places.size === 1 ? lines[0]?.location : undefined;
}

/** What to look for, and the lines of the side that has it. */
function sought({ was, now }: Swap, lines: ChangedLine[]): [string, ChangedLine[]] {
  const side = now === undefined ? 'base' : 'head';
  return [now ?? was ?? '', lines.filter((line) => line.side === side)];
}

/** The selectors that a line stands in, outermost first, and those that it opens. */
const selectorsAt = memoise((line: ChangedLine): string[] => {
  const open: string[] = [];
  const text = `${line.before()}\n${line.text.replace(/}[^{]*$/, '')}`;
  const code = text.replace(/\/\*.*?\*\/|(?<![:(])\/\/.*?\n|<style.*?>/gs, ';');
  for (const [, prelude = '', mark] of code.matchAll(/([^;{}]*)([;{}]|$)/g)) {
    if (mark === '{') open.push(prelude.trim());
    if (mark === '}') open.pop();
  }
  return open.filter((prelude) => !prelude.startsWith('@'));
});

/** Nesting and hashing add to a selector's names, and take none away. */
function fitsSelector(line: ChangedLine, selector: string): boolean {
  const namesIn = (text: string): string[] =>
    text.replace(/:global|:deep/g, '').match(/[a-z][a-z\d]*/gi) ?? [];
  const built = new Set(namesIn(selector));
  return selectorsAt(line).every((prelude) =>
    prelude.split(',').some((one) => namesIn(one).every((name) => built.has(name))),
  );
}

function declaring(lines: ChangedLine[], test: (own: Declaration) => boolean): ChangedLine[] {
  return lines.filter((line) => ownDeclarations(line).some(test));
}

function findDeclaration(difference: StyleDifference, all: ChangedLine[]): Location | undefined {
  const [text, lines] = sought(difference, all);
  const [built] = declarationsIn(text);
  const [old] = declarationsIn(difference.was ?? '');
  const fits = (line: ChangedLine): boolean => fitsSelector(line, difference.selector);
  const literal = declaring(lines, (own) => isSame(own, built));
  const computed = declaring(
    lines,
    ({ property, value }) => property === built?.property && /[$@(]/.test(value),
  );
  const variables = declaring(
    lines,
    ({ property, value }) => VARIABLE.test(property) && value === built?.value,
  );
  const bySureness = [
    literal.filter(fits),
    computed.filter(fits),
    variables.filter(({ opposite }) =>
      declarationsOn(opposite).some(({ value }) => value === old?.value),
    ),
    // A minifier may leave nothing of the names in a CSS module.
    literal.filter(({ location }) => location.path.includes('.module.')),
    lines.filter((line) => line.text.includes('@apply ') && fits(line)),
  ];
  return soleLocation(bySureness.find((found) => found.length > 0) ?? []);
}

function findPrelude(difference: StyleDifference, all: ChangedLine[]): Location | undefined {
  const [text, lines] = sought(difference, all);
  // A build may write `min-width: 600px` as `width>=600px`.
  const lengthsIn = (query: string): string =>
    String(query.match(/[\d.]+(px|r?em)/g) ?? squeeze(query));
  const opensIt = (line: ChangedLine): boolean => {
    const prelude = line.text.split('{')[0]?.trim() ?? '';
    if (!line.text.includes('{') || line.opposite.text.includes(`${prelude} {`)) return false;
    if (text.startsWith('@'))
      return prelude.startsWith('@') && lengthsIn(prelude) === lengthsIn(text);
    return !prelude.startsWith('@') && fitsSelector(line, text);
  };
  return soleLocation(lines.filter(opensIt));
}

export function findStyle(difference: StyleDifference, lines: ChangedLine[]): Location | undefined {
  return difference.kind === 'declaration'
    ? findDeclaration(difference, lines)
    : findPrelude(difference, lines);
}

export function findInlineStyle(swap: Swap, all: ChangedLine[]): Location | undefined {
  const [text, lines] = sought(swap, all);
  const [built] = declarationsIn(text);
  const inMarkup = lines.filter(({ location }) => !/\.(s?css|sass|less)$/.test(location.path));
  return soleLocation(declaring(inMarkup, (own) => isSame(own, built)));
}

/** A quoted list that holds the class, and none that the element lacks. */
export function findClass(swap: Swap, classes: string[], all: ChangedLine[]): Location | undefined {
  const [name, lines] = sought(swap, all);
  const listsIn = (text: string): string[][] =>
    [...text.matchAll(QUOTED)].flatMap(([, , list = '']) => [
      list
        .replace(/\$?{.*?(}|$)/g, '')
        .split(/\s+/)
        .filter(Boolean),
      ...listsIn(list),
    ]);
  const holds = (text: string): boolean =>
    text.includes(name) &&
    listsIn(text).some((list) => list.includes(name) && list.every((one) => classes.includes(one)));
  return soleLocation(lines.filter(({ text, opposite }) => holds(text) && !holds(opposite.text)));
}

/** The line that opens such an element, with no attribute that this one has otherwise. */
export function findTag(
  { tag, attributes }: ElementFact,
  lines: ChangedLine[],
): Location | undefined {
  const opening = new RegExp(`<${tag}(?![\\w-])[^>]*`);
  const fits = (text: string): boolean =>
    [...text.matchAll(/\s(alt|title|type|name|role)="([^"{]*)"/g)].every(
      ([, name = '', value]) => (attributes[name] ?? value) === value,
    );
  return soleLocation(
    lines.filter(({ side, text, opposite }) => {
      const [written] = opening.exec(text) ?? [];
      return side === 'head' && written && fits(written) && !opening.test(opposite.text);
    }),
  );
}

/** The words as a whole string, the whole text of an element, or a whole line. */
export function findWords(words: string, lines: ChangedLine[]): Location | undefined {
  const holds = (text: string): boolean => {
    const [before, after] = text.split(words);
    return (
      after !== undefined && /(^|["'`>#])\s*$/.test(before ?? '') && /^\s*($|["'`<])/.test(after)
    );
  };
  return soleLocation(
    lines.filter(
      ({ side, text, opposite }) =>
        side === 'head' && holds(text) && !opposite.text.includes(words),
    ),
  );
}

/** The line that newly refers to a path of the site, from the top or from a folder of it. */
export function findAddress(path: string, lines: ChangedLine[]): Location | undefined {
  const holds = (text: string): boolean =>
    text.split(/[\s"'`()=,?#]/).some((word) => {
      const reference = word.replace(/^(\.*\/)+/, '');
      return /\w[./]|\/\w/.test(word) && `/${path}`.endsWith(`/${reference}`);
    });
  return soleLocation(
    lines.filter(
      ({ side, text, opposite }) => side === 'head' && holds(text) && !holds(opposite.text),
    ),
  );
}
