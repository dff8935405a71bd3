// Insets of a surface to its content, and gaps between neighbours.

import { sentence } from '../../browser/naming.ts';
import { enclose, indexByRow } from '../../browser/rect.ts';
import {
  AXES,
  axisOf,
  dimension,
  END,
  edgeOf,
  isNear,
  px,
  round,
  SIDES,
  START,
} from '../geometry.ts';
import type { Axis, Place, Side } from '../sketch.ts';
import { holderOf, type Node, type Structure, visibleIn } from '../structure.ts';
import { filledOf, gap, inset, type Term } from './distance.ts';
import { followsFont, type Observation } from './observation.ts';
import { edgesOf, isConfirmed, isInset, type Reading, read, type Span } from './span.ts';
import { hasSameEdge } from './style.ts';

/** Each part along the edge of a group is measured to so many parts of its neighbour. */
const MAX_OPPOSITE = 2;

/** The terms of one side that the other has no equal for. */
function unequalled(terms: Term[], others: Term[]): Term[] {
  const rest = [...terms];
  const isEqual = (a: Term, b: Term): boolean => Math.abs(a.value - b.value) < 0.1;
  const take = (test: (term: Term) => boolean): boolean => {
    const index = rest.findIndex(test);
    return index >= 0 && rest.splice(index, 1).length > 0;
  };
  const unnamed = others.filter(
    (other) => !take((term) => term.property === other.property && isEqual(term, other)),
  );
  for (const other of unnamed) take((term) => isEqual(term, other));
  return rest;
}

/** The page's declaration that accounts for the difference, and the value that it should have. */
function blame(design: Reading, page: Reading): { term: Term; wanted: number; model?: Node } {
  const excess = page.value - design.value;
  const own = unequalled(page.terms, design.terms);
  const theirs = unequalled(design.terms, page.terms);
  const modelOf = (term: Term): Term | undefined =>
    theirs.find((other) => isNear(term.value - other.value, excess));
  const term = own.find(modelOf) ?? own.find(({ value }) => value >= excess) ?? own[0];
  if (term) return { term, wanted: term.value - excess, model: modelOf(term)?.node };

  const { from, to, toSide } = page.span;
  const [lacking] = theirs;
  const isPadding = isInset(page.span) && !lacking?.property.startsWith('margin');
  const node = lacking?.node.twin ?? (isPadding ? from : to);
  const property = lacking?.node.twin
    ? lacking.property
    : `${isPadding ? 'padding' : 'margin'}-${toSide}`;
  const value = page.terms.find((term) => term.node === node && term.property === property)?.value;
  return { term: { node, property, value: value ?? 0 }, wanted: (value ?? 0) - excess };
}

function placeOf({ span, value }: Reading): Place {
  const { from, to, toSide } = span;
  const line = dimension(axisOf(toSide), edgesOf(span), to.part.rect, value);
  const part = isInset(span) ? from.part : to.part;
  return { part, rect: enclose([from.part.rect, to.part.rect]), dimensions: [line] };
}

function subjectOf({ span, terms }: Reading, sides: Set<string>): string {
  const { from, to, toSide } = span;
  const next = to.part.name === from.part.name ? 'the next one' : to.part.name;
  if (!isInset(span)) return `between ${from.part.name} and ${next}, the gap`;
  if (terms.some((term) => term.node !== from || !term.property.startsWith('padding'))) {
    return `from the ${toSide} edge of ${from.part.name} to ${to.part.name}, the space`;
  }
  const alike = SIDES.filter((side) => side === toSide || sides.has(`padding-${side}`));
  return `in ${from.part.name}, the ${sides.size > 2 ? '' : `${alike.join(' and ')} `}padding`;
}

/** Where two edges look alike, the room that only one border takes counts as padding. */
function allowForBorder(design: Reading, page: Reading): Reading {
  const [model, { from, toSide }] = [design.span.from, page.span];
  if (!isInset(page.span) || !hasSameEdge(model, from, toSide)) return design;
  const room = (model.part.border?.[toSide] ?? 0) - (from.part.border?.[toSide] ?? 0);
  return { ...design, value: Math.max(0, design.value + room) };
}

function observe(span: Span): Observation[] {
  const [from, to] = [span.from.twin, span.to.twin];
  const page = from && to && read(span);
  const written = page && read({ ...span, from, to });
  const design = written && allowForBorder(written, page);
  if (!design || !isConfirmed(design, page)) return [];

  const { term, wanted, model } = blame(design, page);
  if (model && followsFont(model, term.node, wanted, term.value)) return [];
  const ends = [span.from, span.to];
  if (ends.some((end) => end.twin && followsFont(end.twin, end, wanted, term.value) && !model)) {
    return [];
  }
  const family = term.property.split('-')[0];
  const change = `${round(term.value)} ${round(wanted)}`;
  return [
    {
      kind: 'spacing',
      property: term.property,
      causes: [`${family} of ${term.node.id}`, `${term.property} ${change}`],
      culprit: term.node,
      rank: page.terms.length + (page.hasSlack || page.isRagged ? 0.5 : 0),
      design: placeOf(design),
      page: placeOf(page),
      tell(all) {
        const alike = all.filter(({ causes }) => causes[1]?.endsWith(` ${change}`));
        const sides = new Set(alike.map(({ property }) => property));
        const names = sides.size === 4 ? family : [...sides].join(' and ');
        const values = `is ${px(page.value)}, the design has ${px(design.value)}`;
        const own = `: a ${term.property} is ${px(term.value)} in place of ${px(wanted)}`;
        const step = `from ${round(term.value)}px to ${round(wanted)}px`;
        return {
          message: `${sentence(subjectOf(page, sides))} ${values}${isNear(term.value, page.value) ? '' : own}.`,
          advice: `Change the ${names} of ${term.node.part.name} ${step}.`,
        };
      },
    },
  ];
}

/** The visible parts of a group that lie along one of its sides, the nearest first. */
function atEdge(node: Node, side: Side): Node[] {
  if (node.isVisible) return [node];
  const edge = edgeOf(node.part.rect, side);
  const away = ({ part }: Node): number => Math.abs(edgeOf(part.rect, side) - edge);
  return visibleIn(node)
    .filter((inner) => inner.twin && inset(node, inner, side))
    .sort((a, b) => away(a) - away(b));
}

function gapsBetween(first: Node, second: Node, axis: Axis): Span[] {
  const isInOrder = first.part.rect[axis] <= second.part.rect[axis];
  const [before, after] = isInOrder ? [first, second] : [second, first];
  if (!gap(before, after, axis)) return [];
  const starts = atEdge(after, START[axis]);
  return atEdge(before, END[axis]).flatMap((from, index) =>
    (index < MAX_OPPOSITE ? starts : starts.slice(0, MAX_OPPOSITE)).map((to) => ({
      from,
      fromSide: END[axis],
      to,
      toSide: START[axis],
    })),
  );
}

function spansAt(node: Node): Span[] {
  const children = filledOf(node);
  const gaps = children
    .slice(1)
    .flatMap((second, index) =>
      AXES.flatMap((axis) => gapsBetween(children[index] as Node, second, axis)),
    );
  if (!node.twin || !node.parent) return gaps;
  const from = holderOf(node);
  return [...SIDES.map((side) => ({ from, fromSide: side, to: node, toSide: side })), ...gaps];
}

export function observeSpacing(
  design: Structure,
  page: Structure,
  misaligned: Observation[],
): Observation[] {
  // In a drawing, the room of a part that the page lacks would count as spacing.
  const lacking = design.nodes.filter(
    ({ isVisible, twin, part, parent }) => isVisible && !twin && !part.markup && !parent?.part.flow,
  );
  const lackingNear = indexByRow(lacking, ({ part }) => part.rect);
  const crossesLacking = ({ design: { dimensions } }: Observation): boolean =>
    dimensions.some(({ from, to }) => {
      const line = enclose([from, to].map((point) => ({ ...point, width: 0, height: 0 })));
      return lackingNear(line).length > 0;
    });
  // So would the room beside a layer that the page aligns to another side.
  const moved = new Set(misaligned.map((observation) => observation.design.part));
  const isLeftOver = ({ to: { twin }, toSide }: Span): boolean =>
    axisOf(toSide) === 'x' && moved.has(twin?.part) && !twin?.parent?.part.flow;
  const spans = page.nodes.flatMap(spansAt).filter((span) => !isLeftOver(span));
  const found = spans.flatMap(observe);
  return found.filter((observation) => !crossesLacking(observation));
}
