import { frameStates } from './frames.ts';
import { allRoots } from './tree.ts';
import { realMatchMedia } from './watch.ts';

let mediaLists: MediaQueryList[] = [];
let containerLimits: number[] = [];

interface Conditions {
  media: Set<string>;
  container: Set<string>;
}

/** A file's rules are read once. Scripts add theirs to sheets without an address. */
const bySheet = new WeakMap<CSSStyleSheet, Conditions>();

function readRules(rules: CSSRuleList, found: Conditions): void {
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index] as CSSRule;
    // By shape, because a rule in a frame is an instance of that frame's classes.
    if ('containerQuery' in rule) found.container.add(String(rule.containerQuery));
    if ('media' in rule) found.media.add(String(rule.media));
    if ('styleSheet' in rule && rule.styleSheet) readSheet(rule.styleSheet as CSSStyleSheet, found);
    const nested = (rule as CSSGroupingRule).cssRules;
    if (nested?.length) readRules(nested, found);
  }
}

function readSheet(sheet: CSSStyleSheet, found: Conditions): void {
  found.media.add(sheet.media.mediaText);
  try {
    const own: Conditions = bySheet.get(sheet) ?? { media: new Set(), container: new Set() };
    if (!bySheet.has(sheet) || !sheet.href) readRules(sheet.cssRules, own);
    bySheet.set(sheet, own);
    for (const query of own.media) found.media.add(query);
    for (const query of own.container) found.container.add(query);
  } catch {
    // Another origin's sheet cannot be read here. Node passes its conditions as text.
  }
}

function lengthsIn(query: string): number[] {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return [...query.matchAll(/([\d.]+)(px|r?em)\b/g)].map(
    ([, value, unit]) => Number(value) * (unit === 'px' ? 1 : rem),
  );
}

/** Collects the page's media queries, and remembers them and its container queries. */
export function findQueries(outsideConditions: string[]): string[] {
  const found: Conditions = { media: new Set(), container: new Set() };
  for (const root of allRoots()) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) readSheet(sheet, found);
    for (const source of root.querySelectorAll('source')) found.media.add(source.media);
  }
  for (const condition of outsideConditions) {
    if (condition.startsWith('@container')) found.container.add(condition);
    else found.media.add(condition.replace('@media', '').trim());
  }
  for (const { watch } of frameStates()) {
    for (const query of watch.mediaQueries) found.media.add(query);
  }
  found.media.delete('');
  mediaLists = [...found.media].map(realMatchMedia);
  containerLimits = [...new Set([...found.container].flatMap(lengthsIn))];
  return [...found.media];
}

export function mediaRegime(): string {
  return mediaLists.map((list) => Number(list.matches)).join('');
}

/** For a query container or a frame: on which side of each limit its width lies. */
export function containerRegime(element: Element, style: CSSStyleDeclaration): string {
  const frame = element.localName === 'iframe' && (element as HTMLIFrameElement).contentDocument;
  if (frame) {
    const view = frame.defaultView;
    return mediaLists.map((list) => Number(view?.matchMedia(list.media).matches)).join('');
  }
  if (containerLimits.length === 0 || !style.containerType.includes('size')) return '';
  const edges = [style.paddingLeft, style.paddingRight, style.borderLeft, style.borderRight];
  const width = edges.reduce(
    (rest, edge) => rest - Number.parseFloat(edge),
    element.getBoundingClientRect().width,
  );
  return containerLimits.map((limit) => Math.sign(width - limit) + 1).join('');
}
