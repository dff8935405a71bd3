import type { Rect } from '../browser/facts.ts';
import type { Dimension } from '../images/dimensions.ts';
import type { Axis, Part, Side, Sides } from './sketch.ts';

/** Less than this is rounding. */
const TOLERANCE_PX = 0.55;
/** Where the evidence is indirect, a larger difference is another way to lay things out. */
export const SLIP_PX = 8;

export const AXES: Axis[] = ['x', 'y'];
export const SIDES: Side[] = ['top', 'right', 'bottom', 'left'];
export const START = { x: 'left', y: 'top' } as const;
export const END = { x: 'right', y: 'bottom' } as const;
export const LENGTH = { x: 'width', y: 'height' } as const;

export const axisOf = (side: Side): Axis => (side === 'left' || side === 'right' ? 'x' : 'y');
export const isStart = (side: Side): boolean => side === 'left' || side === 'top';
export const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE_PX;
export const round = (value: number): number => Math.round(value * 100) / 100;
export const px = (value: number): string => `${round(value)} px`;

export function bySide<Value>(read: (side: Side) => Value): Sides<Value> {
  return { top: read('top'), right: read('right'), bottom: read('bottom'), left: read('left') };
}

export function edgeOf(rect: Rect, side: Side): number {
  const axis = axisOf(side);
  return rect[axis] + (isStart(side) ? 0 : rect[LENGTH[axis]]);
}

export const middleOf = (rect: Rect, axis: Axis): number => rect[axis] + rect[LENGTH[axis]] / 2;

/** From an edge of the outer rectangle inwards to the same edge of the inner one. */
export function insetOf(outer: Rect, inner: Rect, side: Side): number {
  return (edgeOf(inner, side) - edgeOf(outer, side)) * (isStart(side) ? 1 : -1);
}

/** Where the flow put it, before any shift. */
export function placeOf({ rect, shift }: Part): Rect {
  return shift ? { ...rect, x: rect.x - shift.x, y: rect.y - shift.y } : rect;
}

export const frameOf = (part: Part, side: Side): number =>
  (part.padding?.[side] ?? 0) + (part.border?.[side] ?? 0);

export function contentOf(part: Part): Rect {
  const { top, right, bottom, left } = bySide((side) => frameOf(part, side));
  const { x, y, width, height } = part.rect;
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}

/** A line along an axis, through the middle of a rectangle. */
export function dimension(axis: Axis, span: [number, number], at: Rect, value: number): Dimension {
  const point = (position: number) =>
    axis === 'x' ? { x: position, y: middleOf(at, 'y') } : { x: middleOf(at, 'x'), y: position };
  return { from: point(span[0]), to: point(span[1]), label: px(value) };
}
