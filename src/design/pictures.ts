// The pictures of a comparison: both sides as a whole, and each mismatch close up.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { enclose } from '../browser/rect.ts';
import type { Annotation, Panel } from '../images/annotation.ts';
import { type Bitmap, CHANNELS, crop, highlightDifference, type Region } from '../images/bitmap.ts';
import type { Coverage } from '../report/schema.ts';
import type { Pictured, Sketched } from './capture.ts';
import { drawBlocks } from './drawing.ts';
import type { Mismatch } from './mismatch.ts';
import type { Comparison, Place } from './sketch.ts';

/** Image viewers give up on much more. */
const MAX_HEIGHT_PX = 16_000;
const CONTEXT_PX = 48;
const SMALLEST = { width: 290, height: 150 };
const LARGEST = { width: 1500, height: 520 };
/** Wider panels would be too small side by side. */
const MAX_WIDTH_BESIDE_PX = 560;

export interface Overview {
  /** Ends the file's name. */
  name: string;
  label: string;
  bitmap: Bitmap;
}

export const shownArea = ({ area }: Pictured): Region => ({
  ...area,
  height: Math.min(area.height, MAX_HEIGHT_PX),
});

function withDifference(design: Bitmap, page: Bitmap): Overview[] {
  const width = Math.max(design.width, page.width);
  const height = Math.max(design.height, page.height);
  const padded = (bitmap: Bitmap): Bitmap => crop(bitmap, { ...bitmap, width, height });
  const difference = highlightDifference(padded(design), padded(page));
  return [
    { name: 'design', label: 'Design', bitmap: design },
    { name: 'page', label: 'Page', bitmap: page },
    { name: 'difference', label: 'Difference', bitmap: difference },
  ];
}

export async function originalsOf(design: Pictured, page: Pictured): Promise<Overview[]> {
  return withDifference(await design.pixels(shownArea(design)), await page.pixels(shownArea(page)));
}

export async function blocksOf(
  design: Sketched,
  page: Sketched,
  { sketches, pairs }: Comparison,
): Promise<Overview[]> {
  const [designed, built] = [pairs.map(([part]) => part), pairs.map(([, part]) => part)];
  return withDifference(
    await drawBlocks(sketches[0], designed, shownArea(design)),
    await drawBlocks(sketches[1], built, shownArea(page)),
  ).map(({ name, label, bitmap }) => ({
    name: `${name}-blocks`,
    label: `${label}, as blocks`,
    bitmap,
  }));
}

export function writeOverviews(
  overviews: Overview[],
  out: string,
  id: string,
): Promise<Coverage['pictures']> {
  const written = overviews.map(async ({ name, label, bitmap: { data, width, height } }) => {
    const image = `images/${id}-${name}.png`;
    const raw = { width, height, channels: CHANNELS } as const;
    await writeFile(join(out, image), await sharp(data, { raw }).png().toBuffer());
    return { label, image };
  });
  return Promise.all(written);
}

function measuredArea({ rect, dimensions }: Place): Rect {
  const ends = dimensions.flatMap(({ from, to }) => [from, to]);
  return ends.length > 0 ? enclose(ends.map((end) => ({ ...end, width: 0, height: 0 }))) : rect;
}

/** The start of a stretch around a middle, inside the bounds or as evenly around them as can be. */
function startOf(middle: number, length: number, from: number, room: number): number {
  const last = from + room + CONTEXT_PX / 2 - length;
  const first = from - CONTEXT_PX / 2;
  if (last < first) return Math.round((first + last) / 2);
  return Math.round(Math.max(first, Math.min(middle - length / 2, last)));
}

async function panelOf(
  side: Pictured,
  place: Place,
  size: typeof SMALLEST,
): Promise<Omit<Panel, 'label'>> {
  const focus = measuredArea(place);
  const { area } = side;
  const x = startOf(focus.x + focus.width / 2, size.width, area.x, area.width);
  // Of what is too high, the top is shown.
  const middle = focus.y + Math.min(focus.height, size.height - 2 * CONTEXT_PX) / 2;
  const y = startOf(middle, size.height, area.y, area.height);
  const { dimensions, rect } = place;
  const bitmap = await side.pixels({ x, y, ...size });
  return { bitmap, dimensions, boxes: dimensions.length > 0 ? [] : [rect] };
}

/** Both sides at one scale, with their dimension lines. */
export async function closeUp(
  sides: { design: Pictured; page: Pictured },
  mismatch: Mismatch,
): Promise<Annotation> {
  const areas = [mismatch.design, mismatch.page].map(measuredArea);
  const lengthOf = (key: 'width' | 'height'): number => {
    const needed = Math.max(...areas.map((area) => area[key])) + 2 * CONTEXT_PX;
    return Math.round(Math.min(LARGEST[key], Math.max(SMALLEST[key], needed)));
  };
  const size = { width: lengthOf('width'), height: lengthOf('height') };
  const design = await panelOf(sides.design, mismatch.design, size);
  const page = await panelOf(sides.page, mismatch.page, size);
  // With no measurement to show, the pixels themselves must tell what differs.
  const differences: Panel[] =
    mismatch.property === 'pixels'
      ? [
          {
            label: 'Difference',
            bitmap: highlightDifference(design.bitmap, page.bitmap),
            boxes: [],
          },
        ]
      : [];
  return {
    title: mismatch.message,
    panels: [
      { ...design, label: 'Design', isReference: true },
      { ...page, label: 'Page' },
      ...differences,
    ],
    isStacked: size.width > MAX_WIDTH_BESIDE_PX,
    notes: [],
  };
}
