// Three ways to name an element: for a program, across edits, and for a person.

import type { ElementFact } from './facts.ts';
import { type Box, memoise, subtree } from './scene.ts';

const PLAIN_NAME = /^[a-z_][\w-]*$/i;
/** Made by a bundler or a counter, and so different after any edit. */
const GENERATED =
  /^(css|sc|jsx|svelte|astro|emotion|ember|radix|headlessui|mui|ng)-|\d{3,}|^_|[_-](?=[a-z]*\d[a-z])[a-z\d]{5,}$/i;
const STATE =
  /^(is-|has-)|^(active|open|show|shown|selected|current|toggled|collapsed|focus|even|odd)$/;
/** Says how an element looks, not what it is. */
const UTILITY =
  /^(flex|grid|block|inline|hidden|relative|absolute|fixed|sticky|row|col|container|clearfix|small|shadow|border|rounded|truncate|fa[srb]?)$|^([mp][trblxyse]?|[whdz]|col|min|max|gap|space|text|font|bg|border|rounded|shadow|flex|grid|inline|items|justify|align|overflow|float|pull|leading|tracking|order|position|whitespace)-/;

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
  body: 'page',
  html: 'page',
};

const isStable = (name: string): boolean => PLAIN_NAME.test(name) && !GENERATED.test(name);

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
  return `“${
    characters.length > length
      ? `${characters
          .slice(0, length - 1)
          .join('')
          .trimEnd()}…`
      : text
  }”`;
}

/** Such as `the “Buy” button`. */
export function nameOf(box: Box): string {
  const { tag, attributes, classes } = box.element;
  const role = roleClass(box.element)?.replace(/[-_]+/g, ' ');
  const byTag = /^h[1-6]$/.test(tag) ? 'heading' : NOUNS[tag];
  const looksLikeButton = classes.includes('btn') || attributes.role === 'button';
  const plain = box.element.text ? 'text' : (role ?? 'block');
  const noun = looksLikeButton ? 'button' : (byTag ?? plain);
  if (noun === 'page') return 'the page';

  const inner = subtree(box).find((part) => part.shown && /[\p{L}\p{N}]/u.test(part.element.text));
  const fileName = attributes.src?.startsWith('data:') ? '' : attributes.src?.split('/').at(-1);
  const words =
    inner?.element.text ||
    attributes.alt ||
    attributes['aria-label'] ||
    attributes.value ||
    attributes.placeholder ||
    fileName;
  return words ? `the ${quote(words)} ${noun}` : `the ${noun}`;
}

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
