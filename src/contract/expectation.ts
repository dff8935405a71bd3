// What an action or an assertion asks for, in words.

import { describeAction, describeTarget } from '../browser/actions.ts';
import { quote } from '../browser/naming.ts';
import { type Assertion, otherOf, type StepAction, targetOf } from './contract.ts';
import type { Bounds } from './judgement.ts';

const MAX_QUOTE = 80;

const RELATIONS = {
  above: 'above',
  below: 'below',
  leftOf: 'left of',
  rightOf: 'right of',
  inside: 'inside',
};

export const quoted = (text: string): string => quote(text, MAX_QUOTE);

function describeBounds({ equals, min, max }: Bounds, unit: string): string | undefined {
  if (equals !== undefined) return `${equals}${unit}`;
  if (min !== undefined && max !== undefined) return `${min} to ${max}${unit}`;
  if (min !== undefined) return `at least ${min}${unit}`;
  return max === undefined ? undefined : `at most ${max}${unit}`;
}

const allOf = (parts: (string | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' and ') || undefined;

function predicateOf(assertion: Assertion): string | undefined {
  switch (assertion.type) {
    case 'exists':
      return 'to exist';
    case 'absent':
      return 'to be absent';
    case 'visible':
      return 'to be visible';
    case 'clipping':
      return 'not to be cut off';
    case 'occlusion':
      return 'not to be covered';
    case 'icon':
      return 'to draw an icon';
    case 'aboveFold':
      return 'to be above the fold';
    case 'custom':
      return 'to pass the script';
    case 'count':
      return `to match ${describeBounds(assertion, '') ?? 'any number of'} element(s)`;
    case 'lines':
      return `to have ${describeBounds(assertion, '') ?? 'any number of'} line(s)`;
    case 'overflow':
      if (assertion.allowY) return 'not to overflow sideways';
      return assertion.allowX ? 'not to overflow downwards' : 'not to overflow';
    case 'rect': {
      const { minWidth, maxWidth, minHeight, maxHeight } = assertion;
      const size = allOf([
        describeBounds({ min: minWidth, max: maxWidth }, ' px wide'),
        describeBounds({ min: minHeight, max: maxHeight }, ' px high'),
      ]);
      return size && `to be ${size}`;
    }
    case 'content': {
      const { contains, childSelector, minChildren = childSelector ? 1 : 0 } = assertion;
      return allOf([
        contains && `to contain ${quoted(contains)}`,
        minChildren > 0 && `to hold at least ${minChildren} ${childSelector ?? 'children'}`,
      ]);
    }
    case 'style': {
      const { property, equals, min, max } = assertion;
      return `to have ${property}: ${equals ?? describeBounds({ min, max }, '') ?? 'any value'}`;
    }
    case 'position': {
      const gap = describeBounds({ min: assertion.minGap, max: assertion.maxGap }, ' px');
      const place = `${RELATIONS[assertion.relation]} ${describeTarget(otherOf(assertion))}`;
      return `to be ${gap ? `${gap} ${place}` : place}`;
    }
  }
}

/** To follow "expected", as in `.menu to be visible`. */
export function expectationOf(assertion: Assertion): string {
  const subject = describeTarget(targetOf(assertion) ?? {});
  return `${subject} ${predicateOf(assertion) ?? 'to exist'}`;
}

export const expectationOfAction = (action: StepAction): string =>
  `${describeAction(action)} to work`;
