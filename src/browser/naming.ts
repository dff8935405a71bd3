// Three ways to name an element: for a program, across edits, and for a person.

import { hasWords, isPage } from './content.ts';
import type { ElementFact } from './facts.ts';
import { type Box, closest, memoise, subtree } from './scene.ts';
import { isStable, STATE, UTILITY } from './stable-names.ts';

const NOUNS: Record<string, string> = {
  a: 'link',
  button: 'button',
  img: 'image',
  svg: 'icon',
  input: 'field',
  textarea: 'field',
  select: 'menu',
  label: 'label',
  table: 'table',
  tr: 'row',
  td: 'cell',
  th: 'cell',
  li: 'item',
  ul: 'list',
  ol: 'list',
  p: 'paragraph',
  pre: 'code block',
  nav: 'navigation',
  header: 'header',
  footer: 'footer',
  form: 'form',
  iframe: 'frame',
  video: 'video',
  canvas: 'canvas',
  section: 'section',
  article: 'article',
  aside: 'sidebar',
  main: 'main content',
  dialog: 'dialog',
  figure: 'figure',
  blockquote: 'quotation',
};
/** Classes that end in a word which a person would use too, such as `product-card`. */
const NOUN_CLASS =
  /(?:^|[-_])(card|badge|banner|alert|sidebar|navbar|toolbar|menu|panel|hero|header|footer|logo|icon|avatar|modal|tab|chart)$/;
/** Known by their words, however many elements those are in. */
const LABELLED = /^(button|link|heading|label|paragraph|text|cell|code block|quotation)$/;

function stableClasses(element: ElementFact): string[] {
  return element.classes
    .map((name) => name.replace(/^(\w+_\w+)__[\w-]{5}$|^_(\w+)_\w{5}_\d+$/, '$1$2'))
    .filter((name) => isStable(name) && !STATE.test(name));
}

/** The class that says what an element is, such as `card`. */
export const roleClass = (element: ElementFact): string | undefined =>
  stableClasses(element).find((name) => !UTILITY.test(name));

/** What kind of element this is, with no position and no words, so that other edits leave it be. */
export function kindOf(elements: ElementFact[], index: number): string {
  const element = elements[index];
  if (!element) return '';
  if (element.tag === 'body' || element.tag === 'html') return element.tag;
  const role = roleClass(element);
  if (role) return `${element.tag}.${role}`;
  if (isStable(element.id)) return `${element.tag}#${element.id}`;

  let anchor = elements[element.parent];
  let anchorIndex = element.parent;
  while (anchor && anchor.tag !== 'body' && !roleClass(anchor) && !isStable(anchor.id)) {
    anchorIndex = anchor.parent;
    anchor = elements[anchorIndex];
  }
  const own = [element.tag, ...stableClasses(element).sort()].join('.');
  return `${kindOf(elements, anchorIndex)} ${own}`.trim();
}

/** The stable key of an element, which a finding's id hashes. */
export function keyOf(elements: ElementFact[], index: number): string {
  const element = elements[index];
  return element && isStable(element.id) ? `#${element.id}` : kindOf(elements, index);
}

function segmentOf(element: ElementFact): string {
  if (isStable(element.id)) return `#${element.id}`;
  const classes = element.classes.filter((name) => isStable(name) && !STATE.test(name));
  const name = classes.find((candidate) => !UTILITY.test(candidate)) ?? classes[0];
  return name ? `${element.tag}.${name}` : element.tag;
}

const positions = memoise((elements: ElementFact[]) => {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
  const nth = elements.map((element) => {
    const { tag, id, classes } = element;
    const place = `${element.owner} ${element.boundary}`;
    for (const segment of [`#${id}`, ...classes.map((name) => `${tag}.${name}`)]) {
      count(segment);
      count(`${place} ${segment}`);
    }
    count(tag);
    return count(`${place} ${tag}`);
  });
  return { counts, nth };
});

/** A selector for this element alone. ` >> ` steps into a shadow root or a frame. */
export function selectorOf(elements: ElementFact[], index: number): string {
  const element = elements[index];
  if (!element) return '';
  const { counts, nth } = positions(elements);
  const segment = segmentOf(element);

  let top = element;
  while (!top.boundary && top.owner >= 0) top = elements[top.owner] as ElementFact;
  const scope = top.boundary ? `${selectorOf(elements, top.parent)} >> ` : '';
  if (counts.get(segment) === 1 || /^(html|body)$/.test(element.tag)) return scope + segment;

  const alone = counts.get(`${element.owner} ${element.boundary} ${segment}`) === 1;
  const step = alone ? segment : `${segment}:nth-of-type(${nth[index]})`;
  return element.boundary ? scope + step : `${selectorOf(elements, element.owner)} > ${step}`;
}

/** The position in the tree, which stays the same while one page is resized. */
export function addressOf(elements: ElementFact[], index: number): string {
  const element = elements[index];
  if (!element) return '';
  const step = `${element.boundary ?? ''}${element.tag}${positions(elements).nth[index]}`;
  return `${addressOf(elements, element.owner)}/${step}`;
}

export function quote(text: string, length: number = 32): string {
  const characters = [...text];
  if (characters.length <= length) return `“${text}”`;
  const start = characters.slice(0, length - 1).join('');
  const endsWord = characters[length - 1] === ' ';
  return `“${endsWord ? start : start.replace(/ \S{0,10}$/, '')}…”`;
}

function nounOf({ element }: Box): string {
  const { tag, attributes, classes, text } = element;
  const isSubmit = tag === 'input' && /^(submit|button|reset)$/.test(attributes.type ?? '');
  if (isSubmit || classes.includes('btn') || attributes.role === 'button') return 'button';
  if (/^h[1-6]$/.test(tag)) return 'heading';
  return NOUNS[tag] ?? NOUN_CLASS.exec(roleClass(element) ?? '')?.[1] ?? (text ? 'text' : 'box');
}

function labelOf({ attributes }: ElementFact): string | undefined {
  const { alt, value, placeholder, title, src } = attributes;
  const fileName = src?.startsWith('data:') ? '' : src?.split('?')[0]?.split('/').at(-1);
  return alt || attributes['aria-label'] || value || placeholder || title || fileName;
}

/** What to search the source for, such as `.plans`. */
function handleOf(element: ElementFact): string | undefined {
  if (isStable(element.id)) return `#${element.id}`;
  const role = roleClass(element);
  if (role) return `.${role}`;
  return element.tag.includes('-') ? `<${element.tag}>` : undefined;
}

/** By its own words, label, id or class, if it has any. */
function ownNameOf(box: Box): string | undefined {
  const noun = nounOf(box);
  const texts = subtree(box).filter((part) => part.shown && hasWords(part));
  const words = texts[0]?.element.text;
  const isKnownByWords = LABELLED.test(noun) || (texts.length === 1 && noun !== 'box');
  const label = (isKnownByWords && words) || labelOf(box.element);
  if (label) return `the ${quote(label)} ${noun}`;

  const handle = handleOf(box.element);
  // One of many cards is told from the others by its words alone.
  if (handle && !(words && handle === `.${noun}`)) return `the ${handle} ${noun}`;
  if (words)
    return `the ${noun} that ${texts.length > 1 ? 'starts with' : 'holds'} ${quote(words)}`;
  return box.element.text ? `the ${quote(box.element.text)} ${noun}` : undefined;
}

/** Such as `the “Buy” button`, `the .plans table` or `the icon in the “Basket” link`. */
export function nameOf(box: Box): string {
  if (isPage(box)) return 'the page';
  const own = ownNameOf(box);
  if (own) return own;
  const noun = nounOf(box);
  const size = `${Math.round(box.rect.width)} × ${Math.round(box.rect.height)} px`;
  const plain = noun === 'box' ? `the ${size} <${box.element.tag}>` : `the ${noun}`;
  const around = closest(box.parent, (outer) => isPage(outer) || ownNameOf(outer) !== undefined);
  return around && !isPage(around) ? `${plain} in ${ownNameOf(around)}` : plain;
}

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
