import type { Rect } from '../../browser/facts.ts';
import { intersect } from '../../browser/rect.ts';
import { ROUNDING_PX } from '../facts.ts';
import { type Defect, nameOf, type Observed, type PosterCheck, px } from './defect.ts';

const partsOf = ({ text, box, type }: Observed): Rect[] =>
  text && type !== 'badge' ? text.lines : [box];

/** A picture is a backdrop to whatever is not under it. */
const isBackdrop = (picture: Observed, other: Observed): boolean =>
  picture.type === 'image' && !other.under.includes(picture.index);

function collision(element: Observed, other: Observed): Rect | undefined {
  if (isBackdrop(element, other) || isBackdrop(other, element)) return undefined;
  const shared = partsOf(element).flatMap((a) => partsOf(other).map((b) => intersect(a, b)));
  // A divider may be no thicker than rounding.
  const least = [element, other].some(({ type }) => type === 'divider') ? 0 : ROUNDING_PX;
  return shared.find(({ width, height }) => Math.min(width, height) > least);
}

export const overlap: PosterCheck = ({ elements }) =>
  elements.flatMap((element, place) =>
    elements.slice(place + 1).flatMap((other): Defect[] => {
      const area = collision(element, other);
      if (!area) return [];
      const message = `The ${nameOf(element)} and the ${nameOf(other)} overlap by ${px(area.width)} × ${px(area.height)}`;
      const amount = Math.min(area.width, area.height);
      const advice = `They need ${px(amount)} more between them. Shorten one, or choose another template`;
      return [
        { rule: 'overlap', severity: 'error', element, other, area, amount, message, advice },
      ];
    }),
  );
