import { enclose, move } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { predicateOf } from '../compare/describe.ts';
import { PAGE, pixelsOf, surfaceOf } from '../compare/look.ts';
import { describeStyles } from '../compare/styles.ts';
import type { Annotation } from '../images/annotation.ts';
import { highlightDifference } from '../images/bitmap.ts';
import { frameAround } from '../probe/picture.ts';
import type { SeenChange } from './seen-change.ts';

/** Before, after and their difference, around the changed element. */
export async function pictureChange(
  { change, looks, width }: SeenChange,
  title: string,
): Promise<Annotation> {
  const { base, head } = change;
  const shown = (head ?? base) as Box;
  const extent = (box: Box): Box['rect'] => enclose([box.rect, ...box.lines]);
  const frame = frameAround(extent(shown), looks.head.scene);
  if (shown.scroller)
    frame.x = Math.max(frame.x, Math.round(shown.rect.x + shown.rect.width / 2 - frame.width / 2));
  const shift = base && head ? Math.max(Math.round(base.rect.y - head.rect.y), -frame.y) : 0;
  const surface = (side: 'base' | 'head'): number => {
    const box = change[side];
    return box
      ? surfaceOf(box, looks[side])
      : Math.min(PAGE, surfaceOf(shown, looks[head ? 'head' : 'base']));
  };
  const before = await pixelsOf(looks.base, surface('base'), move(frame, 0, shift));
  const after = await pixelsOf(looks.head, surface('head'), frame);
  const predicate = predicateOf(change);
  return {
    title,
    panels: [
      { label: 'Before', bitmap: before, boxes: head ? [] : [extent(shown)], isBefore: true },
      { label: `After, at ${width} px`, bitmap: after, boxes: head ? [extent(head)] : [] },
      { label: 'Difference', bitmap: highlightDifference(before, after), boxes: [] },
    ],
    notes: [change.kind === 'style' ? describeStyles(change.styles ?? []) : `This ${predicate}`],
  };
}
