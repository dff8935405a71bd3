// Changes a page for a photograph or an experiment, and puts it back.

import type { Restyle, Shown, ShowRequest } from '../facts.ts';
import { contains } from '../rect.ts';
import { isWithin, setQuiet } from './frames.ts';
import { bringIntoView, scrollBack, viewportScroll } from './scrolling.ts';
import { stopAnimations } from './settle.ts';
import { inkFor } from './svg-text.ts';
import { currentTree, unobserved } from './tree.ts';

const restorers: (() => void)[] = [];
/** The fixed and sticky elements of the last measurement. */
let floating: Element[] = [];
/** The element for which those are out of the way now. */
let bareFor: Element | undefined;
let bareRestorers: (() => void)[] = [];

export function setFloating(elements: Element[]): void {
  floating = elements;
}

/** Returns its undoing. */
export function setStyle(element: Element, declarations: Record<string, string>): () => void {
  const { style } = element as HTMLElement;
  const before = element.hasAttribute('style') ? style.cssText : undefined;
  unobserved(() => {
    for (const [name, value] of Object.entries(declarations)) {
      style.setProperty(name, value, 'important');
    }
  });
  return () =>
    unobserved(() => {
      style.cssText = before ?? '';
      // Reading the attribute first makes Chromium write it, so that removing it holds.
      if (before === undefined && element.hasAttribute('style')) element.removeAttribute('style');
    });
}

/** Takes fixed and sticky elements off the target. Without one, brings them back. */
function clearTheWay(target: Element | undefined): void {
  if (target === bareFor) return;
  bareFor = target;
  for (const restore of bareRestorers.toReversed()) restore();
  bareRestorers = [];
  if (!target) return;

  const { port } = viewportScroll(document);
  for (const element of floating) {
    if (getComputedStyle(element).position === 'sticky') {
      bareRestorers.push(setStyle(element, { position: 'relative', inset: 'auto' }));
    } else if (!isWithin(target, element) && !contains(element.getBoundingClientRect(), port)) {
      // One that fills the viewport is the page's background or its frame, and stays.
      bareRestorers.push(setStyle(element, { opacity: '0' }));
    }
  }
}

export function show(request: ShowRequest): Shown {
  const element = currentTree().nodes[request.element] ?? document.documentElement;
  setQuiet(true);
  scrollBack();
  clearTheWay(request.bare ? element : undefined);
  stopAnimations();
  return bringIntoView(element, request);
}

export function restyle(changes: Restyle[]): void {
  clearTheWay(undefined);
  for (const { element, declarations } of changes) {
    const node = currentTree().nodes[element];
    if (node) restorers.push(setStyle(node, inkFor(node, declarations)));
  }
  stopAnimations();
}

export const isRestyled = (): boolean => restorers.length > 0;

export function rest(): void {
  scrollBack();
  clearTheWay(undefined);
  for (const restore of restorers.splice(0).reverse()) restore();
  stopAnimations();
  setQuiet(false);
}
