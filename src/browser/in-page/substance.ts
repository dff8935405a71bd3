// All that decides how a page looks, as text that is equal when two builds of it are.

import type { Substance } from '../facts.ts';
import { applyingStyles } from './applying.ts';
import { documentIn, frameStates } from './frames.ts';
import { allRoots, domVersion, type Root } from './tree.ts';

const NEVER_DRAWN =
  'script, style, link, template, noscript, title, input[type=hidden], meta:not([name=viewport], [name=color-scheme])';
/** These differ with every build or request, and no style asks for them. */
const BOOKKEEPING = /^(nonce|uid|data-dpl-id|(component|renderer|before-hydration)-url)$/;

/** What a script can change with no trace in the markup. */
const STATES = [':focus', ':checked', ':indeterminate', ':modal', ':popover-open', ':invalid'];
const ANY_STATE = STATES.join();
const CODE_TYPE = /^$|module|script/i;

let described = { state: '', styles: '' };

function drawingOn(canvas: HTMLCanvasElement): string {
  try {
    return canvas.toDataURL();
  } catch {
    // It holds another origin's picture, so it is equal to no other.
    return crypto.getRandomValues(new Uint32Array(2)).join();
  }
}

/** So that what lies between two tags is always text. */
const escaped = (text: string): string => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function describe(node: Node, parts: string[]): void {
  if (node.nodeType === Node.TEXT_NODE) parts.push(escaped((node as Text).data));
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  const element = node as HTMLInputElement;
  if (element.matches(NEVER_DRAWN)) {
    // It still counts for `:first-child` and `+`. A stream's scripts come in any number.
    const isSibling = element.parentElement?.localName !== 'head';
    const previous = element.previousElementSibling?.localName;
    const isRepeat = element.localName === 'script' && previous === 'script';
    if (isSibling && !isRepeat) parts.push('<>');
    return;
  }
  parts.push(`<${element.localName}`);
  for (const { name, value } of element.attributes) {
    if (!BOOKKEEPING.test(name)) parts.push(` ${name}="${escaped(value)}"`);
  }
  if (element.matches('input, select, textarea'))
    parts.push(`${escaped(element.value)} ${element.checked}`);
  if (element.localName === 'canvas') parts.push(drawingOn(node as HTMLCanvasElement));
  if (element.matches(ANY_STATE)) parts.push(...STATES.filter((state) => element.matches(state)));
  const { scrollLeft, scrollTop } = element;
  if (scrollLeft || scrollTop) parts.push(` ${scrollLeft},${scrollTop}`);
  parts.push('>');
  for (const child of element.childNodes) {
    // White space around tags in the head comes and goes with them.
    if (element.localName !== 'head' || child.nodeType !== Node.TEXT_NODE) describe(child, parts);
  }
  parts.push('</>');
}

/** Animations, fonts and highlights that scripts made. Those of style sheets are among the rules. */
function describeScripted(root: Root, parts: string[]): void {
  for (const animation of root.getAnimations()) {
    if (animation.constructor.name !== 'Animation') continue;
    const effect = animation.effect as KeyframeEffect | null;
    parts.push(JSON.stringify([effect?.getKeyframes(), effect?.getTiming()]));
  }
  if ('fonts' in root) {
    const loaded = [...root.fonts].filter(({ status }) => status === 'loaded');
    parts.push(...new Set(loaded.map(({ family }) => family)));
    root.defaultView?.CSS.highlights.forEach((ranges, name) => {
      parts.push(name);
      ranges.forEach((range) => void parts.push(`${range.startOffset} ${range}`));
    });
  }
}

function hasSealedPart(root: Root): boolean {
  const watches = frameStates().map(({ watch }) => watch);
  return [...root.querySelectorAll('*')].some((element) => {
    if (watches.some(({ sealed }) => sealed.has(element))) return true;
    if (!element.matches('iframe, frame, object, embed') || documentIn(element)) return false;
    const address = (element as HTMLObjectElement).data ?? (element as HTMLEmbedElement).src;
    return element.hasAttribute('srcdoc') || address.startsWith(`${location.origin}/`);
  });
}

export const isSealed = (): boolean => allRoots().some(hasSealedPart);

/** A script can insert a rule without touching the DOM. */
function scriptedRulesOf(root: Root): string[] {
  return [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
    try {
      const rules = [...sheet.cssRules];
      const texts = sheet.href ? [] : rules.map(({ cssText }) => cssText);
      return [`${sheet.disabled} ${rules.length}`, ...texts];
    } catch {
      // Another origin's sheet is closed to scripts.
      return [];
    }
  });
}

export function substance(sheets: string[]): Substance {
  const roots = allRoots();
  const parts: string[] = [document.compatMode];
  for (const root of roots) {
    for (const child of root.childNodes) describe(child, parts);
    describeScripted(root, parts);
    parts.push('</root>');
  }
  const markup = parts.join('');
  const state = [domVersion(), markup, ...roots.flatMap(scriptedRulesOf)].join();
  if (state !== described.state) described = { state, styles: applyingStyles(markup, sheets) };
  return {
    markup,
    styles: described.styles,
    inlineScripts: roots
      .flatMap((root) => [...root.querySelectorAll('script:not([src])')])
      .filter((script) => CODE_TYPE.test(script.getAttribute('type') ?? ''))
      .map((script) => script.textContent ?? ''),
    isSealed: isSealed(),
  };
}
