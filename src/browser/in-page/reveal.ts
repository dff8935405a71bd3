// Many pages fade content in as it scrolls into view, and out again as it leaves. A visitor only
// ever reads it faded in, so that is the state in which it is kept.

import { parentOf } from './frames.ts';

/** Elements looked at to tell how much of one is showing. */
const MAX_PARTS = 60;

interface State {
  classes: string[];
  style: string;
  showing: number;
}

const touched = new Set<HTMLElement>();
const best = new Map<HTMLElement, State>();
let kept: [HTMLElement, State][] = [];

function note(records: MutationRecord[]): void {
  for (const { target } of records) touched.add(target as HTMLElement);
}
const observer = new MutationObserver(note);

function showing(element: Element): number {
  const parts = [element, ...element.querySelectorAll('*')].slice(0, MAX_PARTS);
  const styles = parts.map((part) => getComputedStyle(part));
  return styles.reduce(
    (sum, style) => sum + (style.visibility === 'visible' ? Number(style.opacity) : 0),
    0,
  );
}

/** The nearest fixed or sticky element around one, or itself. */
export function pinnedAncestor(element: Element | null): Element | null {
  for (let current = element; current; current = parentOf(current)) {
    if (/fixed|sticky/.test(getComputedStyle(current).position)) return current;
  }
  return null;
}

export function watchReveals(): void {
  observer.observe(document, { subtree: true, attributeFilter: ['class', 'style'] });
}

/** Remembers the state of what is on screen now, where it shows more than it did before. */
export function noteReveals(): void {
  note(observer.takeRecords());
  for (const element of touched) {
    const { top, bottom } = element.getBoundingClientRect();
    const isPage = element === document.body || element === document.documentElement;
    // A back-to-top button or a header belongs to the place in the page, not to the content.
    if (isPage || bottom < 0 || top > innerHeight || pinnedAncestor(element)) continue;
    const state = {
      classes: [...element.classList],
      style: element.style.cssText,
      showing: showing(element),
    };
    if (state.showing > (best.get(element)?.showing ?? 0)) best.set(element, state);
  }
}

/** Call once the page is back at its top and has settled. Tells whether anything had faded out. */
export function keepReveals(): boolean {
  observer.disconnect();
  kept = [...best].filter(([element, state]) => showing(element) < state.showing - 0.05);
  for (const [element, state] of kept) {
    if (element.style.cssText === state.style) state.style = '';
  }
  return kept.length > 0;
}

/** Libraries hide the content again at each resize. */
export function restoreReveals(): void {
  for (const [element, { classes, style }] of kept) {
    const wanted = classes.join(' ');
    if (element.classList.value !== wanted) element.classList.value = wanted;
    if (style && element.style.cssText !== style) element.style.cssText = style;
  }
}
