// What a contract's assertion needs to know of its element, beyond a scene.

import type { Inquiry, Inspection } from '../action-facts.ts';
import { intersect, isEmpty } from '../rect.ts';
import { resume } from './acting.ts';
import { isWithin, parentOf } from './frames.ts';
import { areaOf, elementAt, POINTS } from './hit-test.ts';
import { setStyle } from './restyle.ts';
import { bringIntoView, scrollBack, viewportScroll } from './scrolling.ts';
import { indexOf, isDrawn } from './tree.ts';
import { realCss } from './watch.ts';

export function shows(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && isDrawn(element);
}

/** A page often has a hidden twin of an element, for another width. */
export const foremost = (matches: Element[]): Element | undefined =>
  matches.find(shows) ?? matches[0];

function textOf(element: Element): string {
  const isField = /^(input|textarea)$/.test(element.localName);
  return isField ? (element as HTMLInputElement).value : (element.textContent ?? '');
}

/** The value as the browser would compute it, so that `#fff` equals `rgb(255, 255, 255)`. */
function computed(element: Element, property: string, value: string): string {
  const isAbsolute = /^(#|[a-z]+$|(rgb|hsl|hwb|lab|lch|oklab|oklch)a?\()/i.test(value);
  const isSpelling = /color$|^(fill|stroke|font-weight)$/.test(property);
  if (!isAbsolute || !isSpelling || !realCss.supports(property, value)) return value;
  const style = getComputedStyle(element);
  const restoreTransition = setStyle(element, { transition: 'none' });
  const restore = setStyle(element, { [property]: value });
  const wanted = style.getPropertyValue(property);
  restore();
  // Reading it makes the old value hold before transitions are back.
  style.getPropertyValue(property);
  restoreTransition();
  return wanted;
}

function styleOf(element: Element, { property = '', value }: Inquiry): Inspection['style'] {
  const actual = getComputedStyle(element).getPropertyValue(property).trim();
  return { actual, wanted: value && computed(element, property, value) };
}

/** An ancestor takes the hit where the element is cut off or has round corners, too. */
function isOver(hit: Element, element: Element): boolean {
  if (isWithin(hit, element)) return false;
  if (!isWithin(element, hit)) return true;
  const hasLayer = (pseudo: string): boolean => {
    const { content, position } = getComputedStyle(hit, pseudo);
    return content !== 'none' && position !== 'static';
  };
  return hasLayer('::before') || hasLayer('::after');
}

function coverOf(element: Element): Inspection['cover'] {
  const restore = setStyle(element, { 'pointer-events': 'auto' });
  const { port } = viewportScroll(document);
  if (isEmpty(intersect(areaOf(element), port)) || !isInPlace(element)) {
    bringIntoView(element, { area: areaOf(element), centre: true });
  }
  const area = intersect(areaOf(element), port);
  const hits = POINTS.map(([x, y]) => elementAt(area.x + area.width * x, area.y + area.height * y));
  restore();
  scrollBack();
  const covers = hits.filter((hit) => hit && isOver(hit, element));
  let by = covers[0] ?? null;
  while (by && indexOf(by) === undefined) by = parentOf(by);
  return {
    points: hits.length,
    covered: covers.length,
    own: hits.filter((hit) => isWithin(hit, element)).length,
    by: by ? indexOf(by) : undefined,
  };
}

/** Whether it lies at its centre, under whatever else, and so needs no scrolling to. */
function isInPlace(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  return root.elementsFromPoint(x + width / 2, y + height / 2).includes(element);
}

export function inspect(matches: Element[], inquiry: Inquiry): Inspection | null {
  resume();
  const element = foremost(matches);
  if (!element) return null;
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  return {
    count: matches.length,
    match: matches.indexOf(element),
    element: indexOf(element),
    shows: shows(element),
    text: textOf(element),
    children: element.childElementCount,
    overflow: { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight },
    style: inquiry.property ? styleOf(element, inquiry) : undefined,
    cover: inquiry.cover ? coverOf(element) : undefined,
  };
}
