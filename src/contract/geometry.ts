// The assertions about where things are: pure functions of a scene.

import type { Inspection } from '../browser/action-facts.ts';
import { visibleRectOf } from '../browser/content.ts';
import type { Rect, Restyle } from '../browser/facts.ts';
import { nameOf } from '../browser/naming.ts';
import {
  bottom,
  contains,
  EVERYWHERE,
  excess,
  intersect,
  isEmpty,
  partOutside,
  right,
} from '../browser/rect.ts';
import { type Box, canScroll, reachInside, type Scene, subtree } from '../browser/scene.ts';
import { hidden } from '../probe/camera.ts';
import type { AssertionOf } from './contract.ts';
import { type Evidence, isWithinBounds, type Judgement, pixels } from './judgement.ts';

/** Layout has fractions of a pixel that nobody asked for. */
const FRACTION_PX = 0.5;
/** The browser rounds the sizes from which overflow is told. */
const ROUNDING_PX = 1;

const sizeOf = ({ width, height }: Rect): string =>
  `${Number(width.toFixed(1))} × ${pixels(height)}`;

const unclipped = (box: Box): Restyle => ({
  element: box.index,
  declarations: { overflow: 'visible' },
});

function shownAndLost(whole: Rect, window: Rect): Evidence['marks'] {
  const [shown, lost] = [intersect(whole, window), partOutside(whole, window)];
  return [
    { area: shown, note: `${sizeOf(shown)} shows` },
    { area: lost, note: `${sizeOf(lost)} is lost` },
  ].filter(({ area }) => !isEmpty(area));
}

export function judgeRect(limits: AssertionOf<'rect'>, { rect }: Box): Judgement {
  const passes =
    isWithinBounds(rect.width, { min: limits.minWidth, max: limits.maxWidth }, FRACTION_PX) &&
    isWithinBounds(rect.height, { min: limits.minHeight, max: limits.maxHeight }, FRACTION_PX);
  return { passes, measured: `it is ${sizeOf(rect)}` };
}

/** Nobody scrolls a box to see the rest of a popover that hangs out of it. */
function windowOf(clipper: Box, box: Box): Rect {
  if (!clipper.scroll) return EVERYWHERE;
  const { port } = clipper.scroll;
  const hangsOut = box.style.position === 'absolute' && !isEmpty(intersect(box.rect, port));
  return reachInside(hangsOut ? { port, extent: port } : clipper.scroll, clipper.style, EVERYWHERE);
}

export function judgeClipping(box: Box, { viewport }: Scene): Judgement {
  const cutters: Box[] = [];
  let window = box.reach;
  for (let clipper = box.clipper; clipper; clipper = clipper.clipper) {
    const own = windowOf(clipper, box);
    if (!contains(own, box.rect, ROUNDING_PX)) cutters.push(clipper);
    window = intersect(window, own);
    if (canScroll(clipper)) break;
  }
  const { x, width } = viewport.port;
  if (!box.scroller) window = intersect(window, { ...EVERYWHERE, x, width });
  if (contains(window, box.rect, ROUNDING_PX)) return { passes: true, measured: 'it is whole' };

  const [cutter] = cutters;
  const shown = intersect(box.rect, window);
  const rest = isEmpty(shown) ? 'none' : `only ${sizeOf(shown)}`;
  const reveal = cutter && { label: 'With the clipping lifted', changes: cutters.map(unclipped) };
  return {
    passes: false,
    measured: `${cutter ? nameOf(cutter) : 'the edge of the screen'} cuts it off: ${rest} of its ${sizeOf(box.rect)} shows`,
    advice: cutter
      ? `Take the overflow off ${nameOf(cutter)}, or open it outside that box`
      : 'Keep it within the screen',
    evidence: { box, marks: shownAndLost(box.rect, window), reveal },
    explains: { rules: ['clipped', 'page-overflow'], boxes: [...cutters, ...subtree(box)] },
  };
}

export function judgeOverflow(
  { allowX, allowY }: AssertionOf<'overflow'>,
  box: Box,
  { x, y }: Inspection['overflow'],
): Judgement {
  const wider = !allowX && x > ROUNDING_PX ? x : 0;
  const higher = !allowY && y > ROUNDING_PX ? y : 0;
  if (!wider && !higher) return { passes: true, measured: 'its content fits' };
  const amounts = [wider && `${pixels(wider)} too wide`, higher && `${pixels(higher)} too high`];
  const port = box.scroll?.port ?? box.rect;
  const whole = { ...port, width: port.width + wider, height: port.height + higher };
  const reveal = box.scroll && { label: 'With the clipping lifted', changes: [unclipped(box)] };
  return {
    passes: false,
    measured: `its content is ${amounts.filter(Boolean).join(' and ')} for its ${sizeOf(box.rect)}`,
    evidence: { box, marks: shownAndLost(whole, port), reveal },
    explains: { rules: ['clipped', 'text-overflow'], boxes: subtree(box) },
  };
}

export function judgeOcclusion(box: Box, cover: Inspection['cover'], scene: Scene): Judgement {
  if (!cover?.covered) {
    const passes = Boolean(cover?.own);
    return { passes, measured: passes ? 'nothing covers it' : 'none of it can be seen' };
  }
  const by = scene.boxOf.get(cover.by ?? -1);
  const name = by ? nameOf(by) : 'another element';
  const lost = by && intersect(by.rect, box.rect);
  const marks = [{ area: box.rect, note: 'It should show here' }];
  if (lost && !isEmpty(lost)) marks.push({ area: lost, note: `Under ${name}` });
  return {
    passes: false,
    measured: `${name} covers it at ${cover.covered} of ${cover.points} points`,
    evidence: { box, marks, reveal: by && { label: 'Without the cover', changes: [hidden(by)] } },
    explains: { rules: ['covered-control', 'overlap'], boxes: subtree(box) },
  };
}

export function judgeLines(bounds: AssertionOf<'lines'>, box: Box): Judgement {
  const runs = subtree(box)
    .filter(({ shown }) => shown)
    .flatMap(({ lines, innerReach }) =>
      lines.filter((line) => intersect(line, innerReach).height > line.height / 2),
    )
    .sort((a, b) => a.y - b.y);
  let count = 0;
  let end = Number.NEGATIVE_INFINITY;
  for (const run of runs) {
    // Runs in other fonts share a line without sharing its top.
    if (run.y + run.height / 2 < end) continue;
    count += 1;
    end = bottom(run);
  }
  return { passes: isWithinBounds(count, bounds), measured: `it has ${count}` };
}

export function judgeFold(box: Box, { viewport: { port } }: Scene): Judgement {
  const passes = contains(port, box.rect, ROUNDING_PX) && !isEmpty(visibleRectOf(box));
  const place = `from ${pixels(box.rect.y)} to ${pixels(bottom(box.rect))} down`;
  const isBeside = excess(box.rect, port).x > ROUNDING_PX;
  return {
    passes,
    measured: isBeside
      ? 'it runs off the side of the screen'
      : `it lies ${place}, and the screen is ${pixels(port.height)} high`,
    evidence: { box, marks: shownAndLost(box.rect, port) },
  };
}

function gapBetween(relation: AssertionOf<'position'>['relation'], a: Rect, b: Rect): number {
  const gaps = {
    above: b.y - bottom(a),
    below: a.y - bottom(b),
    leftOf: b.x - right(a),
    rightOf: a.x - right(b),
    inside: Math.min(a.x - b.x, a.y - b.y, right(b) - right(a), bottom(b) - bottom(a)),
  };
  return gaps[relation];
}

export function judgePosition(assertion: AssertionOf<'position'>, box: Box, other: Box): Judgement {
  const { relation, minGap = 0, maxGap } = assertion;
  const gap = gapBetween(relation, box.rect, other.rect);
  const measured = gap < 0 ? `it is ${pixels(-gap)} short of that` : `the gap is ${pixels(gap)}`;
  const marks = [
    { area: box.rect, note: `Here: ${measured}` },
    { area: other.rect, note: 'The other element' },
  ];
  return {
    passes: isWithinBounds(gap, { min: minGap, max: maxGap }, FRACTION_PX),
    measured,
    evidence: { box, marks },
  };
}
