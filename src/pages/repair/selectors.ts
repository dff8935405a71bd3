// Names an element as its project's style sheets would.

import { roleClass } from '../../browser/naming.ts';
import { type Box, closest } from '../../browser/scene.ts';
import type { Case, StyleChange } from './remedy.ts';

const PLAIN_NAME = /^[a-z_][\w-]*$/i;
/** A list or a reset is about more than the one element. */
export const BROAD = /[,*&]/;
export const PSEUDO_ELEMENT = /::|:(before|after)\b/;

function ownName({ element }: Box): string | undefined {
  const role = roleClass(element);
  if (role && PLAIN_NAME.test(role)) return `.${role}`;
  return PLAIN_NAME.test(element.id) ? `#${element.id}` : undefined;
}

/** The changed rule that is about this box, the blamed one first. */
export function ruleOf(box: Box, { changes }: Case): StyleChange | undefined {
  return changes.find(
    ({ boxes, selector, isBlamed }) =>
      boxes.includes(box) && !PSEUDO_ELEMENT.test(selector) && (isBlamed || !BROAD.test(selector)),
  );
}

export function selectorFor(box: Box, found: Case): string {
  const own = ruleOf(box, found)?.selector ?? ownName(box);
  if (own) return own;
  const { tag } = box.element;
  const named = closest(box.parent, (step) => ownName(step) !== undefined);
  if (!named) return tag;
  return `${ownName(named)}${named === box.parent ? ' > ' : ' '}${tag}`;
}
