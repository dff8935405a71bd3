// Widths and heights that a number sets, on a visible part or on a group around it.

import { sentence } from '../../browser/naming.ts';
import { touches } from '../../browser/rect.ts';
import { bindingOf, SIZE_PROPERTIES } from '../css.ts';
import {
  AXES,
  dimension,
  END,
  edgeOf,
  isNear,
  LENGTH,
  px,
  round,
  SLIP_PX,
  START,
} from '../geometry.ts';
import type { Axis, Place } from '../sketch.ts';
import { endsOf, keyOf, type Node, type Structure, subtreeOf } from '../structure.ts';
import { followsFont, type Observation, placeAt } from './observation.ts';

const lengthOf = ({ part }: Node, axis: Axis): number => part.rect[LENGTH[axis]];

/** Each visible part or stretch of them with the groups around it, from the inside out. */
function shellsOf({ nodes }: Structure, side: 'design' | 'page'): Map<string, Node[]> {
  const shells = new Map<string, Node[]>();
  for (const node of nodes.toReversed()) {
    const ends = node.part.role === 'text' ? undefined : endsOf([node]);
    if (!ends) continue;
    const key = keyOf(ends, side);
    shells.set(key, [...(shells.get(key) ?? []), node]);
  }
  return shells;
}

function declarationsOf({ part }: Node, axis: Axis): string {
  return SIZE_PROPERTIES[axis].map((name) => part.declared?.[name] ?? '').join('');
}

/** A layer that is a fraction of a pixel long was stretched to fit, not given a number. */
function isFixed(node: Node, axis: Axis): boolean {
  const isChosen =
    node.part.declared !== undefined || Number.isInteger(round(lengthOf(node, axis)));
  return isChosen && node.part.sizing?.[axis] === 'fixed';
}

const isShare = ({ part }: Node, axis: Axis): boolean =>
  /^\d\d?(\.\d+)?%$/.test(part.declared?.[LENGTH[axis]] ?? '');

/** The innermost box with a set length that the other side neither measures nor declares. */
function oddOne(shell: Node[], others: Node[], axis: Axis): Node | undefined {
  const isMet = (node: Node): boolean => {
    const declared = declarationsOf(node, axis);
    const peers = node.twin ? [node.twin] : others;
    return (
      peers.some((other) => isNear(lengthOf(other, axis), lengthOf(node, axis))) ||
      others.some((other) => declared !== '' && declared === declarationsOf(other, axis))
    );
  };
  return shell.find((node) => (isFixed(node, axis) || isShare(node, axis)) && !isMet(node));
}

/** Whether a length that no number sets would be the same with the other side's content. */
function isSettled(node: Node, axis: Axis): boolean {
  if (isShare(node, axis)) return false;
  if (node.part.sizing?.[axis] === 'fill' && node.part.role !== 'image') return axis === 'x';
  return subtreeOf(node).every((inner) => {
    const { role, text } = inner.part;
    if (role === 'image' || role === 'icon') return isFixed(inner, axis) || inner !== node;
    if (role !== 'text') return true;
    if (axis === 'x')
      return text === inner.twin?.part.text && !!inner.twin?.part.markup === !!inner.part.markup;
    return inner.twin !== undefined && isNear(lengthOf(inner, axis), lengthOf(inner.twin, axis));
  });
}

function measured(node: Node, axis: Axis): Place {
  const { rect } = node.part;
  const span: [number, number] = [edgeOf(rect, START[axis]), edgeOf(rect, END[axis])];
  return placeAt(node, dimension(axis, span, rect, lengthOf(node, axis)));
}

function observe(design: Node, page: Node, axis: Axis): Observation[] {
  const [expected, actual] = [lengthOf(design, axis), lengthOf(page, axis)];
  if (isNear(expected, actual) || followsFont(design, page, expected, actual)) return [];
  const length = LENGTH[axis];
  const property = bindingOf(page.part, axis) ?? length;
  const written = page.part.declared?.[property];
  const wanted = written?.endsWith('px')
    ? `${round(Number.parseFloat(written) + expected - actual)}px`
    : (design.part.declared?.[property] ?? `${round(expected)}px`);
  return [
    {
      kind: 'size',
      property,
      causes: [`size of ${page.id}`, `${length} ${written ?? actual} ${wanted}`],
      culprit: page,
      design: measured(design, axis),
      page: measured(page, axis),
      tell(all) {
        const { name } = page.part;
        const own = all.filter(({ culprit }) => culprit === page);
        const sizeOf = (node: Node): string =>
          `${round(lengthOf(node, 'x'))} × ${px(lengthOf(node, 'y'))}`;
        const message =
          own.length > 1
            ? `${sentence(name)} is ${sizeOf(page)}, the design has ${sizeOf(design)}.`
            : `The ${length} of ${name} is ${px(actual)}, the design has ${px(expected)}.`;
        const also = own.length > 1 ? ', and its other length likewise' : '';
        return { message, advice: `Set the ${property} of ${name} to ${wanted}${also}.` };
      },
    },
  ];
}

/** `others` are the deviations of other kinds, which may explain a length that no number sets. */
export function observeSizes(
  design: Structure,
  page: Structure,
  others: Observation[],
): Observation[] {
  const designShells = shellsOf(design, 'design');
  const certain: Observation[] = [];
  const oneSided: Observation[] = [];
  for (const [key, shell] of shellsOf(page, 'page')) {
    const model = designShells.get(key) ?? [];
    for (const axis of AXES) {
      const [expected, actual] = [oddOne(model, shell, axis), oddOne(shell, model, axis)];
      if (expected && actual && isShare(expected, axis) === isShare(actual, axis)) {
        const isAlike = !!expected.twin === !!actual.twin;
        const isSlip = Math.abs(lengthOf(expected, axis) - lengthOf(actual, axis)) <= SLIP_PX;
        if (isAlike || isSlip) certain.push(...observe(expected, actual, axis));
        continue;
      }
      const set = expected ?? actual;
      const free = set?.twin ?? (expected ? shell : model).find((node) => !node.twin);
      if (!set?.parent || !free || !isFixed(set, axis) || !isSettled(free, axis)) continue;
      if (Math.abs(lengthOf(set, axis) - lengthOf(free, axis)) > SLIP_PX) continue;
      oneSided.push(...(expected ? observe(set, free, axis) : observe(free, set, axis)));
    }
  }
  const movers = [...others, ...certain].filter(({ kind }) => !/colour|radius/.test(kind));
  const isSameRoom = isNear(design.root.part.rect.width, page.root.part.rect.width);
  const isExplained = ({ culprit, property, page: { rect } }: Observation): boolean => {
    const fills = culprit.part.sizing?.x === 'fill' && property === 'width';
    if (fills) return !isSameRoom || movers.length > 0;
    return movers.some((mover) => touches(mover.page.rect, rect));
  };
  // A part that is too high makes all around it too high, and comes before them here.
  for (const observation of oneSided) {
    if (isExplained(observation)) continue;
    certain.push(observation);
    movers.push(observation);
  }
  return certain.reverse();
}
