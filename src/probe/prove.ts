import { visibleInkOf } from '../browser/content.ts';
import type { Restyle } from '../browser/facts.ts';
import { isEmpty, roundOut, touches } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import type { Proof } from '../checks/check.ts';
import { crop, difference } from '../images/bitmap.ts';
import { experiment, hidden, shoot } from './camera.ts';

/** Fewer than this are the fringe of a letter. */
const MIN_PIXELS = 4;

/** Hides a box's own text where the area has some, and otherwise the whole box. */
function withoutContent({ box, area }: Proof): Restyle[] {
  const isText = visibleInkOf(box).some((line) => touches(line, area));
  if (!isText || box.style.backgroundImage !== 'none') return [hidden(box)];
  const fill = (target: Box, colour: string): Restyle => ({
    element: target.index,
    declarations: { '-webkit-text-fill-color': colour },
  });
  return [fill(box, 'transparent'), ...box.children.map((child) => fill(child, 'currentcolor'))];
}

/** Whether the box really draws something in the area. */
export async function holds(tab: Tab, proof: Proof): Promise<boolean> {
  const { box, without } = proof;
  const area = roundOut(proof.area);
  if (isEmpty(area)) return false;
  const request = {
    element: box.index,
    area,
    centre: true,
    inside: box.lines.length > 0,
    bare: !without?.pinned,
  };
  const differs = async (first: Restyle[], second: Restyle[]): Promise<boolean> =>
    experiment(tab, async () => {
      await tab.call('restyle', first);
      const before = crop(await shoot(tab, request), area);
      await tab.call('restyle', second);
      const after = crop(await shoot(tab, request), area);
      return (difference(before, after)?.pixels ?? 0) >= MIN_PIXELS;
    });

  if (!without) return differs([], withoutContent(proof));
  // Both ways: the cover must hide something, and there must be something to hide.
  return (
    (await differs([], [hidden(without)])) && differs([hidden(without)], withoutContent(proof))
  );
}
