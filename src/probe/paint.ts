// Reads from pixels what lies behind a text and how its ink comes out.

import { fontSizeOf, visibleInkOf } from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { bottom, contains, intersect, isEmpty, right, roundOut } from '../browser/rect.ts';
import type { Box, PaintedCell, Rgb } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { type Bitmap, distanceAt, offsetIn } from '../images/bitmap.ts';
import { experiment, shoot } from './camera.ts';

const MAX_SCREENS = 40;
const MAX_SAMPLES = 24;
const MAX_CELLS_PER_LINE = 24;
/** Ink that comes out fainter than this is covered, not pale. */
const MIN_INK = 10;

interface Line {
  box: Box;
  rect: Rect;
}

const rgbAt = ({ data }: Bitmap, at: number): Rgb => [...data.subarray(at, at + 3)] as Rgb;

function readCell(cell: Rect, [clear, black, white]: Bitmap[]): PaintedCell | undefined {
  if (!clear || !black || !white) return undefined;
  const area = intersect(roundOut(cell), clear);
  const behind: Rgb[] = [];
  // Rows and columns alike get sampled, so that a thin line behind the text stays a minority.
  const stride = Math.ceil((area.width * area.height) / MAX_SAMPLES) | 1;
  let count = 0;
  let [strongest, strength] = [0, 0];
  for (let y = area.y; y < bottom(area); y++) {
    for (let x = area.x; x < right(area); x++) {
      const at = offsetIn(clear, x, y);
      if (count++ % stride === 0) behind.push(rgbAt(clear, at));
      const ink = distanceAt(black.data, white.data, at);
      if (ink > strength) [strongest, strength] = [at, ink];
    }
  }
  if (strength < MIN_INK) return undefined;
  return { behind, black: rgbAt(black, strongest), white: rgbAt(white, strongest) };
}

function cellsOf({ box, rect }: Line): Rect[] {
  const count = Math.min(MAX_CELLS_PER_LINE, Math.ceil(rect.width / (fontSizeOf(box) * 0.6)));
  const width = rect.width / count;
  return Array.from({ length: count }, (_, index) => ({
    ...rect,
    x: rect.x + index * width,
    width,
  }));
}

/** The outline makes thin letters cover whole pixels, which anti-aliasing would not. */
function inked(colour: string, shadow: boolean): Record<string, string> {
  const fill = { '-webkit-text-fill-color': colour, transition: 'none' };
  return shadow ? fill : { ...fill, '-webkit-text-stroke': `2px ${colour}`, 'text-shadow': 'none' };
}

/** By element index. A text that is covered gets no cells. */
export async function readPaint(tab: Tab, boxes: Box[]): Promise<Map<number, PaintedCell[]>> {
  const painted = new Map(boxes.map((box): [number, PaintedCell[]] => [box.index, []]));
  let lines = boxes.flatMap((box) => visibleInkOf(box).map((rect) => ({ box, rect })));

  for (let screens = 0; lines[0] && screens < MAX_SCREENS; screens++) {
    const first = lines[0];
    const { scroller, pinned } = first.box;
    const port = scroller?.scroll?.port;
    const height = Math.min(port?.height ?? tab.size.height, tab.size.height) - 16;
    const area = {
      ...first.rect,
      y: first.rect.y - 8,
      height: Math.max(height, first.rect.height),
    };
    const request = { element: first.box.index, area, inside: true, bare: true };

    const taken = await experiment(tab, async () => {
      const { area: shown, dx, dy } = await tab.call('show', request);
      const screen = { x: dx, y: dy, ...tab.size };
      const window = port ? { ...port, x: port.x + dx, y: shown.y, height: shown.height } : screen;
      const here = lines.filter(({ box, rect }) => {
        const together = box.scroller === scroller && box.pinned === pinned;
        return rect === first.rect || (together && contains(window, rect));
      });
      const elements = [...new Set(here.map(({ box }) => box.index))];
      const shots: Bitmap[] = [];
      for (const declarations of [
        inked('transparent', true),
        inked('#000', false),
        inked('#fff', false),
      ]) {
        await tab.call(
          'restyle',
          elements.map((element) => ({ element, declarations })),
        );
        shots.push(await shoot(tab, request));
      }
      for (const line of here.filter(({ rect }) => !isEmpty(rect))) {
        painted
          .get(line.box.index)
          ?.push(...cellsOf(line).flatMap((cell) => readCell(cell, shots) ?? []));
      }
      return new Set(here);
    });
    lines = lines.filter((line) => !taken.has(line));
  }
  return painted;
}
