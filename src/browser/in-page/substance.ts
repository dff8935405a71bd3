// All that decides how a page looks, as text that is equal when two builds of it are.

import type { Substance } from '../facts.ts';
import { applyingStyles } from './applying.ts';
import { allRoots, domVersion } from './tree.ts';

const NEVER_DRAWN =
  'script, style, link, template, noscript, title, input[type=hidden], meta:not([name=viewport], [name=color-scheme])';
/** These differ with every build or request, and no style asks for them. */
const BOOKKEEPING = /^(nonce|uid|data-dpl-id|(component|renderer|before-hydration)-url)$/;

let described = { version: -1, markup: '', styles: '' };

function drawingOn(canvas: HTMLCanvasElement): string {
  try {
    return canvas.toDataURL();
  } catch {
    // It holds another origin's picture, so it is equal to no other.
    return crypto.getRandomValues(new Uint32Array(2)).join();
  }
}

function describe(node: Node, parts: string[]): void {
  if (node.nodeType === Node.TEXT_NODE) parts.push((node as Text).data);
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  const element = node as HTMLInputElement;
  if (element.matches(NEVER_DRAWN)) return;
  parts.push(`<${element.localName}`);
  for (const { name, value } of element.attributes) {
    if (!BOOKKEEPING.test(name)) parts.push(` ${name}="${value}"`);
  }
  if (element.matches('input, select, textarea')) parts.push(`${element.value} ${element.checked}`);
  if (element.localName === 'canvas') parts.push(drawingOn(node as HTMLCanvasElement));
  parts.push('>');
  for (const child of element.childNodes) {
    // White space around tags in the head comes and goes with them.
    if (element.localName !== 'head' || child.nodeType !== Node.TEXT_NODE) describe(child, parts);
  }
  parts.push('</>');
}

export function substance(): Substance {
  const parts: string[] = [document.compatMode];
  for (const root of allRoots()) {
    for (const child of root.childNodes) describe(child, parts);
  }
  const markup = parts.join('');
  const isAsBefore = described.version === domVersion() && described.markup === markup;
  if (!isAsBefore) described = { version: domVersion(), markup, styles: applyingStyles(markup) };
  return { markup, styles: described.styles };
}
