// Writes a remedy into a style sheet or a <style> block.

import type { Declaration } from 'postcss';
import { labelOf } from '../../probe/blame/css.ts';
import type { Splice } from '../../probe/blame/difference.ts';
import { blockOf, declarationsIn, following, idiomOf, ruleText } from './idiom.ts';
import type { Attempt, Case, Remedy } from './remedy.ts';
import {
  blocksAround,
  endOf,
  indentAt,
  isQuery,
  type Placed,
  placeOf,
  queriesAround,
  rulesIn,
  startOf,
} from './sheets.ts';
import { editOf } from './splices.ts';
import { forChildren, queryOf, summaryOf } from './wording.ts';

const COSTS = { changedRule: 0, oldRule: 0.3, newRule: 0.5, nameless: 0.6, important: 1.5 };
/** Such a selector reaches elements that have nothing to do with the defect. */
const NAMELESS = /(^|\s)(div|span)$/;

type Entry = [property: string, value: string];

/** The rules that the change wrote in, the blamed one first. */
function changedRules(found: Case): Placed[] {
  return found.changes
    .slice(0, 50)
    .map((change) => placeOf(change, found))
    .filter((place): place is Placed => place?.node.type === 'rule');
}

function replacedIn({ node }: Placed, { replaces }: Remedy): Declaration | undefined {
  return declarationsIn(node).findLast(
    ({ prop, value }) => prop === replaces?.property && value.trim() === replaces.value,
  );
}

/** The rule that has the remedy's selector, under its queries, and what it replaces. */
function homeOf(remedy: Remedy, rules: Placed[]): Placed | undefined {
  const { selector, replaces, within } = remedy;
  return rules.find((rule) => {
    if (rule.node.selector !== selector || declarationsIn(rule.node).length === 0) return false;
    if (replaces && !replacedIn(rule, remedy)) return false;
    return (replaces && !within) || String(queriesAround(rule.node)) === String(within ?? []);
  });
}

function intoRule(rule: Placed, remedy: Remedy, entries: Entry[]): Splice[] {
  const { text } = rule.file;
  const { colon, space } = idiomOf(rule);
  const own = declarationsIn(rule.node);
  const replaced = replacedIn(rule, remedy);
  const anchor = replaced ?? (own.at(-1) as Declaration);
  const isAlone = own.every(({ raws }) => raws.before?.includes('\n'));
  const separator = `;${isAlone ? `\n${indentAt(text, startOf(anchor))}` : space}`;
  const valueEnd = (node: Declaration): number =>
    startOf(node) + text.slice(startOf(node), endOf(node)).replace(/\s*;?$/, '').length;
  const write = ([property, value]: Entry, old?: Declaration): string =>
    `${property}${colon}${value}${old?.important && !value.includes('!') ? ' !important' : ''}`;

  const splices: Splice[] = [];
  const added: string[] = [];
  for (const entry of entries) {
    const old = own.findLast((node) => node.prop === entry[0] && node !== replaced);
    if (old) splices.push({ start: startOf(old), end: valueEnd(old), text: write(entry, old) });
    else added.push(write(entry, replaced));
  }
  const end = valueEnd(anchor);
  if (replaced && added.length === 0) {
    const start = startOf(replaced) - (replaced.raws.before ?? '').length;
    splices.push({ start, end: endOf(replaced), text: '' });
  } else if (replaced) splices.push({ start: startOf(replaced), end, text: added.join(separator) });
  else if (added.length > 0)
    splices.push({ start: end, end, text: separator + added.join(separator) });
  return splices;
}

/** A later rule cannot take a declaration away, only set it back. */
export function resetOf({ replaces, set }: Remedy): Entry[] {
  if (!replaces || replaces.property in set) return [];
  return [[replaces.property, replaces.property.startsWith('max-') ? 'none' : 'auto']];
}

function afterRule(neighbour: Placed, remedy: Remedy, entries: Entry[]): Splice[] {
  const { selector, widths, within = [] } = remedy;
  const { node, file } = neighbour;
  const idiom = idiomOf(neighbour);
  const isInside = !widths && String(queriesAround(node)) === String(within);
  const outer = blocksAround(node).find(
    (block) => block.type === 'rule' || (!isInside && isQuery(labelOf(block))),
  );
  const anchor = outer ?? node;
  // The defect's own widths say more than the author's query around them.
  const kept = within.filter((query) => !/^@media[^,]*width/.test(query));
  const repeated = isInside && !outer ? [] : within;
  const queries = widths ? [...kept, queryOf(widths)] : repeated;
  const own = ruleText(selector, [...resetOf(remedy), ...entries], idiom);
  const rest = forChildren(remedy);
  const lines = queries.reduceRight(
    (inner, query) => blockOf(query, inner, idiom),
    [...own, ...(rest ? ruleText(rest.selector, Object.entries(rest.set), idiom) : [])],
  );
  const end = endOf(anchor);
  return [{ start: end, end, text: following(lines, indentAt(file.text, startOf(anchor)), idiom) }];
}

/** `.card p` and `.card.wide` extend `.card`, and `.card-list` does not. */
const extendsSelector = (selector: string, start: string): boolean =>
  selector.startsWith(start) && !/^[\w\\-]/.test(selector.slice(start.length));

export function writeRule(remedy: Remedy, found: Case): Attempt[] {
  const changed = changedRules(found);
  const all = rulesIn(found).filter(({ node }) => declarationsIn(node).length > 0);
  const home = homeOf(remedy, changed) ?? homeOf(remedy, all.toReversed());
  // What it replaces stands elsewhere: inline, or in the source of a build.
  if (remedy.replaces && !home) return [];

  const attempt = (rule: Placed, write: typeof intoRule, cost: number, suffix = ''): Attempt => {
    const entries = Object.entries(remedy.set).map(
      ([name, value]): Entry => [name, value + suffix],
    );
    const rest = forChildren(remedy);
    const more = rest && write === intoRule ? afterRule(rule, rest, Object.entries(rest.set)) : [];
    const splices = write(rule, remedy, entries);
    const edits = [editOf(rule.file, [...splices, ...more])];
    return { summary: summaryOf(remedy), edits, cost };
  };
  const ways: [Placed, typeof intoRule, number][] = [];
  if (home && !remedy.widths) {
    ways.push([home, intoRule, changed.includes(home) ? COSTS.changedRule : COSTS.oldRule]);
  }
  if (!remedy.replaces || remedy.widths) {
    const blamed = found.changes[0]?.isBlamed ? changed[0] : undefined;
    const last = all.findLast(({ file }) => file.type === 'Stylesheet') ?? all.at(-1);
    const neighbours = new Set([remedy.widths && home, blamed, last].filter((one) => !!one));
    const cost = COSTS.newRule + (NAMELESS.test(remedy.selector) ? COSTS.nameless : 0);
    for (const one of neighbours) ways.push([one, afterRule, cost + ways.length / 10]);
  }
  // Forced on a selector that the author did not touch, it would restyle pages that nobody looked at.
  const mayForce = changed.some(({ node }) => extendsSelector(remedy.selector, node.selector));
  const forced = mayForce ? ways.slice(0, 2) : [];
  return [
    ...ways.map(([rule, write, cost]) => attempt(rule, write, cost)),
    ...forced.map(([rule, write, cost]) =>
      attempt(rule, write, cost + COSTS.important, ' !important'),
    ),
  ];
}
