// The style rules that can apply to the page as it stands, at any width.

import { allRoots, type Root } from './tree.ts';

const PSEUDO_ELEMENT =
  /(?<!\\):(:[\w-]+(\([^)]*\))?|(before|after|first-line|first-letter)\b)(:[\w-]+)*/g;
/** What these match depends on the width, or lies in another tree. */
const UNKNOWABLE = /:host|::slotted|::part|:scope|&/;
const VARIABLE = /--[\w-]+/g;

interface Collected {
  rules: string[];
  /** Definitions that count only if something uses their name. */
  named: [name: string, text: string][];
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
  const bare = selector.replace(PSEUDO_ELEMENT, ':is(*)');
  try {
    return root.querySelector(bare) !== null;
  } catch {
    return true;
  }
}

function readStyleRule(rule: CSSStyleRule, place: string, root: Root, found: Collected): void {
  const selectors = splitSelectors(rule.selectorText).filter((one) => mayMatch(one, root));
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
  const nested = [...rule.cssRules].map(({ cssText }) => cssText);
  if (text.trim() || nested.length > 0) found.rules.push(`${head}{${text.trim()}${nested}}`);
}

// By shape, because a rule in a frame is an instance of that frame's classes.
function readRules(rules: CSSRuleList, place: string, root: Root, found: Collected): void {
  for (const rule of rules) {
    const kind = rule.constructor.name;
    const { cssText } = rule;
    if (kind === 'CSSStyleRule') readStyleRule(rule as CSSStyleRule, place, root, found);
    else if (/^CSS(Keyframes|Property)Rule$/.test(kind)) {
      found.named.push([(rule as CSSKeyframesRule).name, cssText]);
    } else if (/^CSS(Media|Supports|Container|LayerBlock)Rule$/.test(kind)) {
      const inner = place + cssText.slice(0, cssText.indexOf('{'));
      // A layer's place among the others matters even while it is empty.
      if (kind === 'CSSLayerBlockRule') found.rules.push(inner);
      readRules((rule as CSSGroupingRule).cssRules, inner, root, found);
    } else {
      found.rules.push(place + cssText);
      const { styleSheet } = rule as CSSImportRule;
      if (styleSheet) readSheet(styleSheet, root, found);
    }
  }
}

function readSheet(sheet: CSSStyleSheet, root: Root, found: Collected): void {
  if (sheet.disabled) return;
  try {
    readRules(sheet.cssRules, sheet.media.mediaText, root, found);
  } catch {
    // Another origin's sheet cannot be read, and is fetched once for both sides.
    found.rules.push(`${sheet.media.mediaText} ${sheet.href}`);
  }
}

/** A utility framework defines a variable as soon as any page uses it. */
function usedOf({ rules, named }: Collected, markup: string): string[] {
  const used = new Set<Collected['named'][number]>();
  for (let text = rules.join() + markup; text !== ''; ) {
    const variables = new Set(text.match(VARIABLE));
    const isUsed = (name: string): boolean =>
      name.startsWith('--') ? variables.has(name) : text.includes(name);
    const added = named.filter((entry) => !used.has(entry) && isUsed(entry[0]));
    for (const entry of added) used.add(entry);
    text = added.map(([, definition]) => definition).join();
  }
  return named.filter((entry) => used.has(entry)).map(([, definition]) => definition);
}

export function applyingStyles(markup: string): string {
  const found: Collected = { rules: [], named: [] };
  for (const root of allRoots()) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      readSheet(sheet, root, found);
    }
  }
  return [...found.rules, ...usedOf(found, markup)].join('\n');
}
