// The page's side of a visitor's actions. Between them it is measured, and notices nothing of that.

import type { Aim, Needs } from '../action-facts.ts';
import { intersect, move } from '../rect.ts';
import { frameStates, isWithin } from './frames.ts';
import { areaOf, elementAt, POINTS } from './hit-test.ts';
import { hasNoted, noteOpened } from './opened.ts';
import { bringIntoView, keepScroll } from './scrolling.ts';
import { forgetTree } from './tree.ts';

const MOUSE_EVENTS = ['over', 'out', 'enter', 'leave', 'move'].flatMap((name) => [
  `mouse${name}`,
  `pointer${name}`,
]);

let isActing = false;
/** Where the visitor has scrolled to. Measuring takes the page back to its top. */
let place: { left: number; top: number } | undefined;

export const mayLeave = (): boolean => isActing;

export function muffleMouse(): void {
  if (window !== top) return;
  const muffle = (event: Event): void => {
    if (event.isTrusted && !isActing) event.stopImmediatePropagation();
  };
  for (const type of MOUSE_EVENTS) addEventListener(type, muffle, true);
}

/** A scroll that only brings a control into view must not close the menu that it then opens. */
function hearScrolling(hears: boolean): void {
  for (const { watch } of frameStates()) watch.measured = !hears;
}

function notePlace(): void {
  keepScroll();
  place = { left: scrollX, top: scrollY };
}

export function resume(): void {
  if (place && !isActing) scrollTo({ ...place, behavior: 'instant' });
}

export function beginAction(): void {
  resume();
  hearScrolling(false);
  if (!hasNoted()) noteOpened();
  isActing = true;
}

export function endAction(): void {
  isActing = false;
  hearScrolling(false);
  notePlace();
  forgetTree();
  noteOpened();
}

export function scrollPage(x?: number | null, y?: number | null): void {
  const [left, top] = [x ?? undefined, y ?? undefined];
  hearScrolling(true);
  const toEnd = left === undefined && top === undefined;
  scrollTo({ left, top: toEnd ? document.documentElement.scrollHeight : top, behavior: 'instant' });
}

export function scroll([element]: Element[], { x, y }: { x?: number; y?: number }): void {
  hearScrolling(true);
  if (x === undefined && y === undefined) {
    element?.scrollIntoView({ block: 'center', behavior: 'instant' });
  } else element?.scrollTo({ left: x, top: y, behavior: 'instant' });
}

export function hasOption([element]: Element[], wanted: string): boolean {
  const options = [...((element as HTMLSelectElement | undefined)?.options ?? [])];
  return options.some(({ value, label }) => value === wanted || label === wanted);
}

function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

function nameOf({ localName, id, classList }: Element): string {
  if (id) return `#${id}`;
  return classList[0] ? `${localName}.${classList[0]}` : `<${localName}>`;
}

function pointAt(element: Element, match: number): Aim {
  hearScrolling(false);
  const shown = bringIntoView(element, { area: areaOf(element), centre: true });
  notePlace();
  const moved = intersect(move(shown.area, -shown.dx, -shown.dy), areaOf(element));
  let cover: Element | null = null;
  // A sticky element does not move as far as the page does.
  for (const area of [moved, areaOf(element)]) {
    for (const [across, down] of POINTS) {
      const [x, y] = [area.x + area.width * across, area.y + area.height * down];
      const hit = elementAt(x, y);
      const isOwn = isWithin(hit, element) || hit?.closest('label')?.control === element;
      if (isOwn) {
        // The scroll may take the mouse off what it is on, and the page is to hear of that.
        beginAction();
        return { match, x, y };
      }
      cover ??= hit;
    }
  }
  if (!cover || isWithin(element, cover)) return { obstacle: 'is cut off or takes no clicks' };
  return { obstacle: `is covered by ${nameOf(cover)}` };
}

/** It need have no size: a portal's root has none. */
function isRendered(element: Element): boolean {
  if (getComputedStyle(element).display === 'contents')
    return [...element.children].some(isRendered);
  return element.checkVisibility({ visibilityProperty: true });
}

/** As in a closed drawer or a collapsed panel, even after scrolling to it. */
function isOutOfSight(element: Element): boolean {
  if (getComputedStyle(element).pointerEvents === 'none') return false;
  const root = element.getRootNode() as Document | ShadowRoot;
  const { x, y, width, height } = element.getBoundingClientRect();
  return !POINTS.some(([across, down]) =>
    root.elementsFromPoint(x + width * across, y + height * down).includes(element),
  );
}

function findRefusal(element: Element, needs: Needs): string | undefined {
  const mayBeDisabled = needs === 'rendered' || needs === 'visible' || needs === 'hover';
  if (!mayBeDisabled && element.matches(':disabled, [aria-disabled="true"]')) return 'is disabled';
  return needs === 'editable' && element.matches('[readonly]') ? 'is read-only' : undefined;
}

/** At the first match that shows. */
export function aim(matches: Element[], needs: Needs): Aim {
  let first: Aim | undefined;
  for (const [match, element] of matches.entries()) {
    if (!(needs === 'rendered' ? isRendered(element) : isVisible(element))) continue;
    const obstacle = findRefusal(element, needs);
    if (obstacle) return { obstacle };
    if (needs !== 'click' && needs !== 'hover') return { match, x: 0, y: 0 };
    const found = pointAt(element, match);
    if ('match' in found || !isOutOfSight(element)) return found;
    first ??= found;
  }
  return first ?? { obstacle: matches.length > 0 ? 'is not visible' : 'is not on the page' };
}
