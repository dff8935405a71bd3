// What an element is to a visitor. Near enough to choose by: Node proves each selector that comes of it.

import { parentOf } from '../frames.ts';

const BY_TAG: Record<string, string> = {
  main: 'main',
  nav: 'navigation',
  aside: 'complementary',
  search: 'search',
  form: 'form',
  dialog: 'dialog',
  table: 'table',
  button: 'button',
  textarea: 'textbox',
  select: 'combobox',
};
const BY_INPUT_TYPE: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
};
const SECTIONS = 'article, aside, main, nav, section';

export const STRUCTURE =
  /^(banner|contentinfo|main|navigation|complementary|search|form|region|table|grid|heading|dialog|alertdialog|alert|menu|listbox|tooltip|tablist)$/;
export const CONTROL =
  /^(link|button|textbox|searchbox|combobox|checkbox|radio|switch|slider|spinbutton|tab|option|treeitem|menuitem\w*)$/;
const NAMED_BY_CONTENT =
  /^(link|button|heading|tab|option|treeitem|menuitem\w*|tooltip|switch|checkbox|radio)$/;

export const squeeze = (text?: string | null): string => (text ?? '').replace(/\s+/g, ' ').trim();

export function roleOf(element: Element): string | undefined {
  const [stated] = squeeze(element.getAttribute('role')).split(' ');
  if (stated) return stated;
  const tag = element.localName;
  if (/^h[1-6]$/.test(tag)) return 'heading';
  if (tag === 'a') return element.hasAttribute('href') ? 'link' : undefined;
  if (tag === 'input') {
    const { type } = element as HTMLInputElement;
    return type === 'hidden' ? undefined : (BY_INPUT_TYPE[type] ?? 'textbox');
  }
  if (tag === 'section') return labelOf(element) ? 'region' : undefined;
  if (tag !== 'header' && tag !== 'footer') return BY_TAG[tag];
  if (parentOf(element)?.closest(SECTIONS)) return undefined;
  return tag === 'header' ? 'banner' : 'contentinfo';
}

/** The words in it as they are written, whatever their styled case, without those of a field. */
function wordsIn(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent ?? '';
  if (!(node instanceof Element)) return '';
  if (node.matches('script, style, select, textarea, [aria-hidden=true]')) return '';
  const { display } = getComputedStyle(node);
  if (display === 'none') return '';
  const words = node.getAttribute('aria-label') ?? node.getAttribute('alt') ?? contentOf(node);
  return display === 'inline' ? words : ` ${words} `;
}

export function contentOf(element: Element): string {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  const nodes = slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
  return nodes.map(wordsIn).join('');
}

function labelOf(element: Element): string {
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  return (
    squeeze(element.ariaLabelledByElements?.map(contentOf).join(' ')) ||
    squeeze(element.getAttribute('aria-label')) ||
    squeeze(labels.map(contentOf).join(' '))
  );
}

export function nameOf(element: Element): string {
  const role = roleOf(element) ?? '';
  const isButtonField = element.localName === 'input' && role === 'button';
  const attributes = [...(isButtonField ? ['value'] : []), 'alt', 'title', 'placeholder'];
  return (
    labelOf(element) ||
    (NAMED_BY_CONTENT.test(role) && squeeze(contentOf(element))) ||
    squeeze(attributes.map((name) => element.getAttribute(name)).find(Boolean))
  );
}
