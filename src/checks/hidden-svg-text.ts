// The shapes of an SVG are not measured, so only pixels tell that one hides its text.

import { isDecoration, isRotated } from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import type { PaintedCell } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';

/** `bare` is the ink of each SVG text with every shape, clip path and mask taken away. */
export const hiddenSvgText = (bare: Map<number, PaintedCell[]>): SceneCheck => ({
  id: 'overlap',
  summary: "a shape hides an SVG's text",
  severity: 'error',
  dependsOnFont: true,
  tolerance: anyIncrease,
  find: ({ boxes, painted }) =>
    boxes.flatMap((box): Candidate[] => {
      const whole = bare.get(box.index)?.length ?? 0;
      const amount = whole - (painted.get(box.index)?.length ?? whole);
      if (amount <= 0 || isDecoration(box) || isRotated(box)) return [];
      const share = `${Math.round((100 * amount) / whole)}%`;
      return [
        {
          box,
          identity: `hidden ${box.element.text}`,
          amount,
          message: `${sentence(nameOf(box))} is hidden by a shape, a clip path or a mask, for about ${share} of its length`,
          advice: 'Shorten or move the text, or draw it after the shape and outside the clip path',
          marks: [{ area: enclose(box.lines), note: `About ${share} does not show` }],
        },
      ];
    }),
});
