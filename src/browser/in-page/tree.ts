import { formatCount, LIMITS } from '../../report/limits.ts';
import type { ElementFact } from '../facts.ts';
import { documentIn, frameStates, renderedChildren } from './frames.ts';
import { partsOf } from './svg-text.ts';

const NEVER_RENDERED = new Set(['head', 'script', 'style', 'template', 'noscript', 'link', 'meta']);
/** Measured as one picture or one control. */
const OPAQUE = new Set(['svg', 'select', 'textarea', 'video', 'audio', 'canvas', 'object', 'math']);
const KEPT_ATTRIBUTE =
  /^(aria-.*|role|src|href|alt|title|type|name|for|open|inert|contenteditable|data-(bs-)?(toggle|ride)|data-testid|placeholder)$/;
const MAX_ATTRIBUTE_LENGTH = 300;
const NEXT_STEP = 'Show less of it at once, or list it under excludePages';
/** Others, such as a canvas's `width`, have an effect even when they are set to what they were. */
const INERT_WHEN_SAME = /^(class|style|aria-.*)$/;
const VALUE_SHOWN = /^(text|search|email|url|tel|submit|button|reset)$/;

export interface Tree {
  nodes: Element[];
  facts: ElementFact[];
  /** The text nodes directly inside each element. */
  texts: Text[][];
  indexOf: Map<Element, number>;
}

export type Root = Document | ShadowRoot;

let mutations = 0;
let scriptsAdded = 0;
let roots: Root[] = [];
let rootsSeenAt = -1;
let tree: Tree | undefined;
let treeSeenAt = -1;
let toldTree: Tree | undefined;

/** Handlers of resize often set a class that is set already, or take one off and put it back. */
function changesNothing(records: MutationRecord[]): boolean {
  const seen = new Map<Node, Set<string>>();
  return records.every(({ target, attributeName: name, oldValue }) => {
    if (!name || !INERT_WHEN_SAME.test(name)) return false;
    const names = seen.get(target) ?? new Set();
    const isFirst = !names.has(name);
    seen.set(target, names.add(name));
    return !isFirst || (oldValue ?? '') === ((target as Element).getAttribute(name) ?? '');
  });
}

function count(records: MutationRecord[]): void {
  if (changesNothing(records)) return;
  mutations += records.length;
  for (const record of records) {
    for (const node of record.addedNodes) {
      if (node.nodeName === 'SCRIPT' || node.nodeName === 'LINK') scriptsAdded++;
    }
  }
}
const observer = new MutationObserver(count);

/** Grows with every change to the DOM. */
export function domVersion(): number {
  count(observer.takeRecords());
  const states = frameStates();
  return states.reduce((sum, { watch }) => sum + watch.shadowRoots, mutations + states.length);
}

export const loadsStarted = (): number =>
  frameStates().reduce((sum, { watch }) => sum + watch.requests, scriptsAdded);

/** Runs a change of Lookgate's own, which does not count as the page changing. */
export function unobserved(change: () => void): void {
  count(observer.takeRecords());
  change();
  observer.takeRecords();
}

function rootsBelow(root: Root): Root[] {
  const found = [root];
  for (const element of root.querySelectorAll('*')) {
    const inner = element.shadowRoot ?? documentIn(element);
    if (inner) found.push(...rootsBelow(inner));
  }
  return found;
}

/** The document, its open shadow roots and its same-origin frames. */
export function allRoots(): Root[] {
  const frameMoved = roots.some((root) => 'defaultView' in root && !root.defaultView);
  if (frameMoved) mutations++;
  if (rootsSeenAt === domVersion()) return roots;
  roots = rootsBelow(document);
  rootsSeenAt = domVersion();
  for (const root of roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributeOldValue: true,
      characterData: true,
    });
  }
  return roots;
}

/** The document and its open shadow roots, without frames. */
export const ownRoots = (): Root[] =>
  allRoots().filter((root) => (root.ownerDocument ?? root) === document);

export const isDrawn = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

export function ownTextOf(element: Element): string {
  const texts = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  return texts
    .map(({ textContent }) => textContent)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}

function attributesOf(element: Element): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of element.getAttributeNames()) {
    if (!KEPT_ATTRIBUTE.test(name)) continue;
    attributes[name] = (element.getAttribute(name) ?? '').slice(0, MAX_ATTRIBUTE_LENGTH);
  }
  if (element.hasAttribute('style')) {
    attributes.style = (element as HTMLElement).style.cssText.slice(0, MAX_ATTRIBUTE_LENGTH);
  }
  const input = element as HTMLInputElement;
  if (element.localName === 'input' && VALUE_SHOWN.test(input.type)) attributes.value = input.value;
  if (element.localName === 'select') {
    attributes.value = (element as HTMLSelectElement).selectedOptions[0]?.label ?? '';
  }
  return attributes;
}

function disabledElements(): Set<Element> {
  const disabled = new Set<Element>();
  for (const root of allRoots()) {
    for (const control of root.querySelectorAll(':disabled, [aria-disabled="true"]')) {
      const labels = (control as HTMLInputElement).labels ?? [];
      for (const element of [control, ...labels, ...(control.ariaLabelledByElements ?? [])]) {
        disabled.add(element);
      }
    }
  }
  return disabled;
}

function buildTree(selectors: string[]): Tree {
  const built: Tree = { nodes: [], facts: [], texts: [], indexOf: new Map() };
  const disabled = disabledElements();

  function visit(element: Element, parent: number): void {
    if (NEVER_RENDERED.has(element.localName)) return;
    if (built.nodes.length >= LIMITS.elements) {
      throw new RangeError(
        `the page has more than ${formatCount(LIMITS.elements)} elements. ${NEXT_STEP}`,
      );
    }
    const index = built.nodes.length;
    const children = OPAQUE.has(element.localName)
      ? partsOf(element)
      : [...renderedChildren(element)];
    const texts = children.filter((node): node is Text => node.nodeType === Node.TEXT_NODE);
    const attributes = attributesOf(element);
    const words = attributes.value ?? texts.map((node) => node.data).join(' ');
    const fact: ElementFact = {
      parent,
      owner: (element.parentElement && built.indexOf.get(element.parentElement)) ?? parent,
      tag: element.localName,
      id: element.getAttribute('id') ?? '',
      classes: [...element.classList],
      text: words.replace(/\s+/g, ' ').trim(),
      attributes,
    };
    if (parent >= 0 && !element.parentElement) {
      fact.boundary = element.localName === 'html' ? 'frame' : 'shadow';
    }
    if (disabled.has(element)) fact.disabled = true;
    const marks = selectors.filter((selector) => element.matches(selector));
    if (marks.length > 0) fact.marks = marks;

    built.nodes.push(element);
    built.facts.push(fact);
    built.texts.push(texts.filter((node) => node.data.trim() !== ''));
    built.indexOf.set(element, index);
    for (const child of children) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, index);
    }
  }

  if (document.documentElement.scrollHeight > LIMITS.pageHeightPx) {
    throw new RangeError(
      `the page is taller than ${formatCount(LIMITS.pageHeightPx)} px. ${NEXT_STEP}`,
    );
  }
  visit(document.documentElement, -1);
  return built;
}

/** Builds the tree again if the DOM has changed. */
export function refreshTree(selectors: string[]): void {
  allRoots();
  if (tree && treeSeenAt === domVersion()) return;
  tree = buildTree(selectors);
  treeSeenAt = domVersion();
}

/** An action changes values and styles with no trace in the DOM. */
export function forgetTree(): void {
  treeSeenAt = -1;
}

/** Whether the tree is another than when this was last asked. */
export function takeTreeChange(): boolean {
  const hasChanged = toldTree !== tree;
  toldTree = tree;
  return hasChanged;
}

/** The element's index, or that of the picture or control that it is a part of. */
export function indexOf(element: Element): number | undefined {
  const own = currentTree().indexOf.get(element);
  if (own !== undefined || NEVER_RENDERED.has(element.localName)) return own;
  const whole = element.parentElement?.closest([...OPAQUE].join());
  return whole ? indexOf(whole) : undefined;
}

/** The tree of the last measurement, to which Node's element indexes refer. */
export function currentTree(): Tree {
  if (!tree) throw new Error('the page went to another address while it was being checked');
  return tree;
}
