// Which elements an action brought onto the page.

import { allRoots, isDrawn } from './tree.ts';

/** `aside` is drawn, but beside the screen, as a closed drawer is. */
type Presence = 'absent' | 'aside' | 'present';

const presences = new WeakMap<Element, Presence>();
const turns = new WeakMap<Element, number>();
let turn = 0;
let atRest = '';

function presenceOf(element: Element): Presence {
  if (!isDrawn(element)) return 'absent';
  const { left, right, width, height, top, bottom } = element.getBoundingClientRect();
  if (width <= 1 || height <= 1) return 'absent';
  if (right <= 1 || left >= document.documentElement.clientWidth - 1) return 'aside';
  const isOffScreen = bottom <= 1 || top >= innerHeight - 1;
  return isOffScreen && getComputedStyle(element).position === 'fixed' ? 'aside' : 'present';
}

const everyElement = (): Element[] =>
  allRoots().flatMap((root) => [...root.querySelectorAll('body *, :host *')]);

function describeNoted(): string {
  const elements = [document.documentElement, document.body, ...everyElement()];
  const describe = (element: Element): unknown[] => [
    presences.get(element),
    [...element.classList].sort(),
    element.getAttribute('style') || '',
    // Style sheets take themes and modes from these.
    Object.entries((element as HTMLElement).dataset ?? {}).sort(),
  ];
  return elements.map(describe).join();
}

/** Whether the last action has undone all before it. */
export const isAtRest = (): boolean =>
  describeNoted() === atRest && everyElement().every((element) => !turns.has(element));

/** The first call notes the page at rest. */
export function noteOpened(): void {
  for (const element of everyElement()) {
    const before = presences.get(element) ?? 'absent';
    const now = presenceOf(element);
    presences.set(element, now);
    if (turn === 0 || now === before) continue;
    if (before === 'absent' || now === 'present') turns.set(element, turn);
    else turns.delete(element);
  }
  if (turn++ === 0) atRest = describeNoted();
}

export const hasNoted = (): boolean => turn > 0;
export const openedAt = (element: Element): number | undefined => turns.get(element);
export const lastTurn = (): number => turn - 1;
