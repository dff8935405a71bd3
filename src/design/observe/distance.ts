// Distances between visible parts, as the sum of what sets them in every group on the way.
// Words change how much room is left over, never that sum.

import { memoise } from '../../browser/scene.ts';
import { sum } from '../../report/lists.ts';
import {
  axisOf,
  END,
  edgeOf,
  insetOf,
  isNear,
  isStart,
  LENGTH,
  placeOf,
  START,
} from '../geometry.ts';
import type { Axis, Side } from '../sketch.ts';
import { forkOf, type Node, pathOf } from '../structure.ts';

/** One declaration's share of a distance. */
export interface Term {
  node: Node;
  property: string;
  value: number;
}

export interface Distance {
  /** Without the room that is left over. */
  value: number;
  terms: Term[];
  /** Room is left over, so the value is only the least that the distance can be. */
  hasSlack?: boolean;
  /** It ends where a line of text happens to end. */
  isRagged?: boolean;
  /** It was drawn, not declared. */
  isDrawn?: boolean;
}

/** The widest space between two words, in em. */
const SPACE_EM = 0.65;
/** These centre their words in the height that they are given. */
const CONTROL = /^(input|select|button)$/;

const total = (terms: Term[]): number => sum(terms.map((term) => term.value));
const termOf = (node: Node, property: string, value: number = 0): Term[] =>
  value === 0 ? [] : [{ node, property, value }];
const ownMargin = (node: Node, side: Side): Term[] =>
  termOf(node, `margin-${side}`, node.part.margin?.[side]);

const flowOf = memoise((node: Node): Node[] =>
  node.children.filter((child) => !child.part.isAbsolute),
);
export const filledOf = memoise((node: Node): Node[] =>
  flowOf(node).filter((child) => child.weight > 0),
);

/** The child whose margin on that side collapses through its parent's edge. */
function escaping(parent: Node, side: Side): Node | undefined {
  const { flow, padding, border, rect } = parent.part;
  if (flow?.kind !== 'block' || axisOf(side) === 'x' || padding?.[side] || border?.[side]) return;
  const child = filledOf(parent).at(isStart(side) ? 0 : -1);
  return child && isNear(insetOf(rect, placeOf(child.part), side), 0) ? child : undefined;
}

function marginsOf(node: Node, side: Side): Term[] {
  const inner = escaping(node, side);
  return [...ownMargin(node, side), ...(inner ? marginsOf(inner, side) : [])];
}

function collapse(margins: Term[]): Term[] {
  const sorted = margins.toSorted((a, b) => a.value - b.value);
  const lowest = sorted.slice(0, 1).filter((term) => term.value < 0);
  return [...lowest, ...sorted.slice(-1).filter((term) => term.value > 0)];
}

/** The empty siblings next to a node, up to the next one that shows something. */
function spacersBeside(node: Node, step: 1 | -1): Node[] {
  const spacers: Node[] = [];
  for (let position = node.position + step; ; position += step) {
    const sibling = node.parent?.children[position];
    if (sibling?.part.isAbsolute) continue;
    if (!sibling || sibling.weight > 0) return spacers;
    spacers.push(sibling);
  }
}

/** The ways in which margins and spacers can add up. The measured distance tells which holds. */
function readings(parent: Node, axis: Axis, ends: Term[][], spacers: Node[]): Term[][] {
  const around = spacers.flatMap((node) => [START, END].map((at) => ownMargin(node, at[axis])));
  const gap = parent.part.flow?.gap[axis];
  const lengths = spacers.flatMap((node) => {
    const isSet = node.part.sizing?.[axis] === 'fixed';
    const length = termOf(node, LENGTH[axis], isSet ? node.part.rect[LENGTH[axis]] : 0);
    return [...length, ...termOf(parent, 'gap', gap)];
  });
  const apart = (margins: Term[][]): Term[] => margins.flatMap(collapse);
  const plain = [apart(ends), [...apart([...ends, ...around]), ...lengths]];
  if (parent.part.flow?.kind !== 'block' || axis === 'x') return plain;
  return [collapse(ends.flat()), [...collapse([...ends, ...around].flat()), ...lengths], ...plain];
}

function explain(measured: number, options: Term[][], leeway: number = 0): Distance | undefined {
  const fits = (terms: Term[]): boolean => {
    const rest = measured - total(terms);
    return isNear(rest, 0) || (rest > 0 && rest <= leeway);
  };
  const terms = options.find(fits);
  return terms && { value: total(terms), terms };
}

const drawn = (value: number): Distance | undefined =>
  value >= 0 ? { value, terms: [], isDrawn: true } : undefined;

/** Whether nothing lies between a child and that side of its parent. */
function isOutermost(parent: Node, child: Node, side: Side): boolean {
  const siblings = filledOf(parent);
  const own = insetOf(parent.part.rect, child.part.rect, side);
  const isBefore = (other?: Node): boolean =>
    other !== undefined &&
    other !== child &&
    insetOf(parent.part.rect, other.part.rect, side) + other.part.rect[LENGTH[axisOf(side)]] / 2 <
      own;
  if (parent.part.flow?.kind === 'lines' && axisOf(side) === 'x') {
    return !isBefore(siblings[0]) && !isBefore(siblings.at(-1));
  }
  const { kind } = parent.part.flow ?? {};
  const isAcross = axisOf(side) === 'y' && kind === 'row';
  const isStack = axisOf(side) === 'y' && (kind === 'block' || kind === 'column');
  if (isStack) return child === siblings.at(isStart(side) ? 0 : -1);
  return (
    (isAcross && siblings.length < 3) || (!isBefore(siblings[0]) && !isBefore(siblings.at(-1)))
  );
}

function pinned(child: Node, outer: Node, side: Side): Distance | undefined {
  const pin = child.part.pins?.[side];
  const measured = insetOf(outer.part.rect, placeOf(child.part), side);
  const terms = [...termOf(child, side, pin), ...ownMargin(child, side)];
  if (pin === undefined) return undefined;
  return explain(measured - (outer.part.border?.[side] ?? 0), [terms]);
}

/** From the inside of a parent's border to a child. */
function stepIn(parent: Node, child: Node, side: Side): Distance | undefined {
  const { flow, padding, border, rect, markup, sizing } = parent.part;
  const axis = axisOf(side);
  const outer = insetOf(rect, placeOf(child.part), side);
  const measured = outer - (border?.[side] ?? 0);
  if (child.part.pins) return pinned(child, parent, side);
  if (!flow || child.part.isAbsolute) return drawn(measured);
  if (escaping(parent, side) === child) return { value: 0, terms: [] };

  const own = termOf(parent, `padding-${side}`, padding?.[side]);
  const spacers = spacersBeside(child, isStart(side) ? -1 : 1);
  const options = readings(parent, axis, [marginsOf(child, side)], spacers).map((terms) => [
    ...own,
    ...terms,
  ]);
  // Figma's strokes take no room, and a table's cells share their borders.
  const exact = [measured, outer, (measured + outer) / 2].map((room) => explain(room, options));
  const firm = exact.find(Boolean);
  if (firm || !isOutermost(parent, child, side)) return firm;

  const terms = options[0] ?? [];
  const least = { value: total(terms), terms };
  if (flow.kind === 'lines' && axis === 'y') {
    const isCentred = CONTROL.test(markup?.[0] ?? '') && sizing?.y === 'fixed';
    return { ...least, hasSlack: isCentred };
  }
  if (flow.kind === 'lines' && child.part.role === 'text') return { ...least, isRagged: true };
  return { ...least, hasSlack: true };
}

function stepAcross(parent: Node, before: Node, after: Node, axis: Axis): Distance | undefined {
  const { flow, font } = parent.part;
  const measured =
    edgeOf(placeOf(after.part), START[axis]) - edgeOf(placeOf(before.part), END[axis]);
  if (!flow) return drawn(measured);
  const [first, second] = before.position < after.position ? [before, after] : [after, before];
  const spacers = spacersBeside(first, 1);
  const passed = parent.children.slice(first.position + 1, second.position);
  const isInFlow = (node: Node): boolean => !node.part.isAbsolute;
  if (![first, second].every(isInFlow) || passed.filter(isInFlow).length > spacers.length) return;

  const ends = [marginsOf(before, END[axis]), marginsOf(after, START[axis])];
  const gap = termOf(parent, 'gap', flow.gap[axis]);
  const options = readings(parent, axis, ends, spacers).map((terms) => [...gap, ...terms]);
  const firm = explain(measured, options, flow.kind === 'lines' ? SPACE_EM * (font?.size ?? 0) : 0);
  const least = firm ? undefined : explain(measured, options, Number.POSITIVE_INFINITY);
  return least ? { ...least, hasSlack: true } : firm;
}

function join(steps: (Distance | undefined)[]): Distance | undefined {
  const known = steps.filter((step) => step !== undefined);
  if (known.length < steps.length) return undefined;
  return {
    value: sum(known.map((step) => step.value)),
    terms: known.flatMap((step) => step.terms),
    hasSlack: known.some((step) => step.hasSlack),
    isRagged: known.some((step) => step.isRagged),
    isDrawn: known.some((step) => step.isDrawn),
  };
}

/** From the inside of an ancestor's border to a part. */
export function inset(ancestor: Node, node: Node, side: Side): Distance | undefined {
  const steps: (Distance | undefined)[] = [];
  for (const child of pathOf(node, ancestor)) {
    if (child !== node) steps.push(borderOf(child, side));
    const held = pinned(child, ancestor, side);
    steps.push(held ?? (child.parent && stepIn(child.parent, child, side)));
    if (held || !steps.at(-1)) break;
  }
  return join(steps);
}

function borderOf(node: Node, side: Side): Distance {
  return { value: node.part.border?.[side] ?? 0, terms: [] };
}

/** From the end of one part to the start of another, if they are neighbours on that axis. */
export function gap(before: Node, after: Node, axis: Axis): Distance | undefined {
  const [a, b] = forkOf(before, after);
  if (!a.parent || a === b) return undefined;
  const within = (outer: Node, node: Node, side: Side): (Distance | undefined)[] =>
    outer === node ? [] : [inset(outer, node, side), borderOf(outer, side)];
  const across = stepAcross(a.parent, a, b, axis);
  return (
    across && join([...within(a, before, END[axis]), across, ...within(b, after, START[axis])])
  );
}
