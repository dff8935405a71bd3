// Where two pictures differ for a person. Two programs never smooth an edge alike.

import { areaOf, enclose, touches } from '../browser/rect.ts';
import { type Bitmap, CHANNELS, type Region } from '../images/bitmap.ts';

const CELL_PX = 8;
/** Of a cell's mean colour. Another smoothing of the same text stays below it. */
const MAX_MEAN_DIFFERENCE = 24;
/** Where every pixel of a cell differs, a fill has another colour. */
const MAX_FILL_DIFFERENCE = 4;
/** Cells this near each other are one region, as the words of a line are. */
const REACH_CELLS = 2;

function differsIn(a: Bitmap, b: Bitmap, cell: Region): boolean {
  const sums = [0, 0, 0];
  let least = 255;
  for (let y = cell.y; y < cell.y + cell.height; y++) {
    for (let x = cell.x; x < cell.x + cell.width; x++) {
      const [inA, inB] = [(y * a.width + x) * CHANNELS, (y * b.width + x) * CHANNELS];
      let distance = 0;
      for (let channel = 0; channel < CHANNELS; channel++) {
        const step = (a.data[inA + channel] as number) - (b.data[inB + channel] as number);
        sums[channel] = (sums[channel] as number) + step;
        distance = Math.max(distance, Math.abs(step));
      }
      least = Math.min(least, distance);
    }
  }
  const area = areaOf(cell);
  // A sliver at the edge may be no more than a rounded border.
  if (least > MAX_FILL_DIFFERENCE && area > 2 * CELL_PX) return true;
  return sums.some((sum) => Math.abs(sum) > MAX_MEAN_DIFFERENCE * CELL_PX ** 2);
}

/** Takes the cell and all that are connected with it out of `cells`. */
function takeRegion(start: number, cells: Map<number, Region>, stride: number): Region {
  const members = new Map([[start, cells.get(start) as Region]]);
  cells.delete(start);
  for (const index of members.keys()) {
    for (let down = -REACH_CELLS; down <= REACH_CELLS; down++) {
      for (let across = -REACH_CELLS; across <= REACH_CELLS; across++) {
        const near = index + down * stride + across;
        const cell = cells.get(near);
        if (cell) members.set(near, cell);
        cells.delete(near);
      }
    }
  }
  return enclose([...members.values()]);
}

/** In the page's coordinates, the largest first. Both bitmaps are laid on their top left corners. */
export function findRegions(design: Bitmap, page: Bitmap, masked: Region[]): Region[] {
  const width = Math.min(design.width, page.width);
  const height = Math.min(design.height, page.height);
  // With spare columns, so that a row's end is no neighbour of the next row's start.
  const stride = Math.ceil(width / CELL_PX) + REACH_CELLS;
  const cells = new Map<number, Region>();
  for (let y = 0; y < height; y += CELL_PX) {
    for (let x = 0; x < width; x += CELL_PX) {
      const size = { width: Math.min(CELL_PX, width - x), height: Math.min(CELL_PX, height - y) };
      if (!differsIn(design, page, { x, y, ...size })) continue;
      const onPage = { x: page.x + x, y: page.y + y, ...size };
      if (masked.some((mask) => touches(mask, onPage))) continue;
      cells.set((y / CELL_PX) * stride + x / CELL_PX, onPage);
    }
  }
  const regions: Region[] = [];
  for (const index of cells.keys()) regions.push(takeRegion(index, cells, stride));
  return regions.sort((a, b) => areaOf(b) - areaOf(a));
}
