// Selectors for one element, from those that outlast most edits to a position.

import { isStable, STATE, UTILITY } from '../../stable-names.ts';
import type { Candidate } from '../../tour-facts.ts';
import { ownRoots } from '../tree.ts';
import { realCss } from '../watch.ts';
import { nameOf, roleOf, squeeze } from './roles.ts';

export const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const TELLING_ATTRIBUTES = [
  'name',
  'aria-label',
  'href',
  'for',
  'alt',
  'placeholder',
  'title',
  'role',
];
const MAX_WORDS_LENGTH = 60;
/** To match a name, Playwright works out that of every element with the role, which is slow. */
const MAX_OF_A_ROLE = 150;
const MAX_ROW_TEXTS = 8;
const CARD = /(^|[-_])(card|tile|panel)$/;
const ROWS = 'tr, li, article, [role=row], [role=listitem]';

/** Playwright looks into shadow roots, but not into frames. */
export const findAll = (css: string): Element[] =>
  ownRoots().flatMap((root) => [...root.querySelectorAll(css)]);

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
  const tag = realCss.escape(element.localName);
  const classes = [...element.classList].filter(
    (name) => isStable(name) && !STATE.test(name) && !UTILITY.test(name),
  );
  const isTelling =
    /^(html|body|main|nav|header|footer|aside|h1|dialog|form|table|thead|tbody)$|-/.test(tag);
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
  return `${byPosition(owner)} > ${realCss.escape(element.localName)}${place}`;
}

const cardClassOf = (element: Element): string | undefined =>
  [...element.classList].find((name) => CARD.test(name) && isStable(name));

/** The row or card around it, by words that no other has. */
function rowOf(element: Element, wordsOf: (row: Element) => string): string | undefined {
  let row = element.parentElement;
  while (row && !row.matches(ROWS) && !cardClassOf(row)) row = row.parentElement;
  if (!row) return undefined;
  const card = cardClassOf(row);
  const kind = card ? `.${card}` : realCss.escape(row.localName);
  const others = findAll(kind).filter((other) => other !== row);
  const isOwn = (words: string): boolean =>
    isQuotable(words) && !others.some((other) => wordsOf(other).includes(words.toLowerCase()));
  const parts = [...row.querySelectorAll('*')].filter((part) => part.childElementCount === 0);
  const texts = parts.map((part) => squeeze(part.textContent));
  const words = texts
    .filter((text) => /\p{L}/u.test(text))
    .slice(0, MAX_ROW_TEXTS)
    .find(isOwn);
  return words && `${kind}:has-text(${quoted(words)})`;
}

function remembering(read: (element: Element) => string): (element: Element) => string {
  const known = new Map<Element, string>();
  return (element) => known.get(element) ?? known.set(element, read(element)).get(element) ?? '';
}

function byWords(element: Element): string[] {
  const words = element.childElementCount === 0 ? squeeze(element.textContent) : '';
  return isQuotable(words)
    ? [`${realCss.escape(element.localName)}:text-is(${quoted(words)})`]
    : [];
}

const unproved = (selector: string): Candidate => ({ selector, isProved: false, isFragile: false });

/** For one state of the page: it remembers what it has read. */
export function createNamer(): (element: Element) => Candidate[] {
  const byRole = Map.groupBy(findAll('*'), roleOf);
  const knownName = remembering(nameOf);
  const wordsOf = remembering((row) => squeeze(row.textContent).toLowerCase());
  // Playwright's combinators cross into shadow roots, and the page's own do not.
  const isProved = ownRoots().length === 1;
  const css = (selector: string): Candidate => ({ selector, isProved, isFragile: false });

  function byName(element: Element): { selectors: string[]; namesakes: Element[] } {
    const role = roleOf(element);
    const name = knownName(element);
    if (!role || !isQuotable(name) || !element.checkVisibility())
      return { selectors: [], namesakes: [] };
    const isNamesake = (other: Element): boolean =>
      other !== element && knownName(other) === name && other.checkVisibility();
    return {
      // The second is for a name to which an icon font adds a character.
      selectors: ['=', '*='].map((is) => `role=${role}[name${is}${quoted(name)}]`),
      namesakes: (byRole.get(role) ?? []).filter(isNamesake),
    };
  }

  return (element) => {
    const identity = byIdentity(element).find(isAlone);
    if (identity) return [{ ...css(identity), isProved: true }];

    const { selectors: named, namesakes } = byName(element);
    const handles = [...handlesOf(element), realCss.escape(element.localName)];
    const anchors = anchorsOf(element);
    const scope = anchors.find(({ anchor }) => !namesakes.some((other) => anchor.contains(other)));
    const isCrowded = (byRole.get(roleOf(element))?.length ?? 0) > MAX_OF_A_ROLE;
    const inScope = scope && !isCrowded ? named.map((own) => `${scope.css} >> ${own}`) : [];
    const row = rowOf(element, wordsOf);
    const inRow = row ? [...named, ...handles].map((own) => `${row} >> ${own}`) : [];
    const anchored = anchors.flatMap((anchor) => handles.map((own) => `${anchor.css} ${own}`));
    const firstAlone = (list: string[]): Candidate[] => [list.find(isAlone) ?? []].flat().map(css);

    return [
      ...(namesakes.length === 0 && !isCrowded ? named : []).map(unproved),
      ...firstAlone(handlesOf(element)),
      ...[...inScope, ...inRow].map(unproved),
      ...firstAlone(anchored),
      ...byWords(element).map(unproved),
      { ...css(byPosition(element)), isFragile: true },
    ];
  };
}
