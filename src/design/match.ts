// Pairs the visible parts of two structures, level by level. Words count only where they agree.

import { sum } from '../report/lists.ts';
import { isSameColour } from './colour.ts';
import { AXES, END, edgeOf, middleOf, SIDES } from './geometry.ts';
import { isDivider } from './redraw.ts';
import type { Axis, Part } from './sketch.ts';
import { hasBorder, type Node, pathOf, visibleIn } from './structure.ts';

/** How far, beyond the difference in number, a part may be from its counterpart's position. */
const BAND = 12;
const MAX_BAND = 200;
/** The price of leaving out one visible part. A pair costs less than two of these, or is none. */
const UNMATCHED = 1;
const MAX_DISSOLVED = 8;
/** A part that is out of order must be this alike and this near. */
const STRAY_COST = 0.5;

/** How much the distance between two parts counts against their being a pair. */
const NEARNESS_IN_ORDER = 0.05;
const NEARNESS_BY_PLACE = 0.6;

interface Matching {
  pairs: [Node, Node][];
  cost: number;
}

const differs = (a: unknown, b: unknown): number =>
  a !== undefined && b !== undefined && a !== b ? 1 : 0;
const apart = (a: number = 0, b: number = 0): number => Math.abs(a - b) / Math.max(a, b, 1);

function markupCost(a: Part, b: Part): number {
  if (!a.markup || !b.markup) return 0;
  const shared = a.markup.filter((name) => b.markup?.includes(name)).length;
  return 1 - shared / Math.max(a.markup.length, b.markup.length);
}

const sizeCost = (a: Part, b: Part): number =>
  0.2 * (apart(a.rect.width, b.rect.width) + apart(a.rect.height, b.rect.height));

function lookCost(a: Part, b: Part): number {
  if (a.role === 'text') {
    const font = Math.min(1, 4 * apart(a.font?.size, b.font?.size));
    const colour = isSameColour(a.colour, b.colour) ? 0 : 0.2;
    const words = a.text?.trim() === b.text?.trim() ? 0 : 0.15;
    return 0.4 * font + 0.2 * differs(a.font?.weight, b.font?.weight) + colour + words;
  }
  if (isDivider(a) && isDivider(b) && hasBorder(a) !== hasBorder(b)) return sizeCost(a, b);
  const fill = isSameColour(a.background, b.background) ? 0 : 0.25;
  const borders = SIDES.some((side) => !a.border?.[side] !== !b.border?.[side]) ? 0.25 : 0;
  return fill + borders + sizeCost(a, b);
}

function roleCost(a: Node, b: Node): number {
  if (a.part.role === b.part.role) return 0;
  // An icon may be a picture, and a picture a background.
  const isPicture = ({ part, weight }: Node): boolean =>
    /image|icon/.test(part.role) || (weight === 1 && !!part.hasPattern && !hasBorder(part));
  if (isPicture(a) && isPicture(b)) return 0.4;
  // A design often has an empty box where the picture will be.
  const isPlaceholder = a.part.role === 'surface' && a.weight === 1 && !isDivider(a.part);
  return isPlaceholder && b.part.role === 'image' ? 0.6 : Number.POSITIVE_INFINITY;
}

/** Its markup tells the icon of one link from that of the next. */
const contextOf = (node: Node): Part => node.parent?.part ?? node.part;

function pairCost(design: Node, page: Node, scope: [Node, Node], nearness: number): number {
  const role = roleCost(design, page);
  if (!Number.isFinite(role)) return role;
  const [a, b] = [design.part, page.part];
  const offsets = AXES.map((axis) => {
    const [from, to] = [scope[0].part.rect[axis], scope[1].part.rect[axis]];
    const atStart = Math.abs(a.rect[axis] - from - (b.rect[axis] - to));
    const atMiddle = Math.abs(middleOf(a.rect, axis) - from - (middleOf(b.rect, axis) - to));
    const offset = Math.min(atStart, atMiddle);
    return offset / (offset + 100);
  });
  const markup = 0.25 * markupCost(a, b) + 0.05 * markupCost(contextOf(design), contextOf(page));
  const content = UNMATCHED * Math.abs(design.weight - page.weight);
  return role + lookCost(a, b) + markup + content + nearness * sum(offsets);
}

/** The cheapest pairing that keeps the order, found within a band so that it stays linear. */
function matchInOrder(design: Node[], page: Node[], scope: [Node, Node]): Matching {
  interface Cell {
    cost: number;
    previous?: Cell;
    pair?: [Node, Node];
  }
  const band = BAND + Math.min(MAX_BAND, Math.abs(design.length - page.length));
  const slope = page.length / Math.max(1, design.length);
  let above = new Map<number, Cell>();
  for (let row = 0; row <= design.length; row++) {
    const cells = new Map<number, Cell>();
    const last = Math.min(page.length, Math.ceil((row + 1) * slope) + band);
    for (let column = Math.max(0, Math.floor(row * slope) - band); column <= last; column++) {
      const [a, b] = [design[row - 1], page[column - 1]];
      let best: Cell = { cost: a || b ? Number.POSITIVE_INFINITY : 0 };
      const consider = (previous: Cell | undefined, price: number, pair?: [Node, Node]): void => {
        if (previous && previous.cost + price < best.cost) {
          best = { cost: previous.cost + price, previous, pair };
        }
      };
      if (a) consider(above.get(column), UNMATCHED * a.weight);
      if (b) consider(cells.get(column - 1), UNMATCHED * b.weight);
      if (a && b) consider(above.get(column - 1), pairCost(a, b, scope, NEARNESS_IN_ORDER), [a, b]);
      cells.set(column, best);
    }
    above = cells;
  }
  const end = above.get(page.length);
  const pairs: [Node, Node][] = [];
  for (let cell = end; cell; cell = cell.previous) if (cell.pair) pairs.push(cell.pair);
  return { pairs, cost: end?.cost ?? 0 };
}

/** For parts whose order says nothing: the most alike and nearest first. */
function matchByPlace(
  design: Node[],
  page: Node[],
  scope: [Node, Node],
  limit: number,
): Matching['pairs'] {
  const byHeight = (a: Node, b: Node): number => a.part.rect.y - b.part.rect.y;
  const others = page.toSorted(byHeight);
  const band = 2 * BAND + Math.min(MAX_BAND, Math.abs(design.length - page.length));
  const candidates = design.toSorted(byHeight).flatMap((a, position) => {
    const near = others.slice(Math.max(0, position - band), position + band);
    return near.map((b) => ({ a, b, cost: pairCost(a, b, scope, NEARNESS_BY_PLACE) }));
  });
  const left = new Set([...design, ...page]);
  const pairs: Matching['pairs'] = [];
  const possible = candidates.filter(
    ({ a, b, cost }) => cost < Math.min(limit, UNMATCHED * (a.weight + b.weight)),
  );
  for (const { a, b } of possible.sort((one, other) => one.cost - other.cost)) {
    if (!left.has(a) || !left.has(b)) continue;
    left.delete(a);
    left.delete(b);
    pairs.push([a, b]);
  }
  return pairs;
}

/** Whether two parts lie in one order in the design and in the other on the page. */
function isCrossed([a, b]: [Node, Node], [c, d]: [Node, Node]): boolean {
  const orderOf = (axis: Axis, one: Node, other: Node): number => {
    const ends = (first: Node, second: Node): number =>
      Number(edgeOf(first.part.rect, END[axis]) <= second.part.rect[axis] + 1);
    return ends(one, other) - ends(other, one);
  };
  const [drawn, built] = [orderOf('y', a, c), orderOf('y', b, d)];
  if (drawn || built) return drawn * built < 0;
  return orderOf('x', a, c) * orderOf('x', b, d) < 0;
}

/** The layers of a drawing may be in reading order, in its reverse, or in none. */
function matchDrawing(design: Node[], page: Node[], scope: [Node, Node]): Matching {
  const matchings = [
    matchInOrder(design, page, scope).pairs,
    matchInOrder(design.toReversed(), page, scope).pairs,
    matchByPlace(design, page, scope, Number.POSITIVE_INFINITY),
  ].map((pairs) => {
    const sorted = pairs.toSorted(([, a], [, b]) => a.id - b.id);
    const crossings = sorted.filter((pair, at) => isCrossed(sorted[at - 1] ?? pair, pair)).length;
    const paired = new Set(pairs.flat());
    const left = [...design, ...page].filter((node) => !paired.has(node));
    const costs = pairs.map(([a, b]) => pairCost(a, b, scope, NEARNESS_IN_ORDER));
    return {
      pairs,
      cost: sum(costs) + UNMATCHED * (crossings + sum(left.map(({ weight }) => weight))),
    };
  });
  return matchings.reduce((best, next) => (next.cost < best.cost ? next : best));
}

function matchSiblings(design: Node[], page: Node[], scope: [Node, Node]): Matching {
  const isDrawnFreely = (node: Node): boolean =>
    pathOf(node, scope[0]).some(({ parent }) => !parent?.part.flow && parent?.children[1]);
  if (design.some(isDrawnFreely)) return matchDrawing(design, page, scope);
  const { pairs, cost } = matchInOrder(design, page, scope);
  const paired = new Set(pairs.flat());
  const rest = (nodes: Node[]): Node[] => nodes.filter((node) => !paired.has(node));
  const strays = matchByPlace(rest(design), rest(page), scope, STRAY_COST);
  return { pairs: [...pairs, ...strays], cost };
}

/** Surfaces that may lack a counterpart although their content has one. */
function doubtful(nodes: Node[], { pairs }: Matching): Node[] {
  const alike = new Set(pairs.filter(([a, b]) => a.weight === b.weight).flat());
  return nodes.filter((node) => node.weight > 1 && !alike.has(node));
}

function matchInside(scope: [Node, Node]): void {
  let sides = scope.map(visibleIn) as [Node[], Node[]];
  let best = matchSiblings(...sides, scope);
  let dissolved = 0;
  for (const side of [0, 1] as const) {
    const surfaces = doubtful(sides[side], best);
    const choices = [surfaces, ...surfaces.slice(0, MAX_DISSOLVED).map((node) => [node])];
    for (const choice of surfaces.length > 0 ? choices : []) {
      const present = new Set(sides[side]);
      const chosen = new Set(choice.filter((node) => present.has(node)));
      const opened = sides[side].flatMap((node) => (chosen.has(node) ? visibleIn(node) : [node]));
      const tried = sides.with(side, opened) as [Node[], Node[]];
      const matching = matchSiblings(...tried, scope);
      const price = dissolved + UNMATCHED * chosen.size;
      if (matching.cost + price >= best.cost + dissolved) continue;
      [sides, best, dissolved] = [tried, matching, price];
    }
  }
  for (const [design, page] of best.pairs) match(design, page);
}

/** Makes two parts each other's twin, and so all inside them that correspond. */
export function match(design: Node, page: Node): void {
  design.twin = page;
  page.twin = design;
  if (design.weight > 1 && page.weight > 1) matchInside([design, page]);
}
