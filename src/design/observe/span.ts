// The distance between two edges, and whether a difference in it is a deviation.

import { memoise } from '../../browser/scene.ts';
import { sum } from '../../report/lists.ts';
import { axisOf, edgeOf, isNear, isStart, round, SLIP_PX } from '../geometry.ts';
import type { Side } from '../sketch.ts';
import { holderOf, type Node } from '../structure.ts';
import { type Distance, gap, inset } from './distance.ts';

/** From an edge of one part to an edge of another. An inset starts at the surface. */
export interface Span {
  from: Node;
  fromSide: Side;
  to: Node;
  toSide: Side;
}

export interface Reading extends Distance {
  span: Span;
}

export const isInset = (span: Span): boolean => span.fromSide === span.toSide;
export const edgesOf = ({ from, fromSide, to, toSide }: Span): [number, number] => [
  edgeOf(from.part.rect, fromSide),
  edgeOf(to.part.rect, toSide),
];

export function read(span: Span): Reading | undefined {
  const { from, to, toSide } = span;
  const distance = isInset(span) ? inset(from, to, toSide) : gap(from, to, axisOf(toSide));
  return distance && { ...distance, span };
}

/** As it shows, and how much further it is to the middle of a line of text. */
function shown({ span }: Reading): { length: number; leading: number } {
  const [from, to] = edgesOf(span);
  const lines = [span.from, span.to].filter(({ part }) => part.role === 'text');
  const leading = sum(lines.map(({ part }) => (part.font?.lineHeight ?? 0) / 2));
  const length = isStart(span.toSide) ? to - from : from - to;
  return { length, leading: axisOf(span.toSide) === 'y' ? leading : 0 };
}

/** Whether two readings differ by what was declared, and not by what their words leave over. */
export function isConfirmed(design: Reading, page: Reading): boolean {
  if (isNear(design.value, page.value)) return false;
  const [seenInDesign, seenInPage] = [shown(design), shown(page)];
  const moved = seenInPage.length - seenInDesign.length;
  const leading = seenInPage.leading - seenInDesign.leading;
  // Letters are placed on whole pixels.
  const isUnseen = isNear(moved, 0) || (!isNear(leading, 0) && Math.abs(moved + leading) <= 1);
  const excess = page.value - design.value;
  const isLoose = [design, page].some((side) => side.hasSlack || side.isRagged);
  const isSlip = Math.abs(excess) <= SLIP_PX;
  if (isUnseen && !(isLoose && isInset(page.span))) return false;
  if (design.isDrawn) return !isLoose && isMeant(design, excess);
  if (!isLoose) return true;

  const means = ({ terms }: Reading): string => terms.map((term) => term.property).join();
  const isSameMeans = means(design) === means(page);
  if (isUnseen) return isSlip && isSameMeans && design.terms.length === 1;
  // What is centred moves by half.
  const showsAsDeclared = [excess, excess / 2].some((step) => Math.abs(moved - step) < 0.15);
  return isSlip && (isSameMeans || showsAsDeclared || !(design.hasSlack || page.hasSlack));
}

const hasSameWords: (node: Node) => boolean = memoise(
  ({ part, twin, children }: Node) =>
    part.text?.trim() === twin?.part.text?.trim() && children.every(hasSameWords),
);

/** A drawing does not say whether a distance was meant, or holds room that its words left over. */
function isMeant({ span: { from, to, toSide }, value }: Reading, excess: number): boolean {
  const endsAtText = axisOf(toSide) === 'x' && [from, to].some(({ part }) => part.role === 'text');
  if (endsAtText && Math.abs(excess) > SLIP_PX) return false;
  if (excess > 0 || hasSameWords(holderOf(from))) return true;
  return -excess <= SLIP_PX / 2 && Number.isInteger(round(value));
}
