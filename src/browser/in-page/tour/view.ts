// What a reader is told of one element.

import type { ElementView } from '../../tour-facts.ts';
import { shows } from '../inspect.ts';
import { contentOf, nameOf, roleOf, squeeze } from './roles.ts';

const BRIEF_LENGTH = 60;
const FULL_LENGTH = 200;
const STATES: Record<string, string> = {
  disabled: ':disabled, [aria-disabled=true]',
  checked: ':checked, [aria-checked=true]',
  selected: '[aria-selected=true]',
  expanded: '[aria-expanded=true], details[open] > summary',
  collapsed: '[aria-expanded=false], details:not([open]) > summary',
  invalid: ':user-invalid, [aria-invalid=true]',
  focused: ':focus',
};
const ALWAYS = ['display', 'color', 'font-size', 'font-weight', 'font-family'];
/** Told only where they differ from these values, which say nothing. */
const USUAL: Record<string, RegExp> = {
  position: /^static$/,
  inset: /^(auto|0px)$/,
  'z-index': /^auto$/,
  overflow: /^visible$/,
  visibility: /^visible$/,
  opacity: /^1$/,
  transform: /^none$/,
  'clip-path': /^none$/,
  margin: /^0px$/,
  padding: /^0px$/,
  gap: /^normal$/,
  border: /^0px/,
  'border-radius': /^0px$/,
  'min-width': /^(auto|0px)$/,
  'max-width': /^none$/,
  'max-height': /^none$/,
  'flex-direction': /^row$/,
  'flex-wrap': /^nowrap$/,
  'grid-template-columns': /^none$/,
  'background-color': /^rgba\(0, 0, 0, 0\)$/,
  'line-height': /^normal$/,
  'white-space': /^normal$/,
  'text-overflow': /^clip$/,
  'pointer-events': /^auto$/,
};

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

function stylesOf(element: Element, wanted: string[] | 'telling'): Record<string, string> {
  const style = getComputedStyle(element);
  const length = wanted === 'telling' ? BRIEF_LENGTH : FULL_LENGTH;
  const read = (name: string): string => shorten(style.getPropertyValue(name).trim(), length);
  const isTelling = (name: string): boolean => read(name) !== '' && !USUAL[name]?.test(read(name));
  const names =
    wanted === 'telling' ? [...ALWAYS, ...Object.keys(USUAL)].filter(isTelling) : wanted;
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

function valueIn(element: Element): string {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (!isField || /^(hidden|checkbox|radio|button|submit|reset)$/.test(element.type)) return '';
  const isSecret =
    element.type === 'password' || /password|cc-|one-time/.test(element.autocomplete);
  return isSecret && element.value ? '•••' : element.value;
}

/** A landmark's words are those of all that it holds, which an outline lists anyway. */
export function viewOf(
  element: Element,
  styles: string[] | 'telling',
  isNew: boolean,
): ElementView {
  const { x, y, width, height } = element.getBoundingClientRect();
  const role = roleOf(element);
  const isFull = styles === 'telling';
  const length = isFull ? FULL_LENGTH : BRIEF_LENGTH;
  const words = isFull || isNew || !role ? squeeze(contentOf(element)) : '';
  const text = isFull ? words || nameOf(element) : nameOf(element) || words;
  const value = valueIn(element);
  const states = [
    ...(shows(element) ? [] : ['hidden']),
    ...(isNew ? ['new'] : []),
    ...Object.entries(STATES).flatMap(([state, css]) => (element.matches(css) ? state : [])),
  ];
  return {
    tag: element.localName,
    role,
    text: shorten(text, length) || undefined,
    value: shorten(value, length) || undefined,
    states: states.length > 0 ? states : undefined,
    box: {
      x: Math.round(x + scrollX),
      y: Math.round(y + scrollY),
      width: Math.round(width),
      height: Math.round(height),
    },
    styles: styles.length > 0 ? stylesOf(element, styles) : undefined,
  };
}
