import type { Rect } from '../browser/facts.ts';
import { areaOf, bottom, intersect, isEmpty, right, touches } from '../browser/rect.ts';
import type { PosterResult } from '../report/schema.ts';

export function rounded({ x, y, width, height }: Rect): Rect {
  const { round } = Math;
  return { x: round(x), y: round(y), width: round(width), height: round(height) };
}

const ascending = (edges: number[]): number[] => [...new Set(edges)].sort((a, b) => a - b);

/** The free stretches, from top to bottom, of a column of the area. */
function gapsIn(column: Rect, boxes: Rect[]): Rect[] {
  const inTheWay = boxes.filter((box) => touches(box, column)).sort((a, b) => a.y - b.y);
  const gaps: Rect[] = [];
  let y = column.y;
  for (const box of [...inTheWay, { ...column, y: bottom(column) }]) {
    if (box.y > y) gaps.push({ ...column, y, height: box.y - y });
    y = Math.max(y, bottom(box));
  }
  return gaps;
}

export function remainingSpace(safeArea: Rect, taken: Rect[]): PosterResult['remainingSpace'] {
  const area = rounded(safeArea);
  const boxes = taken.map((box) => intersect(rounded(box), area)).filter((box) => !isEmpty(box));
  const edges = ascending([area, ...boxes].flatMap((box) => [box.x, right(box)]));
  let free = 0;
  let largest: Rect = { ...area, width: 0, height: 0 };
  for (const [index, x] of edges.entries()) {
    for (const [further, end] of edges.slice(index + 1).entries()) {
      for (const gap of gapsIn({ ...area, x, width: end - x }, boxes)) {
        if (further === 0) free += areaOf(gap);
        if (areaOf(gap) > areaOf(largest)) largest = gap;
      }
    }
  }
  return { share: Math.round((100 * free) / (areaOf(area) || 1)) / 100, largest };
}
