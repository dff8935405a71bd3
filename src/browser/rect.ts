import type { Rect } from './facts.ts';

export const EVERYWHERE: Rect = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };

export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;
export const areaOf = (rect: Rect): number => rect.width * rect.height;
export const isEmpty = (rect: Rect): boolean => rect.width <= 0 || rect.height <= 0;

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(0, Math.min(right(a), right(b)) - x),
    height: Math.max(0, Math.min(bottom(a), bottom(b)) - y),
  };
}

export function touches(a: Rect, b: Rect): boolean {
  return a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
}

/** The smallest rectangle around at least one rectangle. */
export function enclose(rects: Rect[]): Rect {
  return rects.reduce((a, b) => {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    const width = Math.max(right(a), right(b)) - x;
    return { x, y, width, height: Math.max(bottom(a), bottom(b)) - y };
  });
}

export function move(rect: Rect, dx: number, dy: number): Rect {
  return { x: rect.x + dx, y: rect.y + dy, width: rect.width, height: rect.height };
}

export function grow(rect: Rect, x: number, y: number = x): Rect {
  return { x: rect.x - x, y: rect.y - y, width: rect.width + 2 * x, height: rect.height + 2 * y };
}

export function roundOut(rect: Rect): Rect {
  const x = Math.floor(rect.x);
  const y = Math.floor(rect.y);
  return { x, y, width: Math.ceil(right(rect)) - x, height: Math.ceil(bottom(rect)) - y };
}

/** How far a rectangle sticks out of another, on its worse side in each direction. */
export function excess(rect: Rect, bounds: Rect): { x: number; y: number } {
  return {
    x: Math.max(0, right(rect) - right(bounds), bounds.x - rect.x),
    y: Math.max(0, bottom(rect) - bottom(bounds), bounds.y - rect.y),
  };
}

export function contains(bounds: Rect, rect: Rect, tolerance: number = 0.5): boolean {
  const { x, y } = excess(rect, bounds);
  return x <= tolerance && y <= tolerance;
}

/** The largest part of a rectangle that lies outside the bounds. */
export function partOutside(rect: Rect, bounds: Rect): Rect {
  const sides = [
    { ...EVERYWHERE, x: right(bounds) },
    { ...EVERYWHERE, y: bottom(bounds) },
    { ...EVERYWHERE, width: bounds.x - EVERYWHERE.x },
    { ...EVERYWHERE, height: bounds.y - EVERYWHERE.y },
  ];
  const parts = sides.map((side) => intersect(rect, side));
  return parts.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a));
}

/** Finds rectangles by height on the page, so that comparing all with all stays linear. */
export function indexByRow<T>(items: T[], rectOf: (item: T) => Rect): (near: Rect) => T[] {
  const ROW_PX = 128;
  const rows = new Map<number, T[]>();
  const rowsOf = (rect: Rect): number[] => {
    const first = Math.floor(Math.max(rect.y, 0) / ROW_PX);
    const last = Math.floor(Math.min(bottom(rect), 1e6) / ROW_PX);
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, row) => first + row);
  };
  for (const item of items) {
    for (const row of rowsOf(rectOf(item))) {
      const members = rows.get(row);
      if (members) members.push(item);
      else rows.set(row, [item]);
    }
  }
  return (near) => {
    const found = new Set<T>();
    for (const row of rowsOf(near)) {
      for (const item of rows.get(row) ?? []) {
        if (touches(rectOf(item), near)) found.add(item);
      }
    }
    return [...found];
  };
}
