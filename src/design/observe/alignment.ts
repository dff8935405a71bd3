// Where content sits in the room that is left over, and what is shifted out of its place.

import type { Rect } from '../../browser/facts.ts';
import { sentence } from '../../browser/naming.ts';
import { enclose } from '../../browser/rect.ts';
import { sum } from '../../report/lists.ts';
import { ALIGN_PROPERTIES } from '../css.ts';
import {
  AXES,
  contentOf,
  dimension,
  END,
  edgeOf,
  insetOf,
  isNear,
  middleOf,
  placeOf,
  px,
  round,
  SLIP_PX,
  START,
} from '../geometry.ts';
import type { Axis, Place } from '../sketch.ts';
import { endsOf, holderOf, keyOf, type Node, pathOf, type Structure } from '../structure.ts';
import { filledOf } from './distance.ts';
import { followsFont, type Observation, placeAt } from './observation.ts';

type Anchor = 'start' | 'middle' | 'end';

/** With less room than this, the anchors cannot be told apart. */
const LEAST_ROOM_PX = 2;
const WORDS: Record<Axis, Record<Anchor, string>> = {
  x: { start: 'aligned left', middle: 'centred', end: 'aligned right' },
  y: { start: 'aligned to the top', middle: 'centred vertically', end: 'aligned to the bottom' },
};
const PROPERTIES = [...ALIGN_PROPERTIES, 'margin-left', 'margin-right', 'margin-top'];
const TEXT_ANCHORS: Record<string, Anchor> = { left: 'start', center: 'middle', right: 'end' };

/** How some siblings sit in their parent. */
interface Seat {
  parent: Node;
  nodes: Node[];
  ends: [Node, Node];
  anchor: Anchor;
}

const rectOf = (nodes: Node[]): Rect => enclose(nodes.map(({ part }) => part.rect));

function anchorOf(room: Rect, nodes: Node[], axis: Axis): Anchor | undefined {
  const [before = 0, after = 0] = [START[axis], END[axis]].map((side) =>
    nodes
      .map(({ part }) => insetOf(room, placeOf(part), side) - (part.margin?.[side] ?? 0))
      .reduce((a, b) => Math.min(a, b)),
  );
  if (before + after < LEAST_ROOM_PX) return undefined;
  if (isNear(before, 0)) return 'start';
  if (isNear(after, 0)) return 'end';
  return Math.abs(before - after) <= 1 ? 'middle' : undefined;
}

function seatsIn(parent: Node, axis: Axis): Omit<Seat, 'ends'>[] {
  const { flow, role, font, sizing } = parent.part;
  if (role === 'text') {
    const anchor = TEXT_ANCHORS[font?.align ?? ''];
    const hasRoom = axis === 'x' && sizing && sizing.x !== 'hug';
    return hasRoom && anchor ? [{ parent, nodes: [parent], anchor }] : [];
  }
  const children = filledOf(parent);
  if (!flow || children.length === 0) return [];
  const edges = (side: typeof START | typeof END): number[] =>
    children.map(({ part }) => edgeOf(part.rect, side[axis]));
  const lastStart = edges(START).reduce((a, b) => Math.max(a, b));
  const isAbreast = flow.kind !== 'lines' && edges(END).every((end) => end > lastStart + 1);
  const sets = isAbreast ? children.map((child) => [child]) : [children];
  return sets.flatMap((nodes) => {
    const anchor = anchorOf(contentOf(parent.part), nodes, axis);
    return anchor ? [{ parent, nodes, anchor }] : [];
  });
}

/** A drawing names no room, so its layer is held against the room that the page gives. */
function drawnSeats(seats: Seat[], axis: Axis): Seat[] {
  const [seat, second] = seats;
  if (axis === 'y' || !seat || second || seat.ends[0] !== seat.ends[1]) return [];
  const [node] = seat.ends;
  const layer = node.twin;
  if (!layer?.parent || layer.parent.part.flow || seat.parent.part.sizing?.x === 'hug') return [];
  if (layer.part.role === 'text' && layer.part.sizing?.x !== 'hug') return [];

  const parent = holderOf(layer);
  const [around, given] = [holderOf(node).part.rect, contentOf(seat.parent.part)];
  if (!isNear(around.width, parent.part.rect.width)) return [];
  const room = { ...given, x: given.x - around.x + parent.part.rect.x };
  const anchor = anchorOf(room, [layer], axis);
  const moved = offsetOf([layer], axis, seat.anchor) - offsetOf([node], axis, seat.anchor);
  const isElsewhere = anchor && Math.abs(moved) > SLIP_PX;
  return isElsewhere ? [{ parent, nodes: [layer], ends: [layer, layer], anchor }] : [];
}

/** For each stretch of matched parts, from the inside out. */
function seatsOf({ nodes }: Structure, side: 'design' | 'page', axis: Axis): Map<string, Seat[]> {
  const seats = new Map<string, Seat[]>();
  for (const seat of nodes.toReversed().flatMap((node) => seatsIn(node, axis))) {
    const ends = endsOf(seat.nodes);
    if (!ends) continue;
    const key = keyOf(ends, side);
    seats.set(key, [...(seats.get(key) ?? []), { ...seat, ends }]);
  }
  return seats;
}

function offsetOf(nodes: Node[], axis: Axis, anchor: Anchor): number {
  const [inner, outer] = [rectOf(nodes), holderOf(nodes[0] as Node).part.rect];
  if (anchor === 'middle') return middleOf(inner, axis) - middleOf(outer, axis);
  return insetOf(outer, inner, (anchor === 'start' ? START : END)[axis]);
}

function between(nodes: Node[], around: Node, axis: Axis): Place {
  const [inner, outer] = [rectOf(nodes), around.part.rect];
  const dimensions = [START[axis], END[axis]].map((side) =>
    dimension(axis, [edgeOf(outer, side), edgeOf(inner, side)], inner, insetOf(outer, inner, side)),
  );
  return { part: nodes[0]?.part, rect: enclose([inner, outer]), dimensions };
}

/** All that aligns a seat in its surface. Words decide which of these has room to show. */
function rulesOf({ ends: [first] }: Seat): string {
  const holder = holderOf(first);
  const parts = [...pathOf(first, holder), holder].map(({ part }) => part);
  const texts = parts
    .map(({ font }) => font?.align)
    .filter((align, at, all) => align !== all[at - 1]);
  const others = parts.flatMap(({ declared = {} }) =>
    PROPERTIES.filter((name) => name !== 'text-align' && declared[name]).map(
      (name) => name + declared[name],
    ),
  );
  return [...texts, ...others.sort()].join();
}

/** The first aligning declaration that differs, on the parent or on the child. */
function blame(
  design: Seat,
  page: Seat,
): { node: Node; property: string; wanted: string } | undefined {
  const pairs = [
    [design.parent, page.parent],
    [design.nodes[0], page.nodes[0]],
  ] as [Node, Node][];

  for (const [model, node] of pairs) {
    const property = PROPERTIES.find(
      (name) => model.part.declared?.[name] !== node.part.declared?.[name],
    );
    if (property) return { node, property, wanted: model.part.declared?.[property] ?? 'initial' };
  }
  return undefined;
}

function observeSeats(models: Seat[], seats: Seat[], axis: Axis): Observation[] {
  const anchors = new Set(models.map(({ anchor }) => anchor));
  const isComparable =
    models.length === seats.length || !seats.some(({ anchor }) => anchors.has(anchor));
  const level = seats.findIndex(({ anchor }, index) => anchor !== models[index]?.anchor);
  const [design, page] = [models[level], seats[level]];
  if (!isComparable || !design || !page) return [];
  const looksRight = [design, page].some(({ anchor }) =>
    isNear(offsetOf(design.ends, axis, anchor), offsetOf(page.ends, axis, anchor)),
  );
  const isCss = design.parent.part.declared !== undefined;
  const cause = isCss ? blame(design, page) : undefined;
  if (looksRight || (isCss && (!cause || rulesOf(design) === rulesOf(page)))) return [];

  const culprit = cause?.node ?? page.parent;
  const [actual, expected] = [WORDS[axis][page.anchor], WORDS[axis][design.anchor]];
  return [
    {
      kind: 'alignment',
      property: cause?.property ?? 'alignment',
      causes: [`anchor in ${culprit.id}`, `${cause?.property} ${cause?.wanted ?? expected}`],
      culprit,
      design: between(design.nodes, design.parent, axis),
      page: between(page.nodes, page.parent, axis),
      tell: () => ({
        message: `${sentence(page.ends[0].part.name)} is ${actual}, the design has it ${expected}.`,
        advice: cause
          ? `Set the ${cause.property} of ${culprit.part.name} to ${cause.wanted}.`
          : `Have the content of ${culprit.part.name} ${expected}.`,
      }),
    },
  ];
}

function shiftOf(node: Node, axis: Axis): number {
  return node.part.shift?.[axis] ?? 0;
}

function observeShift(page: Node, axis: Axis): Observation[] {
  const design = page.twin;
  if (!design || !page.parent) return [];
  const [modelPath = [], path = []] = [design, page].map((node) => pathOf(node, holderOf(node)));
  const [expected = 0, actual = 0] = [modelPath, path].map((nodes) =>
    sum(nodes.map((node) => shiftOf(node, axis))),
  );
  if (isNear(expected, actual) || followsFont(design, page, expected, actual)) return [];
  const looksRight = (['start', 'middle', 'end'] as const).some((anchor) =>
    isNear(offsetOf([design], axis, anchor), offsetOf([page], axis, anchor)),
  );
  if (looksRight) return [];

  const culprit = path.find((node) => shiftOf(node, axis) !== 0) ?? page;
  const excess = actual - expected;
  const [less, more] = axis === 'x' ? ['further left', 'further right'] : ['higher', 'lower'];
  const start = page.part.rect[axis];
  const line = dimension(axis, [start - excess, start], page.part.rect, Math.abs(excess));
  return [
    {
      kind: 'alignment',
      property: 'offset',
      causes: [`shift of ${culprit.id}`, `shift ${axis} ${round(excess)}`],
      culprit,
      design: placeAt(design),
      page: placeAt(page, line),
      tell: () => ({
        message: `${sentence(culprit.part.name)} sits ${px(Math.abs(excess))} ${excess > 0 ? more : less} than in the design: its offset is ${px(actual)}, the design has ${px(expected)}.`,
        advice: `Correct the ${START[axis]} or the transform that shifts ${culprit.part.name}.`,
      }),
    },
  ];
}

export function observeAlignment(design: Structure, page: Structure): Observation[] {
  return AXES.flatMap((axis) => {
    const models = seatsOf(design, 'design', axis);
    const seats = [...seatsOf(page, 'page', axis)].reverse();
    return [
      ...seats.flatMap(([key, own]) =>
        observeSeats(models.get(key) ?? drawnSeats(own, axis), own, axis),
      ),
      ...page.nodes.flatMap((node) => observeShift(node, axis)),
    ];
  });
}
