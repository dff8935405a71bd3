// The controls that may open something: by ARIA, as native elements, or only by taking clicks.

import type { Aim, Opener, Openers, Opening, Reach } from '../action-facts.ts';
import { aim, resume } from './acting.ts';
import { frameStates, parentOf } from './frames.ts';
import { lastTurn, openedAt } from './opened.ts';
import { isSafeToClick } from './safe-clicks.ts';
import { matchesOnceOpen } from './state-selectors.ts';
import { indexOf, isDrawn, ownRoots, ownTextOf, type Root } from './tree.ts';

const DECLARED = `summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [role=tab],
  [popovertarget], [commandfor], [data-toggle], [data-bs-toggle]`;
const PLAIN = 'button, [role=button], a:not([href]), a[href="#"], a[href^="javascript:"]';
/** These sort a table or turn its page, and open nothing. */
const REARRANGES = 'th, .pagination *, nav[aria-label*=pagination i] *';
const IS_OPEN = '[aria-expanded=true], [aria-selected=true], details[open] > summary';
const NAMES_PANEL = [
  'aria-controls',
  'popovertarget',
  'commandfor',
  'data-target',
  'data-bs-target',
  'href',
];
const NEVER_DRAWN = /^(script|style|link|meta|noscript|option|optgroup|source|br|slot)$/;
/** These differ from page to page or from build to build. */
const INCIDENTAL_CLASS = /^(active|current|astro-\w{8})$/;
const WHILE_OPEN = /data-state|\b(open|opened|show|collapsed|expanded|selected|active)\b/;
const MAX_OPENERS = 300;
const MAX_LABEL_LENGTH = 60;
/** An element with more in it listens on behalf of its parts. */
const MAX_PARTS = 80;

interface Found {
  element: Element;
  isDeclared: boolean;
  panel?: Element;
}

const everything = (): Element[] =>
  ownRoots().flatMap((root) => [...root.querySelectorAll(root === document ? 'body *' : '*')]);
const withParts = (element: Element): Element[] => [element, ...element.querySelectorAll('*')];

function around(element: Element): Element[] {
  const parent = parentOf(element);
  return parent ? [parent, ...around(parent)] : [];
}

function tagOf(element: Element): string {
  const classes = [...element.classList].filter((name) => !INCIDENTAL_CLASS.test(name));
  const style = element.getAttribute('style')?.replaceAll(location.origin, '') ?? '';
  return `<${element.localName} ${classes.join(' ')} ${style}>`;
}

function describe(element: Element): string {
  const more = ['src', 'onclick'].map((name) => element.getAttribute(name) ?? '').join('');
  const text = element.localName === 'template' ? element.innerHTML : ownTextOf(element);
  return tagOf(element) + text + more.replaceAll(location.origin, '');
}

function labelOf(element: Element): string {
  const words = withParts(element)
    .map(ownTextOf)
    .find((text) => /\p{L}/u.test(text));
  const label = element.getAttribute('aria-label') || words || element.getAttribute('title');
  return (label ?? '').slice(0, MAX_LABEL_LENGTH);
}

function panelOf(element: Element, isDeclared: boolean): Element | undefined {
  if (element.localName === 'summary') return element.parentElement ?? undefined;
  const root = element.getRootNode() as Root;
  const ids = NAMES_PANEL.map((name) => element.getAttribute(name)?.replace(/^#/, '') ?? '');
  const named = ids.map((id) => root.getElementById(id)).find(Boolean);
  const next = element.nextElementSibling;
  return named ?? (isDeclared && next && !isDrawn(next) ? next : undefined);
}

const listens = (element: Element): boolean =>
  !!(frameStates()[0]?.watch.clickable.has(element) || (element as HTMLElement).onclick);

function takesClicks(element: Element): boolean {
  if (element.matches(REARRANGES)) return false;
  if (element.matches(PLAIN)) return true;
  if (!listens(element)) return false;
  if (element.closest('a[href], label, input, select, textarea, canvas')) return false;
  const parts = [...element.querySelectorAll('*')];
  const isControl = (part: Element): boolean => part.matches('a, button, input') && isDrawn(part);
  return parts.length <= MAX_PARTS && !parts.some(isControl);
}

const isSafe = (element: Element): boolean => isSafeToClick(element, labelOf(element));

/** `>>` leads into a shadow root. */
function select(selector: string): Element[] {
  let roots: Root[] = [document];
  let matches: Element[] = [];
  for (const part of selector.split(' >> ')) {
    try {
      matches = roots.flatMap((root) => [...root.querySelectorAll(part)]);
    } catch {
      // As with a tag that has a colon in its name.
      return [];
    }
    roots = matches.flatMap(({ shadowRoot }) => shadowRoot ?? []);
  }
  return matches;
}

export function aimUnasked(selector: string): Aim {
  const matches = select(selector);
  // An earlier click may have put another control in its place.
  if (!matches.every(isSafe)) return { obstacle: 'is not safe to click' };
  resume();
  return aim(matches, 'click');
}

function findAll(): Found[] {
  return everything()
    .flatMap((element): Found[] => {
      const isDeclared = element.matches(DECLARED);
      if (!(isDeclared || takesClicks(element)) || element.matches(IS_OPEN)) return [];
      if (!isSafe(element)) return [];
      return [{ element, isDeclared, panel: panelOf(element, isDeclared) }];
    })
    .sort((a, b) => Number(b.isDeclared) - Number(a.isDeclared))
    .slice(0, MAX_OPENERS);
}

/** The opener, its panel, and all that those lie in. */
function settingOf({ element, panel }: Found): { own: Element[]; outer: Element[] } {
  const both = panel ? [element, panel] : [element];
  return { own: both.flatMap(withParts), outer: [...new Set(both.flatMap(around))] };
}

/** What does not show, and belongs to no opener that names it. */
function strays(found: Found[]): Element[] {
  const owned = new Set(found.flatMap(({ panel }) => (panel ? withParts(panel) : [])));
  const isAside = (element: Element): boolean => {
    const { right, left } = element.getBoundingClientRect();
    return right <= 0 || left >= document.documentElement.clientWidth;
  };
  return everything().filter((element) => {
    if (owned.has(element) || NEVER_DRAWN.test(element.localName)) return false;
    return !element.closest('svg') && (!isDrawn(element) || isAside(element));
  });
}

function inlineStyles(): string[] {
  const sheets = ownRoots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  return sheets
    .filter(({ href }) => !href)
    .map((sheet) => [...sheet.cssRules].map(({ cssText }) => cssText).join(''));
}

function withColours(element: Element): string {
  const { color, backgroundColor, backgroundImage } = getComputedStyle(element);
  const image = backgroundImage.replaceAll(location.origin, '');
  return tagOf(element) + color + backgroundColor + image;
}

/** A link that leads nowhere, with nothing to say that it does anything else. */
const isPlaceholder = (element: Element): boolean =>
  element.matches('a[href="#"]') &&
  !listens(element) &&
  element.getAttributeNames().every((name) => /^(href|class|style)$/.test(name));

function shapeOf({ element, panel }: Found): string[] | undefined {
  // Nothing tells whether two such controls open the same thing.
  if (!panel) return isPlaceholder(element) ? [] : undefined;
  const coloured = [...withParts(panel), ...around(panel)].map(withColours);
  return [...new Set([...withParts(element).map(tagOf), ...coloured])].sort();
}

function toOpener(found: Found): Opener {
  const { element, isDeclared, panel } = found;
  const { own, outer } = settingOf(found);
  return {
    label: labelOf(element),
    place: [element, ...around(element)].map(({ localName }) => localName).join(' '),
    isDeclared,
    hasPanel: panel !== undefined,
    markup: [...own.map(describe), ...outer.map(tagOf)],
    shape: shapeOf(found),
  };
}

export function openers(): Openers {
  const found = findAll();
  if (found.length === 0) return { openers: [], strays: [], styles: [], scripts: [] };
  const hidden = strays(found);
  const scripts = [...document.scripts].filter(({ src, type }) => !src && !type.includes('json'));
  return {
    openers: found.map(toOpener),
    strays: [...hidden.map(describe), ...[...new Set(hidden.flatMap(around))].map(tagOf)],
    styles: inlineStyles(),
    scripts: scripts.map(({ text }) => text.replaceAll(location.host, '')),
  };
}

export function reachOf(selectors: string[], recoloured: string[]): Reach {
  const found = findAll();
  const matches = selectors.map((selector) => matchesOnceOpen(selector, ownRoots()));
  const reaching = (elements: Element[]): string[] =>
    selectors.filter((_, index) => elements.some((element) => matches[index]?.has(element)));
  const colours = new Set(recoloured);
  function reachingOpener(one: Found): string[] {
    const { own, outer } = settingOf(one);
    const opened = new Set(reaching([...(one.panel ? withParts(one.panel) : []), ...outer]));
    // The opener's own colours show at rest, but for those that it has while it is open.
    const needsClick = (name: string): boolean =>
      !colours.has(name) || opened.has(name) || (one.isDeclared && WHILE_OPEN.test(name));
    return reaching([...own, ...outer]).filter(needsClick);
  }
  const hidden = selectors.length > 0 ? strays(found) : [];
  return {
    byOpener: found.map(reachingOpener),
    ofStrays: reaching([...new Set([...hidden, ...hidden.flatMap(around)])]),
    unmatched: selectors.filter((_, index) => matches[index]?.size === 0),
  };
}

export function openerIndexes(): number[] {
  return findAll().map(({ element }) => (isDrawn(element) ? (indexOf(element) ?? -1) : -1));
}

export function opening(selectors: string[]): Opening {
  const opened = everything().filter((element) => openedAt(element) === lastTurn());
  const setting = [...new Set([...opened, ...opened.flatMap(around)])];
  const isStyled = selectors.some((selector) => {
    const matches = matchesOnceOpen(selector, ownRoots());
    return setting.some((element) => matches.has(element));
  });
  const words = setting.flatMap((element) => [element.getAttribute('class'), ownTextOf(element)]);
  return {
    count: opened.length,
    isStyled,
    words: [...new Set(words)].flatMap((word) => word || []),
  };
}
