// For a still picture, in which nothing scrolls: text that its canvas or a box cuts.

import { hasWords, inkOf, isDecoration, isRotated } from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { bottom, excess, intersect, right } from '../browser/rect.ts';
import { type Box, closest, type Scene } from '../browser/scene.ts';
import { type Candidate, pixelTolerance, px, type SceneCheck } from './check.ts';

/** Less than this takes only the side bearing of a letter. */
const MIN_CUT_PX = 3;
/** Such as `left: -9999px`, which keeps text for screen readers. */
const FAR_OFF_PX = 5000;

interface Frame {
  rect: Rect;
  /** Absent for the canvas. */
  clipper?: Box;
}

/** What can cut a box's text, from the inside out. */
function framesOf(box: Box, canvas: Rect): Frame[] {
  const frames: Frame[] = [];
  const svg = closest(box, ({ element }) => element.tag === 'svg');
  if (svg && svg.style.overflowX !== 'visible') frames.push({ rect: svg.rect, clipper: svg });
  for (let clipper = box.scroll ? box : box.clipper; clipper; clipper = clipper.clipper) {
    if (clipper.scroll) frames.push({ rect: clipper.scroll.port, clipper });
  }
  const inner = frames.filter(({ rect }) => Math.max(...Object.values(excess(canvas, rect))) > 1);
  return [...inner, { rect: canvas }];
}

function sideOf(line: Rect, frame: Rect): string {
  const { x, y } = excess(line, frame);
  if (x >= y) return right(line) > right(frame) ? 'right' : 'left';
  return bottom(line) > bottom(frame) ? 'bottom' : 'top';
}

const endsInEllipsis = ({ style }: Box): boolean =>
  style.textOverflow === 'ellipsis' || (style.webkitLineClamp ?? 'none') !== 'none';

function findCut(box: Box, canvas: Rect): Candidate | undefined {
  for (const { rect, clipper } of framesOf(box, canvas)) {
    const amountOf = (line: Rect): number => Math.max(...Object.values(excess(line, rect)));
    const [line] = inkOf(box).toSorted((a, b) => amountOf(b) - amountOf(a));
    if (!line || line.x < -FAR_OFF_PX || line.y < -FAR_OFF_PX) return undefined;
    const amount = amountOf(line);
    if (amount < MIN_CUT_PX) continue;
    const frame = `${clipper ? 'a box' : 'the canvas'} of ${Math.round(rect.width)} × ${px(rect.height)}`;
    const past = `${px(amount)} past the ${sideOf(line, rect)} of ${frame}`;
    const shown = intersect(box.rect, canvas);
    return {
      box,
      amount,
      message: `${sentence(nameOf(box))} is cut off: it runs ${past}`,
      advice: `Shorten it, set it smaller, or give it ${px(amount)} more room`,
      marks: [{ area: shown.width > 0 && shown.height > 0 ? shown : canvas, note: past }],
      doubt: clipper && endsInEllipsis(clipper) ? 'it ends in an ellipsis' : undefined,
    };
  }
  return undefined;
}

export const cutText: SceneCheck = {
  id: 'clipped',
  summary: 'text is cut off',
  severity: 'error',
  dependsOnFont: true,
  tolerance: pixelTolerance,
  find({ boxes, width, height }: Scene) {
    return boxes
      .filter((box) => hasWords(box) && !isDecoration(box) && !isRotated(box))
      .flatMap((box) => findCut(box, { x: 0, y: 0, width, height }) ?? []);
  },
};
