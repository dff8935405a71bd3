// Keeps what the author wrote, for the widths at which it works.

import type { AtRule, Rule } from 'postcss';
import { labelOf } from '../../probe/blame/css.ts';
import { mediaEdges } from '../../probe/breakpoints.ts';
import { blockOf, declarationsIn, following, idiomOf, ruleText } from './idiom.ts';
import type { Attempt, Case, Widths } from './remedy.ts';
import { blocksAround, endOf, indentAt, type Placed, placeOf, startOf } from './sheets.ts';
import { endsOf, roundUp, spanOf } from './span.ts';
import { editOf } from './splices.ts';
import { queryOf } from './wording.ts';

const BOUND = /(?:(min|max)-width\s*:|width\s*([<>])=?)\s*([\d.]+)(px|r?em)/g;
const EM_PX = 16;
/** A defect in so few widths lies between two queries that were meant to meet. */
const GAP_PX = 16;
const MAX_CHANGES = 50;

/** One end of a query. */
interface Bound extends Placed<AtRule> {
  isLower: boolean;
  /** The first width past it, or for a lower bound the first within. */
  edge: number;
  isBlamed: boolean;
  movedTo(edge: number, cost: number): Attempt;
}

function boundsOf({ file, node }: Placed<AtRule>, isBlamed: boolean): Bound[] {
  const prelude = file.text.slice(startOf(node), file.text.indexOf('{', startOf(node)));
  return [...prelude.matchAll(BOUND)].map((match) => {
    const [whole, prefix, sign, number = '', unit = ''] = match;
    const [edge = 0] = mediaEdges(whole);
    const end = match.index + whole.length - unit.length;
    const movedTo = (target: number, cost: number): Attempt => {
      const moved = Number(number) + (target - edge) / (unit === 'px' ? 1 : EM_PX);
      const text = String(Number(moved.toFixed(4)));
      const query = prelude.slice(0, end - number.length) + text + prelude.slice(end);
      const splice = { start: startOf(node), end: startOf(node) + prelude.length, text: query };
      const summary = `Use ${query.trim()} in place of ${prelude.trim()}`;
      return { summary, edits: [editOf(file, [splice])], cost };
    };
    return { file, node, isLower: prefix === 'min' || sign === '>', edge, isBlamed, movedTo };
  });
}

/** The bounds of the queries that the change wrote, or that hold nothing but what it wrote. */
function changedBounds(found: Case): Bound[] {
  const queries = new Map<AtRule, Bound[]>();
  for (const change of found.changes.slice(0, MAX_CHANGES)) {
    const place = placeOf(change, found);
    if (!place) continue;
    for (const node of [...blocksAround(place.node), place.node]) {
      if (node.type !== 'atrule' || queries.has(node)) continue;
      const isOwn =
        (node === place.node && change.kind === 'prelude') || isAdded({ ...place, node }, found);
      if (isOwn) queries.set(node, boundsOf({ ...place, node }, change.isBlamed));
    }
  }
  return [...queries.values()].flat();
}

/** The change added every declaration in it. */
function isAdded({ file, node }: Placed<Rule | AtRule>, { changes }: Case): boolean {
  const starts = changes
    .filter((change) => change.file.url === file.url && change.now && !change.was)
    .map(({ splice }) => splice.start);
  return node.walkDecls((one) => (starts.includes(startOf(one)) ? undefined : false)) !== false;
}

export function moveQuery(found: Case): Attempt[] {
  const [first, last] = endsOf(found);
  const { from, to } = spanOf(found) ?? {};
  const bounds = changedBounds(found);
  return bounds.flatMap(({ node, isLower, edge, isBlamed, movedTo }) => {
    const other = bounds.find((one) => one.node === node && one.isLower !== isLower);
    // A query that no width meets would take the change back.
    const shrunkTo = (target: number, cost: number): Attempt[] => {
      const room = isLower
        ? (other?.edge ?? found.range[1]) - target
        : target - (other?.edge ?? found.range[0]);
      return room > GAP_PX ? [movedTo(target, cost)] : [];
    };
    if (node.name === 'container') {
      if (!isBlamed || !isLower || to === undefined) return [];
      const reach = last - first + 1;
      return [0.5, 1, 2].flatMap((share) => shrunkTo(roundUp(edge + share * reach), 3 + share / 2));
    }
    if (last - first < GAP_PX) {
      if (isLower && edge === last + 1) return [movedTo(first, 1)];
      if (!isLower && edge === first) return [movedTo(last + 1, 1.2)];
      // Or both of them apply there.
      if (!isLower && edge === last + 1) return shrunkTo(first, 1.1);
      if (isLower && edge === first) return shrunkTo(last + 1, 1.3);
    }
    if (!isBlamed) return [];
    if (isLower) return to !== undefined && edge <= first ? shrunkTo(to + 1, 2.2) : [];
    return from !== undefined && edge > last ? shrunkTo(from, 2.4) : [];
  });
}

function wrapRule(rule: Placed, widths: Widths): string {
  const { file, node } = rule;
  const indent = indentAt(file.text, startOf(node));
  const lines = file.text
    .slice(startOf(node), endOf(node))
    .split(/\r?\n/)
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  return blockOf(queryOf(widths), lines, idiomOf(rule)).join(`\n${indent}`);
}

/** Puts the blamed declaration, or its whole rule if that is new, under a query. */
export function confineRule(found: Case): Attempt[] {
  const [change] = found.changes;
  const place = change?.isBlamed && change.now && !change.was ? placeOf(change, found) : undefined;
  const span = spanOf(found);
  if (!change || place?.node.type !== 'rule' || !span) return [];
  if (blocksAround(place.node).some((block) => /^@media.*width/.test(labelOf(block)))) return [];
  const rule = place as Placed;
  const { file, node } = rule;
  const widths = span.to === undefined ? { to: (span.from ?? 0) - 1 } : { from: span.to + 1 };
  const [start, end] = [startOf(node), endOf(node)];
  const keeps = { selector: node.selector, widths };
  const attempts: Attempt[] = [];

  if (isAdded(rule, found)) {
    const edits = [editOf(file, [{ start, end, text: wrapRule(rule, widths) }])];
    const summary = `Keep the rule for ${node.selector} to ${queryOf(widths)}`;
    attempts.push({ summary, edits, keeps, cost: 2.6 });
  }
  const own = declarationsIn(node);
  const blamed = own.find((one) => startOf(one) === change.splice.start);
  if (blamed && own.length > 1) {
    const idiom = idiomOf(rule);
    const value = blamed.value + (blamed.important ? ' !important' : '');
    const lines = blockOf(
      queryOf(widths),
      ruleText(node.selector, [[blamed.prop, value]], idiom),
      idiom,
    );
    const edit = editOf(file, [
      { start: startOf(blamed) - (blamed.raws.before ?? '').length, end: endOf(blamed), text: '' },
      { start: end, end, text: following(lines, indentAt(file.text, start), idiom) },
    ]);
    const summary = `Keep ${change.now} in ${node.selector} to ${queryOf(widths)}`;
    attempts.push({ summary, edits: [edit], keeps, cost: 2.8 });
  }
  return attempts;
}
