// The style rules that can apply to the page as it stands, at any width.

import { allRoots, type Root } from './tree.ts';

const PSEUDO_ELEMENT =
  /(?<!\\):(:[\w-]+(\([^)]*\))?|(before|after|first-line|first-letter)\b)(:[\w-]+)*/g;
/** What these match depends on the width, or lies in another tree. */
const UNKNOWABLE = /:host|::slotted|::part|:scope|&/;
/** A nested selector that can match where its parent matches nothing. */
const ESCAPES_PARENT = /:not\([^{]*&|\([^{]*(,[^{]*&|&[^{]*,)/;
/** Of a name with an escape or another alphabet's letter, the start. */
const VARIABLE = /--[\w-]*/g;
/** The browser prints no value for a shorthand with a variable, once a part of it is overridden. */
const LOST_VALUE = /[a-z]: (?: ?!important)?;/;
const OUTSIDE_SYMBOL = /<use [^<>]*href="[^#]/;

interface Collected {
  rules: string[];
  /** Definitions that count only if something uses their name. */
  named: [name: string, text: string][];
  /** Something that cannot be read may use any name. */
  usesAll: boolean;
  lostValues: number;
}

function splitSelectors(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"[^"]*"|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

function mayMatch(selector: string, root: Root): boolean {
  if (UNKNOWABLE.test(selector.replace(/\\./g, ''))) return true;
  const strings = selector.match(/"[^"]*"/g) ?? [];
  if (strings.some((text) => text.search(PSEUDO_ELEMENT) !== -1)) return true;
  const bare = selector.replace(PSEUDO_ELEMENT, ':is(*)');
  try {
    return root.querySelector(bare) !== null;
  } catch {
    return true;
  }
}

function readStyleRule(rule: CSSStyleRule, place: string, root: Root, found: Collected): void {
  const nested = [...rule.cssRules].map(({ cssText }) => cssText);
  const escapes = nested.some((text) => ESCAPES_PARENT.test(text));
  const selectors = splitSelectors(rule.selectorText).filter(
    (one) => escapes || mayMatch(one, root),
  );
  if (selectors.length === 0) return;
  const head = `${place}${selectors.join()}`;
  const { style } = rule;
  const variables = [...style].filter((name) => name.startsWith('--'));
  let text = style.cssText;
  for (const name of variables) {
    const declaration = `${name}: ${style.getPropertyValue(name)}`;
    text = text.replace(`${declaration};`, '');
    found.named.push([name, `${head}{${declaration}}`]);
  }
  if (LOST_VALUE.test(text + nested)) found.lostValues++;
  if (text.trim() || nested.length > 0) found.rules.push(`${head}{${text.trim()}${nested}}`);
}

// By shape, because a rule in a frame is an instance of that frame's classes.
function readRules(rules: CSSRuleList, place: string, root: Root, found: Collected): void {
  for (const rule of rules) {
    const kind = rule.constructor.name;
    const { cssText } = rule;
    if (kind === 'CSSStyleRule') readStyleRule(rule as CSSStyleRule, place, root, found);
    else if (/^CSS(Keyframes|Property)Rule$/.test(kind)) {
      found.named.push([(rule as CSSKeyframesRule).name, place + cssText]);
    } else if (/^CSS(Media|Supports|Container|LayerBlock)Rule$/.test(kind)) {
      const inner = place + cssText.slice(0, cssText.indexOf('{'));
      // A layer's place among the others matters even while it is empty.
      if (kind === 'CSSLayerBlockRule') found.rules.push(inner);
      readRules((rule as CSSGroupingRule).cssRules, inner, root, found);
    } else {
      found.rules.push(place + cssText);
      if (LOST_VALUE.test(cssText)) found.lostValues++;
      const { styleSheet } = rule as CSSImportRule;
      if (styleSheet) readSheet(styleSheet, root, found);
    }
  }
}

function readSheet(sheet: CSSStyleSheet, root: Root, found: Collected): void {
  if (sheet.disabled) return;
  // Of the sheets with a title only one set applies, though none counts as disabled.
  if (sheet.title) found.rules.push(`${sheet.title} ${(sheet.ownerNode as HTMLLinkElement).rel}`);
  try {
    const lostBefore = found.lostValues;
    readRules(sheet.cssRules, sheet.media.mediaText, root, found);
    const hasSource = sheet.href?.startsWith(location.origin) || sheet.ownerNode?.textContent;
    if (found.lostValues > lostBefore && !hasSource) found.usesAll = true;
  } catch {
    // Another origin's sheet cannot be read, and is fetched once for both sides.
    found.rules.push(`${sheet.media.mediaText} ${sheet.href}`);
    found.usesAll = true;
  }
}

/** The blocks of a sheet's text whose values the browser does not print, and that may apply. */
function lostBlocksIn(source: string, root: Root): string[] {
  const { style } = document.createElement('div');
  const pieces = source.split(/(?=[{}])/);
  return pieces.flatMap((piece, index) => {
    if (!piece.includes('var(')) return [];
    style.cssText = piece.slice(1);
    if (!LOST_VALUE.test(style.cssText)) return [];
    const selector = piece.startsWith('{') ? pieces[index - 1]?.split(/[{};]/).at(-1) : undefined;
    return mayMatch(selector ?? '*', root) ? piece : [];
  });
}

/** A utility framework defines a variable as soon as any page uses it. */
function usedOf({ rules, named, usesAll }: Collected, markup: string): string[] {
  if (usesAll) return named.map(([, definition]) => definition);
  const used = new Set<Collected['named'][number]>();
  for (let text = rules.join() + markup; text !== ''; ) {
    const variables = new Set(text.match(VARIABLE));
    const isUsed = (name: string): boolean =>
      name.startsWith('--')
        ? variables.has(name.match(VARIABLE)?.[0] ?? name)
        : text.includes(name);
    const added = named.filter((entry) => !used.has(entry) && isUsed(entry[0]));
    for (const entry of added) used.add(entry);
    text = added.map(([, definition]) => definition).join();
  }
  return named.filter((entry) => used.has(entry)).map(([, definition]) => definition);
}

export function applyingStyles(markup: string, linkedSources: string[]): string {
  const usesAll = OUTSIDE_SYMBOL.test(markup) || LOST_VALUE.test(markup);
  const found: Collected = { rules: [], named: [], usesAll, lostValues: 0 };
  for (const root of allRoots()) {
    found.lostValues = 0;
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      readSheet(sheet, root, found);
    }
    if (found.lostValues > 0) {
      const inline = [...root.querySelectorAll('style')].map((style) => style.textContent ?? '');
      const lost = [...linkedSources, ...inline].flatMap((source) => lostBlocksIn(source, root));
      found.rules.push(...lost);
    }
    found.rules.push('</root>');
  }
  return [...found.rules, ...usedOf(found, markup)].join('\n');
}
