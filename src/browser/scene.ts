import type { BoxFact, ElementFact, Layout, Rect, Scroll, Style } from './facts.ts';
import type { PageLog } from './log.ts';
import { areaOf, EVERYWHERE, intersect, isEmpty } from './rect.ts';

/** Below this, nobody can make the content out. */
const FAINTEST_OPACITY = 0.05;

/** A rendered element, with what follows from its place in the page. */
export interface Box extends Omit<BoxFact, 'element' | 'style' | 'lines'> {
  index: number;
  element: ElementFact;
  style: Style;
  lines: Rect[];
  parent?: Box;
  children: Box[];
  /** With that of its ancestors. */
  opacity: number;
  /** Not hidden, transparent or put away by its styles. It may still be clipped or covered. */
  shown: boolean;
  /** The nearest box that clips or scrolls it. */
  clipper?: Box;
  /** The nearest box that a visitor can scroll to move it. */
  scroller?: Box;
  /** The fixed or sticky box that it moves with, which may be itself. */
  pinned?: Box;
  /** Where it can ever be seen, with all scrolling that a visitor can do. */
  reach: Rect;
  /** The same for its text and children. */
  innerReach: Rect;
}

export type Rgb = [number, number, number];

/** The pixels at one character of a text. */
export interface PaintedCell {
  behind: Rgb[];
  /** How black ink and white ink come out there, after opacity and whatever lies on top. */
  black: Rgb;
  white: Rgb;
}

/** The facts of one page at one width: all that a check may know. */
export interface Scene
  extends Pick<Layout, 'width' | 'height' | 'viewport' | 'canvas' | 'fitsPhones' | 'regime'> {
  elements: ElementFact[];
  /** In document order. */
  boxes: Box[];
  boxOf: Map<number, Box>;
  log: PageLog;
  /** By element index, for text whose colours were read from pixels. */
  painted: Map<number, PaintedCell[]>;
}

type Overflow = Pick<Style, 'overflowX' | 'overflowY'>;

export const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';
export const cuts = (overflow: string): boolean => overflow === 'hidden' || overflow === 'clip';

export function canScroll(box: Box): boolean {
  if (!box.scroll) return false;
  const { port, extent } = box.scroll;
  const sideways = scrolls(box.style.overflowX) && extent.width > port.width + 1;
  return sideways || (scrolls(box.style.overflowY) && extent.height > port.height + 1);
}

export function reachInside({ port, extent }: Scroll, overflow: Overflow, outer: Rect): Rect {
  const clipX = overflow.overflowX === 'visible' ? EVERYWHERE : port;
  const clipY = overflow.overflowY === 'visible' ? EVERYWHERE : port;
  const clip = { x: clipX.x, width: clipX.width, y: clipY.y, height: clipY.height };
  const window = intersect(clip, outer);
  if (isEmpty(window)) return window;

  // Scrolling adds the hidden length to the part of the port that can be seen.
  const reach = { ...window };
  if (scrolls(overflow.overflowX)) {
    reach.x += extent.x - port.x;
    reach.width += extent.width - port.width;
  }
  if (scrolls(overflow.overflowY)) {
    reach.y += extent.y - port.y;
    reach.height += extent.height - port.height;
  }
  return reach;
}

/** The ways to keep text for screen readers only. */
function isPutAway(style: Style, fact: BoxFact): boolean {
  const [top = 0, right = 9, bottom = 9, left = 0] = (style.clip.match(/-?[\d.]+/g) ?? []).map(
    Number,
  );
  const clipApplies = /absolute|fixed/.test(style.position) && !style.clip.includes('auto');
  if (clipApplies && (right - left <= 1 || bottom - top <= 1)) return true;
  if (/inset\((.* )?(50|100)%|circle\(0(px|%)/.test(style.clipPath)) return true;
  const thin = fact.rect.width <= 1 || fact.rect.height <= 1;
  return thin && fact.scroll !== undefined && areaOf(fact.rect) <= 4 && cuts(style.overflowX);
}

const holdsFixed = ({ style, element }: Box): boolean =>
  style.transform !== 'none' || style.filter !== 'none' || element.tag === 'iframe';

/** The ancestor whose clipping and scrolling apply: positioned boxes escape the others. */
function containerOf(position: string, parent: Box | undefined): Box | undefined {
  if (position !== 'absolute' && position !== 'fixed') return parent;
  for (let box = parent; box; box = box.parent) {
    if (holdsFixed(box) || (position === 'absolute' && box.style.position !== 'static')) return box;
  }
  return undefined;
}

export function buildScene(
  layout: Layout,
  elements: ElementFact[],
  styles: Style[],
  log: PageLog,
): Scene {
  const { width, height, viewport, canvas, fitsPhones, regime } = layout;
  const pageReach = reachInside(viewport, viewport, EVERYWHERE);
  const boxOf = new Map<number, Box>();

  for (const fact of layout.boxes) {
    const element = elements[fact.element] as ElementFact;
    const style = styles[fact.style] as Style;
    const parent = boxOf.get(element.parent);
    const container = containerOf(style.position, parent);
    const isFixed = style.position === 'fixed' && !container;
    const reach = container?.innerReach ?? (isFixed ? viewport.port : pageReach);
    const opacity = isPutAway(style, fact) ? 0 : Number(style.opacity) * (parent?.opacity ?? 1);

    const box: Box = {
      index: fact.element,
      element,
      style,
      rect: fact.rect,
      lines: fact.lines ?? [],
      scroll: fact.scroll,
      image: fact.image,
      pseudo: fact.pseudo,
      coveredBy: fact.coveredBy,
      missingGlyphs: fact.missingGlyphs,
      fixedWidth: fact.fixedWidth,
      pulled: fact.pulled,
      animated: fact.animated,
      opened: fact.opened,
      parent,
      children: [],
      opacity,
      shown: style.visibility === 'visible' && opacity > FAINTEST_OPACITY,
      clipper: container?.scroll ? container : container?.clipper,
      scroller: container && canScroll(container) ? container : container?.scroller,
      pinned: container?.pinned,
      reach,
      innerReach: fact.scroll ? reachInside(fact.scroll, style, reach) : reach,
    };
    if (isFixed || style.position === 'sticky') box.pinned = box;
    parent?.children.push(box);
    boxOf.set(fact.element, box);
  }
  const boxes = [...boxOf.values()];
  return {
    width,
    height,
    viewport,
    canvas,
    fitsPhones,
    regime,
    elements,
    boxes,
    boxOf,
    log,
    painted: new Map(),
  };
}

/** The box itself, then its ancestors. */
export function* lineage(start: Box | undefined): Generator<Box> {
  for (let box = start; box; box = box.parent) yield box;
}

export function closest(start: Box | undefined, test: (box: Box) => boolean): Box | undefined {
  for (let box = start; box; box = box.parent) {
    if (test(box)) return box;
  }
  return undefined;
}

export const isInside = (box: Box | undefined, ancestor: Box): boolean =>
  closest(box, (candidate) => candidate === ancestor) !== undefined;

/** The box itself, then all inside it. */
export function subtree(root: Box): Box[] {
  const found: Box[] = [];
  const visit = (box: Box): void => {
    found.push(box);
    for (const child of box.children) visit(child);
  };
  visit(root);
  return found;
}

/** Caches a function of an object for as long as that object lives. */
export function memoise<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
}
