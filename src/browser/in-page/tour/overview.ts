// Chooses the elements of a short outline.

import { isWithin, parentOf, renderedChildren } from '../frames.ts';
import { shows } from '../inspect.ts';
import { isOnScreen } from './marks.ts';
import { CONTROL, roleOf, STRUCTURE } from './roles.ts';
import { findAll, TEST_IDS } from './selectors.ts';

/** Of rows, cards and menu items, a few tell what the rest are like. */
const MAX_ALIKE = 6;
const OTHER_CONTROLS = 'summary, iframe, [contenteditable=true], [onclick], [tabindex="0"]';
const WORTH_LISTING = [OTHER_CONTROLS, ...TEST_IDS.map((name) => `[${name}]`)].join();

let shownBefore: WeakSet<Element> | undefined;

export function rememberShown(): void {
  shownBefore = new WeakSet(findAll('*').filter(shows));
}

export const isNew = (element: Element): boolean =>
  shownBefore !== undefined && !shownBefore.has(element) && shows(element);

/** Such as a popover with no role. */
function isNewPanel(element: Element): boolean {
  const parent = parentOf(element);
  return isNew(element) && !(parent && isNew(parent)) && !element.closest('svg');
}

function inOrder(element: Element, found: Element[] = []): Element[] {
  found.push(element);
  if (element.localName === 'iframe') return found;
  for (const child of renderedChildren(element))
    if (child instanceof Element) inOrder(child, found);
  return found;
}

function likenessOf(element: Element | null, depth: number = 4): string {
  if (!element || depth === 0) return '';
  return `${element.localName}.${element.classList[0]} ${likenessOf(parentOf(element), depth - 1)}`;
}

interface Chosen {
  chosen: Element[];
  others: Element[];
  hiddenControls: number;
}

export function chooseOverview(limit: number): Chosen {
  const all = inOrder(document.documentElement);
  const isControl = (element: Element): boolean => CONTROL.test(roleOf(element) ?? '');
  const isStructure = (element: Element): boolean => STRUCTURE.test(roleOf(element) ?? '');
  const listed = all.filter(
    (element) =>
      (isControl(element) ||
        isStructure(element) ||
        element.matches(WORTH_LISTING) ||
        isNewPanel(element)) &&
      shows(element),
  );
  const modal = findAll(':modal, [aria-modal=true]').findLast(shows);
  const seen = new Map<string, number>();
  const ranked = listed.map((element) => {
    const isFront = isNew(element) || (modal !== undefined && isWithin(element, modal));
    const inSight = isOnScreen(element);
    const likeness = `${isFront} ${inSight} ${likenessOf(element)}`;
    const count = seen.set(likeness, (seen.get(likeness) ?? 0) + 1).get(likeness) ?? 0;
    const isMajor = isStructure(element) && !/^h[3-6]$/.test(element.localName);
    const rank = [isFront, isMajor, inSight, true].indexOf(true);
    return { element, rank: count > MAX_ALIKE ? rank + 4 : rank };
  });
  const best = ranked.toSorted((a, b) => a.rank - b.rank).slice(0, limit);
  const kept = new Set(best.map(({ element }) => element));
  return {
    chosen: listed.filter((element) => kept.has(element)),
    others: listed.filter((element) => !kept.has(element)),
    hiddenControls: all.filter((element) => isControl(element) && !shows(element)).length,
  };
}
