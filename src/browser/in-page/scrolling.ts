import type { Rect, Scroll, Shown, ShowRequest } from '../facts.ts';
import { intersect, move } from '../rect.ts';
import { offsetOf, parentOf } from './frames.ts';
import { noteReveals, watchReveals } from './reveal.ts';
import { allRoots } from './tree.ts';

const SCROLLS = /auto|scroll/;

const restingPlaces = new Map<Element, { left: number; top: number }>();

const scrollerOf = (owner: Document): Element => owner.scrollingElement ?? owner.documentElement;

/** The element whose `overflow` applies to the viewport, and not to itself. */
export function viewportOverflowSource(owner: Document): Element {
  const root = owner.documentElement;
  return getComputedStyle(root).overflow === 'visible' ? (owner.body ?? root) : root;
}

function withExtent(port: Rect, scroller: Element, directed: Element): Scroll {
  const rightToLeft = getComputedStyle(directed).direction === 'rtl';
  const width = Math.max(scroller.scrollWidth, port.width);
  const extent = {
    x: port.x - scroller.scrollLeft - (rightToLeft ? width - port.width : 0),
    y: port.y - scroller.scrollTop,
    width,
    height: Math.max(scroller.scrollHeight, port.height),
  };
  return { port, extent };
}

export function viewportScroll(owner: Document): Scroll {
  const scroller = scrollerOf(owner);
  const port = { ...offsetOf(owner), width: scroller.clientWidth, height: scroller.clientHeight };
  return withExtent(port, scroller, owner.body ?? scroller);
}

export function elementScroll(element: Element): Scroll {
  const box = element.getBoundingClientRect();
  const offset = offsetOf(element.ownerDocument);
  const { offsetWidth = box.width, offsetHeight = box.height } = element as HTMLElement;
  // Client sizes are rounded and ignore transforms, so only the borders and bars come from them.
  const port = {
    x: offset.x + box.x + element.clientLeft,
    y: offset.y + box.y + element.clientTop,
    width: Math.max(0, box.width - (offsetWidth - element.clientWidth)),
    height: Math.max(0, box.height - (offsetHeight - element.clientHeight)),
  };
  return withExtent(port, element, element);
}

function scrollBy(scroller: Element, left: number, top: number): { x: number; y: number } {
  const from = { left: scroller.scrollLeft, top: scroller.scrollTop };
  if (left === 0 && top === 0) return { x: 0, y: 0 };
  if (!restingPlaces.has(scroller)) restingPlaces.set(scroller, from);
  scroller.scrollBy({ left, top, behavior: 'instant' });
  return { x: scroller.scrollLeft - from.left, y: scroller.scrollTop - from.top };
}

export function scrollBack(): void {
  for (const [scroller, place] of restingPlaces) {
    scroller.scrollTo({ ...place, behavior: 'instant' });
  }
  restingPlaces.clear();
}

/** A visitor's own scrolling is not taken back. */
export function keepScroll(): void {
  restingPlaces.clear();
}

interface Link {
  scroller: Element;
  port: Rect;
  overflow: CSSStyleDeclaration;
  isViewport: boolean;
  /** False for the viewport around a fixed element, which clips it and does not move it. */
  moves: boolean;
}

/** What scrolls or clips an element, from the inside out. */
function scrollChain(element: Element, inside: boolean): Link[] {
  const chain: Link[] = [];
  let escapes = '';
  for (let current: Element | null = element; current; current = parentOf(current)) {
    const owner = current.ownerDocument;
    const source = viewportOverflowSource(owner);
    if (current === owner.documentElement) {
      const { port } = viewportScroll(owner);
      const overflow = getComputedStyle(source);
      const moves = escapes !== 'fixed';
      chain.push({ scroller: scrollerOf(owner), port, overflow, isViewport: true, moves });
      escapes = '';
      continue;
    }
    const style = getComputedStyle(current);
    const holdsAll = style.transform !== 'none' || style.filter !== 'none';
    const skipped = escapes === 'fixed' || (escapes === 'absolute' && style.position === 'static');
    if (skipped && !holdsAll) continue;
    escapes = style.position;

    const clips = style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display);
    if (clips && current !== source && (inside || current !== element)) {
      const { port } = elementScroll(current);
      chain.push({ scroller: current, port, overflow: style, isViewport: false, moves: true });
    }
  }
  return chain;
}

/** Scrolls an area into view as a visitor could. */
export function bringIntoView(element: Element, request: Omit<ShowRequest, 'element'>): Shown {
  scrollBack();
  let area = request.area;
  let dx = 0;
  let dy = 0;
  const distance = (start: number, size: number, portStart: number, portSize: number): number => {
    if (start >= portStart && start + size <= portStart + portSize) return 0;
    const margin = request.centre ? Math.max(0, (portSize - size) / 2) : 0;
    return Math.floor(start - portStart - margin);
  };

  for (const link of scrollChain(element, request.inside === true)) {
    const { port, overflow } = link;
    const canScroll = (value: string): boolean =>
      link.moves && (SCROLLS.test(value) || (link.isViewport && value === 'visible'));
    const sideways = canScroll(overflow.overflowX) || request.force;
    const moved = scrollBy(
      link.scroller,
      sideways ? distance(area.x, area.width, port.x, port.width) : 0,
      canScroll(overflow.overflowY) ? distance(area.y, area.height, port.y, port.height) : 0,
    );
    dx += moved.x;
    dy += moved.y;
    area = move(area, -moved.x, -moved.y);
    // Where nothing moved, what lies around a clipping box is still in its place on screen.
    if (link.isViewport || moved.x !== 0 || moved.y !== 0) area = intersect(area, port);
  }
  return { area: move(area, dx, dy), dx, dy };
}

let lazyScrollers: Element[] = [];

/** Scrolls the page and its scrollers to their nth screen. Past the last, goes back and says no. */
export function scrollStep(step: number): boolean {
  noteReveals();
  if (step === 1) {
    watchReveals();
    const inner = allRoots()
      .flatMap((root) => [...root.querySelectorAll('*')])
      .filter((element) => element.scrollHeight > element.clientHeight + 1)
      .filter((element) => SCROLLS.test(getComputedStyle(element).overflowY));
    lazyScrollers = [...new Set([scrollerOf(document), ...inner])];
  }
  const moves = lazyScrollers.map(
    (scroller) => step > 0 && scrollBy(scroller, 0, scroller.clientHeight * 0.9).y > 0,
  );
  if (moves.includes(true)) return true;
  scrollBack();
  return false;
}
