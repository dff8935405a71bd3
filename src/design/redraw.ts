// Lines and fills that one side draws on other boxes than the other side does.

import type { Rect } from '../browser/facts.ts';
import { sum } from '../report/lists.ts';
import { alphaOf } from './colour.ts';
import { axisOf, bySide, isNear, isStart, LENGTH, SIDES } from './geometry.ts';
import type { Part, Side } from './sketch.ts';

const THICKEST_PX = 4;

export const isDivider = ({ role, rect, children }: Part): boolean =>
  role === 'surface' && children.length === 0 && Math.min(rect.width, rect.height) <= THICKEST_PX;

export const borderedSides = ({ border, borderColour }: Part): Side[] =>
  SIDES.filter((side) => border?.[side] && alphaOf(borderColour?.[side] ?? 'black') > 0);

/** Keeps getters as getters: a part's `name` is slow to work out, and a spread would call it. */
const copy = (part: Part, changes: Partial<Part>): Part =>
  Object.defineProperties({} as Part, {
    ...Object.getOwnPropertyDescriptors(part),
    ...Object.getOwnPropertyDescriptors(changes),
  });

/** The strip along one side of a rectangle, and the rest. */
function cut(rect: Rect, side: Side, thickness: number): [strip: Rect, rest: Rect] {
  const axis = axisOf(side);
  const length = LENGTH[axis];
  const left = rect[length] - thickness;
  const [stripAt, restAt] = isStart(side) ? [0, thickness] : [left, 0];
  return [
    { ...rect, [axis]: rect[axis] + stripAt, [length]: thickness },
    { ...rect, [axis]: rect[axis] + restAt, [length]: left },
  ];
}

const BARE = { role: 'group', background: undefined, hasPattern: false, hasShadow: false } as const;
const UNPLACED = { margin: undefined, shift: undefined, pins: undefined, isAbsolute: false };
const UNSIZED = { declared: {}, sizing: { x: 'hug', y: 'hug' } } as const;

/** `isInside` says whether the divider lies on the part's fill, or beside it. */
function detach(part: Part, isInside: boolean): Part {
  const [side, second] = borderedSides(part);
  if (!side || second || part.role !== 'surface' || isDivider(part)) return part;
  const thickness = part.border?.[side] ?? 0;
  const [strip, rest] = cut(part.rect, side, thickness);
  const divider = copy(copy(part, { ...BARE, ...UNPLACED, ...UNSIZED }), {
    get name() {
      return `the ${side} border of ${part.name}`;
    },
    role: 'surface',
    rect: strip,
    border: bySide((one) => (one === side ? thickness : 0)),
    padding: undefined,
    radius: undefined,
    children: [],
  });
  const unpainted = { ...BARE, ...UNSIZED };
  const border = bySide((one) => (one === side ? 0 : (part.border?.[one] ?? 0)));
  const box = copy(part, { ...UNPLACED, ...(isInside && unpainted), rect: rest, border });
  return copy(part, {
    ...(!isInside && unpainted),
    border: undefined,
    padding: undefined,
    flow: { kind: axisOf(side) === 'y' ? 'column' : 'row', gap: { x: 0, y: 0 } },
    children: isStart(side) ? [divider, box] : [box, divider],
  });
}

/** Cells that fill a row and are painted alike look like one painted row. */
function joinCells(row: Part): Part {
  const [first, second] = row.children;
  if (row.role !== 'group' || !first || !second) return row;
  const sides = borderedSides(first);
  const paintOf = (cell: Part): string =>
    JSON.stringify([cell.background, cell.border, cell.borderColour?.[sides[0] ?? 'top']]);
  const isPlain = (cell: Part): boolean =>
    cell.role === 'surface' && !cell.hasPattern && !cell.hasShadow && !cell.radius?.some(Boolean);
  const isAlike = (cell: Part): boolean =>
    isPlain(cell) && paintOf(cell) === paintOf(first) && isNear(cell.rect.height, row.rect.height);
  const isFull = isNear(sum(row.children.map(({ rect }) => rect.width)), row.rect.width);
  if (!isFull || !row.children.every(isAlike) || sides.some((side) => axisOf(side) === 'x')) {
    return row;
  }
  const { background, border, borderColour } = first;
  const children = row.children.map((cell) => {
    const rect = sides.reduce((rest, side) => cut(rest, side, border?.[side] ?? 0)[1], cell.rect);
    return copy(cell, { ...BARE, border: undefined, rect });
  });
  return copy(row, { role: 'surface', background, border, borderColour, children });
}

function rewrite(root: Part, change: (part: Part) => Part): Part {
  return copy(root, { children: root.children.map((child) => change(rewrite(child, change))) });
}

const detachInside = (part: Part): Part => detach(part, true);

/** Each gives the same picture by other means. */
export const REDRAWINGS: ((root: Part) => Part)[] = [
  (root) => rewrite(root, joinCells),
  (root) => rewrite(root, (part) => detach(joinCells(part), false)),
  (root) => detachInside(rewrite(root, detachInside)),
];
