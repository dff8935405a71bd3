// Remedies that start from a declaration: the change's own first, then the project's older ones.

import type { Box } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import { diffAttribute } from '../../probe/blame/attributes.ts';
import { declarationsIn } from './idiom.ts';
import type { Case, Remedy } from './remedy.ts';
import { BROAD, PSEUDO_ELEMENT, selectorFor } from './selectors.ts';
import { isQuery, queriesAround, rulesIn, splitDeclaration } from './sheets.ts';
import { soften } from './soften.ts';
import { endsOf, spanOf } from './span.ts';
import { isLayout, suspectsOf } from './suspects.ts';
import { setOf } from './wording.ts';

const COSTS = { blamed: 0, changed: 0.4, old: 0.9, narrowValue: 3.2 };

interface Written extends Pick<Remedy, 'box' | 'selector' | 'within' | 'cost'> {
  property: string;
  value: string;
  /** Its value on the base, if it is the blamed one. */
  was?: string;
}

function nearest(boxes: Box[], found: Case): Box | undefined {
  return [...suspectsOf(found).keys()].find((box) => boxes.includes(box));
}

function inChangedRules(found: Case): Written[] {
  const blamed = found.changes.find(({ isBlamed }) => isBlamed);
  return found.changes.flatMap(({ kind, now, was, boxes, selector, context, isBlamed }) => {
    const box = nearest(boxes, found) ?? (selector === blamed?.selector ? boxes[0] : undefined);
    if (kind !== 'declaration' || !now || !box || (!isBlamed && BROAD.test(selector))) return [];
    const [property, value] = splitDeclaration(now);
    const [oldProperty, oldValue] = splitDeclaration(was ?? '');
    const cost = isBlamed ? COSTS.blamed : COSTS.changed;
    const before = isBlamed && oldProperty === property ? oldValue : undefined;
    return [{ box, selector, within: context.filter(isQuery), property, value, was: before, cost }];
  });
}

function inStyleAttributes(found: Case): Written[] {
  const { head, base } = found;
  return [...suspectsOf(found)].flatMap(([box, cost]) => {
    const twin = base && counterpart(box, base, head);
    const { style = '' } = box.element.attributes;
    const old = twin?.element.attributes.style ?? '';
    return diffAttribute('style', '', style).map(({ now = '' }) => {
      const [property, value] = splitDeclaration(now);
      const age = old.includes(now) ? COSTS.old : COSTS.blamed;
      return { box, selector: selectorFor(box, found), property, value, cost: cost + age };
    });
  });
}

async function inOldRules(found: Case): Promise<Written[]> {
  const suspects = suspectsOf(found);
  const names = [...suspects.keys()].flatMap(({ element }) => [
    element.tag,
    element.id,
    ...element.classes,
  ]);
  const rules = rulesIn(found)
    .map(({ node }) => node)
    .filter(
      ({ selector }) =>
        !BROAD.test(selector) &&
        !PSEUDO_ELEMENT.test(selector) &&
        selector.split(/[^\w-]+/).some((name) => name && names.includes(name)),
    );
  const matches = await found.tab.call(
    'matching',
    rules.map(({ selector }) => selector),
  );
  return rules.flatMap((rule, order) => {
    const boxes = (matches[order] ?? []).flatMap((index) => found.head.boxOf.get(index) ?? []);
    const box = nearest(boxes, found);
    if (!box) return [];
    const cost = COSTS.old + (suspects.get(box) ?? 0);
    const place = { box, selector: rule.selector, within: queriesAround(rule), cost };
    return declarationsIn(rule).map(({ prop, value }) => ({ ...place, property: prop, value }));
  });
}

export async function proposeForDeclarations(found: Case): Promise<Remedy[]> {
  // A picture's box is as the author wants it. Only how the picture fills it is wrong.
  if (!isLayout(found) || found.defect.rule === 'distorted-image') return [];
  const [, last] = endsOf(found);
  const widest = found.range[1];
  const fullAt = [...new Set([1.05, 1.25, 1.6].map((factor) => Math.min(widest, last * factor)))];
  const span = spanOf(found);
  const written = [
    ...inChangedRules(found),
    ...inStyleAttributes(found),
    ...(await inOldRules(found)),
  ];

  return written.flatMap(({ property, value, was, cost, ...place }) => {
    const replaces = { property, value };
    const fontSize = Number.parseFloat(place.box.style.fontSize ?? '16');
    const remedies = soften(property, value, { fullAt, fontSize }).map(
      ({ css, isAdded, cost: own }): Remedy => ({
        ...place,
        set: setOf(css),
        ...(!isAdded && { replaces }),
        cost: cost + own,
      }),
    );
    // The new value stays wherever there is room for it.
    if (was && span)
      remedies.push({
        ...place,
        set: { [property]: was },
        replaces,
        widths: span,
        cost: COSTS.narrowValue,
      });
    return remedies;
  });
}
