// Whether each element has room: in its slot, in its lines, on the canvas and in the safe area.

import type { Rect } from '../../browser/facts.ts';
import { excess } from '../../browser/rect.ts';
import { keepsMargin, MARGIN, overhangOf, ROUNDING_PX, type SlotFacts } from '../facts.ts';
import { type Defect, nameOf, type Observed, type PosterCheck, px } from './defect.ts';

function past({ box }: Observed, bounds: Rect): number {
  const { x, y } = excess(box, bounds);
  return Math.max(x, y);
}

const mustShowWhole = ({ text, type }: Observed): boolean => text !== undefined || type === 'qr';

function adviceFor(element: Observed, otherwise: string, culprit: Observed = element): string {
  if (culprit !== element) return `Shorten the ${nameOf(culprit)}, or ${otherwise}`;
  const { remedy, text, size } = element;
  const steps = [
    remedy?.characters && `Shorten it to ${remedy.characters} characters`,
    remedy?.size &&
      `${px(remedy.size)}${text ? ' type' : ''} fits, under the floor of ${px(size?.floor ?? 0)}`,
  ].filter(Boolean);
  return steps.length > 0 ? `${steps.join('; ')}. Or ${otherwise}` : `Shorten it, or ${otherwise}`;
}

const MORE_ROOM = 'remove an element, or choose a larger canvas or another template';

/** What takes the most of a slot answers for it, and text before a picture. */
function largestIn(slot: SlotFacts, elements: Observed[]): Observed | undefined {
  const members = elements.filter(({ index }) => slot.elements.includes(index));
  const rank = ({ text }: Observed): number => Number(text !== undefined);
  return members.toSorted((a, b) => rank(b) - rank(a) || b.box.height - a.box.height)[0];
}

/** A short price that a long text pushes out is not the one to shorten. */
function culpritOf(element: Observed, slots: SlotFacts[], elements: Observed[]): Observed {
  const slot = slots.find((each) => each.elements.includes(element.index));
  const isCrowded = slot && slot.overflow > ROUNDING_PX && !element.remedy;
  return (isCrowded && largestIn(slot, elements)) || element;
}

export const noSpace: PosterCheck = ({ elements, slots, canvas }) =>
  elements.flatMap((element): Defect[] => {
    const slot = slots.find((each) => largestIn(each, elements) === element);
    const offCanvas = mustShowWhole(element) ? past(element, canvas) : 0;
    const lack = Math.max(slot?.overflow ?? 0, element.text?.spill ?? 0, offCanvas);
    const isGone = element.text
      ? element.text.lines.length === 0
      : Math.min(element.box.width, element.box.height) <= 0;
    if (lack <= ROUNDING_PX && !isGone) return [];
    const size = element.text ? `, even at ${px(element.text.fontSize)}` : '';
    const problem = isGone ? 'has no room at all' : `needs ${px(lack)} more than it has${size}`;
    const message = `The ${nameOf(element)} ${problem}`;
    const advice = adviceFor(element, MORE_ROOM, culpritOf(element, slots, elements));
    const amount = isGone ? Number.POSITIVE_INFINITY : lack;
    return [{ rule: 'no-space', severity: 'error', element, amount, message, advice }];
  });

export const tightFit: PosterCheck = ({ elements, slots }) =>
  elements.flatMap((element): Defect[] => {
    const slot = slots.find((each) => each.elements.includes(element.index));
    const { text } = element;
    if (!slot || !text || Math.max(slot.overflow, text.spill) > ROUNDING_PX) return [];
    const isTight = !keepsMargin(slot) && largestIn(slot, elements) === element;
    if (!isTight && !text.breaksWord) return [];
    const left = `${Math.floor(Math.max(0, slot.margin) * 1000) / 10}%`;
    const message = text.breaksWord
      ? `A word of the ${nameOf(element)} is broken: even at ${px(text.fontSize)} it is wider than ${px(slot.room.width)}`
      : `The ${nameOf(element)} leaves ${left} of its space free at ${px(text.fontSize)}; it needs ${MARGIN * 100}%`;
    const advice = text.breaksWord
      ? 'Use a shorter word, or put a space or a hyphen where it may break'
      : adviceFor(element, MORE_ROOM);
    return [{ rule: 'tight-fit', severity: 'warning', element, message, advice }];
  });

export const tooManyLines: PosterCheck = ({ elements }) =>
  elements.flatMap((element): Defect[] => {
    const { text, maxLines } = element;
    if (!text || maxLines === undefined || text.lines.length <= maxLines) return [];
    const message = `The ${nameOf(element)} takes ${text.lines.length} lines at ${px(text.fontSize)}; it may take ${maxLines}`;
    const advice = adviceFor(element, `set maxLines to ${text.lines.length}`);
    const amount = text.lines.length / maxLines;
    return [{ rule: 'too-many-lines', severity: 'error', element, amount, message, advice }];
  });

export const outsideSafeArea: PosterCheck = ({ elements, slots, safeArea }) =>
  elements.filter(mustShowWhole).flatMap((element): Defect[] => {
    const distance = past(element, safeArea);
    if (distance <= overhangOf(element.text?.fontSize)) return [];
    const message = `The ${nameOf(element)} is ${px(distance)} past the safe area`;
    const advice = adviceFor(
      element,
      'widen the safe area, or choose another template',
      culpritOf(element, slots, elements),
    );
    return [
      { rule: 'outside-safe-area', severity: 'error', element, amount: distance, message, advice },
    ];
  });
