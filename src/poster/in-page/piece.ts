import type { Rect } from '../../browser/facts.ts';
import { enclose, excess } from '../../browser/rect.ts';
import { type ElementOrder, MARGIN, overhangOf } from '../facts.ts';
import { type Ink, inked, inkOf, linesOf, makeRoomForInk } from './ink.ts';

export function rectOf(node: Element): Rect {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x, y, width, height };
}

/** Inside its border and padding. */
export function contentRectOf(node: Element): Rect {
  const style = getComputedStyle(node);
  const inset = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`padding-${side}`)) +
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
  const { x, y, width, height } = rectOf(node);
  return {
    x: x + inset('left'),
    y: y + inset('top'),
    width: width - inset('left') - inset('right'),
    height: height - inset('top') - inset('bottom'),
  };
}

/** One element of a poster, whose size can be tried out. */
export class Piece {
  readonly order: ElementOrder;
  readonly node: HTMLElement;
  readonly slot: HTMLElement;
  readonly floor: number;
  readonly #ink?: Ink;
  readonly #hasPlate: boolean;
  size: number = 0;
  breaksWord: boolean = false;

  constructor(order: ElementOrder) {
    const node = document.querySelector<HTMLElement>(`[data-element="${order.index}"]`);
    const slot = node?.closest<HTMLElement>('[data-slot]');
    if (!node || !slot) throw new Error(`its template has no place for elements[${order.index}]`);
    this.order = order;
    this.node = node;
    this.slot = slot;
    this.floor = order.size?.floor ?? 0;
    this.resize(order.size?.ideal ?? 0);
    const { backgroundColor, borderTopWidth } = getComputedStyle(node);
    this.#hasPlate = backgroundColor !== 'rgba(0, 0, 0, 0)' || borderTopWidth !== '0px';
    if (order.type === 'qr' || !node.textContent?.trim()) return;
    this.#ink = inkOf(node);
    makeRoomForInk(node, this.#ink);
    node.style.overflowWrap = 'normal';
  }

  get isText(): boolean {
    return this.#ink !== undefined;
  }

  get fontSize(): number {
    return Number.parseFloat(getComputedStyle(this.node).fontSize);
  }

  resize(size: number): void {
    this.size = size;
    if (this.order.size) this.node.style.setProperty('--size', `${size}px`);
  }

  /** Makes its lines wrap before they reach the slot's margin, or lets them use it. */
  keepMargin(keeps: boolean): void {
    this.node.style.maxWidth = keeps ? `${100 * (1 - MARGIN)}%` : '100%';
  }

  breakWords(): void {
    this.breaksWord = true;
    this.node.style.overflowWrap = 'anywhere';
  }

  lines(): Rect[] {
    const { fontSize } = this;
    const ink = this.#ink;
    return ink ? linesOf(this.node, fontSize).map((line) => inked(line, ink, fontSize)) : [];
  }

  /** Of its longest line. */
  width(): number {
    return Math.max(0, ...linesOf(this.node, this.fontSize).map(({ width }) => width));
  }

  spill(): number {
    const lines = this.isText ? linesOf(this.node, this.fontSize) : [];
    return lines.length > 0 ? excess(enclose(lines), contentRectOf(this.node)).x : 0;
  }

  hasTooManyLines(): boolean {
    const { maxLines } = this.order;
    return maxLines !== undefined && this.lines().length > maxLines;
  }

  painted(): Rect {
    const lines = this.lines();
    if (lines.length === 0) return rectOf(this.node);
    return enclose(this.#hasPlate ? [rectOf(this.node), ...lines] : lines);
  }

  /** A picture may run to the edge. */
  isInside(safeArea: Rect): boolean {
    if (!this.isText && this.order.type !== 'qr') return true;
    const { x, y } = excess(this.painted(), safeArea);
    return Math.max(x, y) <= overhangOf(this.isText ? this.fontSize : 0);
  }
}
