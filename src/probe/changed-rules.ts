// The selectors of the style rules that only one side has.

import { memoise } from '../browser/scene.ts';
import { groupBy, unique } from '../report/lists.ts';

/** A rule's whole text, with its queries, to its selector list. */
export type Rules = Map<string, string>;

const TOKEN = /\/\*[\s\S]*?\*\/|\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{};]/g;
const LIST_ITEM = /(?:\\.|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\)|[^,])+/g;
const COLOUR_VALUE = /(#[\da-f]{3,8}\b|\b(rgba?|hsla?|oklch)\([^()]*\))(?=[^{]*$)/gi;
const USE = /(?:var|style)\(\s*(--[^\s,:)]+)/g;
/** No check reads the colour of these. */
const TRIM = /^(border|outline|caret|accent|column-rule|text-decoration)/;
const WHILE_PRESSED = /(?<!\\):active(?![\w-])/;
const ARGUMENTS = /\((?:[^()]|\([^()]*\))*\)/g;

/** One entry a declaration. A nested rule counts for the outermost, in which its elements lie. */
export function readRules(css: string): Rules {
  const rules: Rules = new Map();
  const open: string[] = [];
  let text = '';
  let done = 0;
  for (const { 0: token, index } of css.matchAll(TOKEN)) {
    text += css.slice(done, index);
    done = index + token.length;
    if (token.length > 1) {
      if (!token.startsWith('/*')) text += token;
      continue;
    }
    const piece = text.replace(/\s+/g, ' ').trim();
    const selector = open.find((prelude) => !prelude.startsWith('@'));
    text = '';
    if (token === '{') open.push(piece);
    else if (piece && selector) rules.set(`${open.join('{')}{${piece}`, selector);
    if (token === '}') open.pop();
  }
  return rules;
}

export interface ChangedRules {
  /** Of the rules that can move something or make it harder to read. */
  selectors: string[];
  /** Those of them that change nothing but colours. */
  recoloured: string[];
  /** Those of them whose elements may now lie over others, or under them. */
  restacked: string[];
  /** Of the rules that surely restyle what they match, unlike a variable that nothing may use. */
  restyled: string[];
}

/** Whether something but the style sheets may read a variable. */
type IsUsedElsewhere = (variable: string) => boolean;

type Rule = [text: string, selectors: string];

function propertyOf([text]: Rule): string {
  const declaration = text.slice(text.lastIndexOf('{') + 1);
  const colon = declaration.indexOf(':');
  return colon < 0 ? '' : declaration.slice(0, colon).trim();
}

/** Its selector is then the outer rule's, which tells neither what it colours nor when. */
const isNested = ([text, selectors]: Rule): boolean =>
  text
    .split('{')
    .slice(0, -1)
    .some((prelude) => prelude !== selectors && !prelude.startsWith('@'));

const selectorsOf = (rules: Rule[]): string[] =>
  unique(rules.flatMap(([, list]) => list.match(LIST_ITEM) ?? []).map((one) => one.trim()));

const isVariable = (rule: Rule): boolean => propertyOf(rule).startsWith('--');

/** A variable changes the rules that use it, and not all that lies in the element that sets it. */
function withUsers(changed: Rule[], sheets: Rules[], isUsedElsewhere: IsUsedElsewhere): Rule[] {
  const reached = new Map(changed);
  const variables = new Set(changed.filter(isVariable).map(propertyOf));
  if (variables.size === 0) return changed;
  const uses = sheets
    .flatMap((rules) => [...rules])
    .flatMap((rule) => [...rule[0].matchAll(USE)].map(([, name]) => ({ name, rule })));
  const users = new Map(groupBy(uses, ({ name }) => name));
  // The set grows while it is read.
  for (const variable of variables) {
    for (const { rule } of users.get(variable) ?? []) {
      // Nothing tells which elements an animation runs on.
      if (rule[0].includes('@keyframes')) return changed;
      reached.set(...rule);
      if (isVariable(rule)) variables.add(propertyOf(rule));
    }
  }
  if ([...variables].some(isUsedElsewhere)) return changed;
  return [...reached].filter((rule) => !isVariable(rule));
}

/** Page after page loads the same sheets, so each two are compared once. */
const lackingIn = memoise((other: Rules) =>
  memoise((own: Rules): Rule[] => [...own].filter(([text]) => !other.has(text))),
);

function onlyIn(own: Rules[], others: Rules[]): Rule[] {
  return own.flatMap((rules) => {
    // The sheet of the most similar size is most likely its counterpart.
    const gap = (other: Rules): number => Math.abs(other.size - rules.size);
    const [nearest] = others.toSorted((a, b) => gap(a) - gap(b));
    const candidates = nearest ? lackingIn(nearest)(rules) : [...rules];
    return candidates.filter(([text]) => !others.some((other) => other.has(text)));
  });
}

export function changedRules(
  head: Rules[],
  base: Rules[],
  isUsedElsewhere: IsUsedElsewhere = () => true,
): ChangedRules {
  const sides = [onlyIn(head, base), onlyIn(base, head)];
  const colourless = ([text]: Rule): string => text.replace(COLOUR_VALUE, '');
  const outlines = sides.map((rules) => new Set(rules.map(colourless)));
  const isColour = (rule: Rule): boolean =>
    /^([a-z]+-)*color$/.test(propertyOf(rule)) ||
    outlines.every((side) => side.has(colourless(rule)));

  const changed = sides.flat();
  const others = withUsers(
    changed.filter((rule) => !isColour(rule)),
    head,
    isUsedElsewhere,
  );
  const colours = withUsers(changed.filter(isColour), head, isUsedElsewhere);
  const moving = new Set(selectorsOf([...others, ...colours.filter(isNested)]));
  const recoloured = selectorsOf(colours.filter((rule) => !TRIM.test(propertyOf(rule)))).filter(
    (selector) => !WHILE_PRESSED.test(selector.replace(ARGUMENTS, '')),
  );
  return {
    selectors: unique([...moving, ...recoloured]),
    recoloured: recoloured.filter((selector) => !moving.has(selector)),
    restacked: selectorsOf(others.filter((rule) => propertyOf(rule) === 'z-index')),
    restyled: selectorsOf(changed.filter((rule) => !isVariable(rule))),
  };
}
