import { nameOf, sentence } from '../browser/naming.ts';
import { grow, intersect, isEmpty } from '../browser/rect.ts';
import type { Box, Scene } from '../browser/scene.ts';
import { groupBy } from '../report/lists.ts';
import { type Candidate, pixelTolerance, px, type SceneCheck } from './check.ts';
import { type Loss, lossesOf } from './shared/losses.ts';
import { panelCutBy } from './shared/opened.ts';
import { linksToRest } from './shared/teasers.ts';

/** Of a tall window, the picture shows this much above and below the cut. */
const CONTEXT_PX = 160;

function adviceFor({ axis, clipper, box }: Loss): string {
  if (clipper && panelCutBy(clipper, box)) {
    return 'Take overflow: hidden off the box around it, or open it outside that box';
  }
  if (!clipper && box.pinned) return 'Give the fixed box a max-height and overflow-y: auto';
  if (!clipper) return 'Let the page scroll: take overflow: hidden off html and body';
  return axis === 'y'
    ? 'Let the box grow, with min-height in place of height, or let it scroll with overflow-y: auto'
    : 'Let the content wrap or scroll, or end it with text-overflow: ellipsis';
}

function describe(box: Box, losses: Loss[], scene: Scene): Candidate {
  const amount = Math.max(...losses.map((loss) => loss.amount));
  const first = losses.find((loss) => loss.cutThrough) ?? (losses[0] as Loss);
  const window = intersect(first.window, first.clipper?.rect ?? scene.viewport.port);
  const size = first.axis === 'y' ? `${px(window.height)} high` : `${px(window.width)} wide`;
  const cutter = first.clipper
    ? `a box that is ${size}`
    : `a screen that is ${size} and does not scroll to it`;
  const proof = first.cutThrough
    ? { box: first.box, area: intersect(first.rect, window) }
    : first.clipper && { box: first.clipper, area: window };
  // What is lost lies unseen over other content, so the picture boxes the window that cuts it.
  const panel = panelCutBy(first.clipper, first.box);
  const around = panel ? grow(panel.rect, CONTEXT_PX) : grow(first.rect, 1e5, CONTEXT_PX);
  const nearby = intersect(window, around);
  const area = first.clipper && !isEmpty(nearby) ? nearby : first.rect;
  const isTeaser =
    !panel && first.axis === 'y' && first.clipper !== undefined && linksToRest(first.clipper);

  return {
    box,
    subject: first.box,
    amount,
    message: `${sentence(nameOf(panel ?? first.box))} is cut off by ${cutter}: ${px(amount)} of content is lost`,
    advice: adviceFor(first),
    marks: [
      { area, note: `${size}, and the content needs ${px(amount)} more` },
      ...(panel ? [{ area: panel.rect, note: 'What has opened should fill this' }] : []),
    ],
    proofs: proof && [proof],
    doubt: isTeaser ? 'the link beside it may lead to the rest' : undefined,
  };
}

export const clipped: SceneCheck = {
  id: 'clipped',
  summary: 'content is cut off',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find(scene) {
    const losses = lossesOf(scene).filter(({ atPageSide }) => !atPageSide);
    const cutterOf = ({ clipper, box }: Loss): Box =>
      clipper ?? box.pinned ?? (scene.boxes[0] as Box);
    return groupBy(losses, cutterOf).map(([cutter, own]) => describe(cutter, own, scene));
  },
};
