// Selectors for one element, from those that outlast most edits to a position.

import { isStable, STATE, UTILITY } from '../../stable-names.ts';
import type { Candidate } from '../../tour-facts.ts';
import { allRoots } from '../tree.ts';
import { nameOf, roleOf, squeeze } from './roles.ts';

export const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const TELLING_ATTRIBUTES = ['name', 'aria-label', 'href', 'for', 'alt', 'placeholder', 'title', 'role'];
const MAX_WORDS_LENGTH = 60;
const ROWS = 'tr, li, article, [role=row], [role=listitem]';

/** Playwright looks into shadow roots, but not into frames. */
const roots = (): (Document | ShadowRoot)[] =>
  allRoots().filter((root) => (root.ownerDocument ?? root) === document);

export const findAll = (css: string): Element[] =>
  roots().flatMap((root) => [...root.querySelectorAll(css)]);

const isAlone = (css: string): boolean => findAll(css).length === 1;
const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
const isQuotable = (text: string | null): text is string =>
  !!text && text.length <= MAX_WORDS_LENGTH && !/\p{C}/u.test(text);
const ownerOf = (element: Element): Element | undefined =>
  element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

function byAttributes(element: Element, names: string[], tag: string = ''): string[] {
  return names.flatMap((name) => {
    const value = element.getAttribute(name);
    const isMadeUp = /^(for|name)$/.test(name) && /^[:_«]|\d{3,}/.test(value ?? '');
    const isBlank = value === '#' || value?.startsWith('javascript:');
    return isQuotable(value) && !isMadeUp && !isBlank ? `${tag}[${name}=${quoted(value)}]` : [];
  });
}

function byIdentity(element: Element): string[] {
  const id = element.getAttribute('id') ?? '';
  return [...byAttributes(element, TEST_IDS), ...(isStable(id) ? [`#${id}`] : [])];
}

function byKind(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const classes = [...element.classList].filter(
    (name) => isStable(name) && !STATE.test(name) && !UTILITY.test(name),
  );
  const isTelling = /^(html|body|main|nav|header|footer|aside|h1|dialog|form|table|thead|tbody)$|-/.test(tag);
  return [
    ...byAttributes(element, TELLING_ATTRIBUTES, tag),
    ...classes.map((name) => `${tag}.${name}`),
    ...(isTelling ? [tag] : []),
  ];
}

const handlesOf = (element: Element): string[] => [...byIdentity(element), ...byKind(element)];

/** The ancestors that have a selector of their own, nearest first. */
function anchorsOf(element: Element): { anchor: Element; css: string }[] {
  const owner = ownerOf(element);
  if (!owner || owner === document.body) return [];
  const css = handlesOf(owner).find(isAlone);
  return [...(css ? [{ anchor: owner, css }] : []), ...anchorsOf(owner)];
}

function byPosition(element: Element): string {
  const own = handlesOf(element).find(isAlone);
  const owner = ownerOf(element);
  if (own || !owner) return own ?? ':root';
  const siblings = [...(element.parentNode?.children ?? [])];
  const alike = siblings.filter(({ localName }) => localName === element.localName);
  const place = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : '';
  return `${byPosition(owner)} > ${CSS.escape(element.localName)}${place}`;
}

/** A row of a table or a list, by words that no other row has. */
function rowOf(element: Element, wordsOf: (row: Element) => string): string | undefined {
  const row = element.parentElement?.closest(ROWS);
  if (!row) return undefined;
  const others = findAll(row.localName).filter((other) => other !== row);
  const isOwn = (words: string): boolean =>
    isQuotable(words) && !others.some((other) => wordsOf(other).includes(words.toLowerCase()));
  const parts = [...row.querySelectorAll('*')].filter((part) => part.childElementCount === 0);
  const texts = parts.map((part) => squeeze(part.textContent));
  const words = texts.filter((text) => /\p{L}/u.test(text)).find(isOwn);
  return words && `${row.localName}:has-text(${quoted(words)})`;
}

/** For one state of the page: it remembers what it has read. */
export function createNamer(): (element: Element) => Candidate[] {
  const byRole = Map.groupBy(findAll('*'), (element) => roleOf(element));
  const names = new Map<Element, string>();
  const texts = new Map<Element, string>();
  const remembered = (known: Map<Element, string>, read: (element: Element) => string) =>
    (element: Element): string =>
      known.get(element) ?? known.set(element, read(element)).get(element) ?? '';
  const knownName = remembered(names, nameOf);
  const wordsOf = remembered(texts, (row) => squeeze(row.textContent).toLowerCase());
  const hasShadows = roots().length > 1;

  return (element) => {
    const unproved = (selector: string): Candidate => ({ selector, isProved: false, isFragile: false });
    const css = (selector: string): Candidate => ({ ...unproved(selector), isProved: !hasShadows });
    const identity = byIdentity(element).find(isAlone);
    if (identity) return [{ ...css(identity), isProved: true }];

    const role = roleOf(element);
    const name = knownName(element);
    const isNamed = role && isQuotable(name) && element.checkVisibility();
    // The second is for a name to which an icon font adds a character.
    const byName = isNamed ? ['=', '*='].map((is) => `role=${role}[name${is}${quoted(name)}]`) : [];
    const namesakes = (isNamed ? (byRole.get(role) ?? []) : []).filter(
      (other) => other !== element && knownName(other) === name && other.checkVisibility(),
    );
    const handles = handlesOf(element);
    const anchors = anchorsOf(element);
    const scope = anchors.find(({ anchor }) => !namesakes.some((other) => anchor.contains(other)));
    const scoped = anchors.flatMap((anchor) => handles.map((handle) => `${anchor.css} ${handle}`));
    const row = rowOf(element, wordsOf);
    const words = element.childElementCount === 0 ? squeeze(element.textContent) : '';
    const byWords = isQuotable(words) ? [`${CSS.escape(element.localName)}:text-is(${quoted(words)})`] : [];

    return [
      ...(namesakes.length === 0 ? byName.map(unproved) : []),
      ...handles.filter(isAlone).slice(0, 1).map(css),
      ...(scope && namesakes.length > 0 ? byName : []).map((own) => unproved(`${scope?.css} >> ${own}`)),
      ...(row ? [...byName, ...handles.slice(0, 2), CSS.escape(element.localName)] : []).map((own) => unproved(`${row} >> ${own}`)),
      ...[scoped.find(isAlone) ?? []].flat().map(css),
      ...byWords.map(unproved),
      { ...css(byPosition(element)), isFragile: true },
    ];
  };
}
