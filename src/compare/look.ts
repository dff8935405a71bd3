import type { Appearance, Rect } from '../browser/facts.ts';
import { roundOut, touches } from '../browser/rect.ts';
import { type Box, memoise, type Scene } from '../browser/scene.ts';
import { type Bitmap, blank, decode, paste } from '../images/bitmap.ts';

/** One screenshot of the viewport. */
export interface Tile {
  png: Buffer;
  /** The whole screenshot's place on the page. */
  frame: Rect;
  /** The part of it that counts. */
  area: Rect;
}

/** The first screen, with all that is fixed to it. */
export const SCREEN = -2;
export const PAGE = -1;

/** All that a visitor can scroll into view at one width. */
export interface Look {
  scene: Scene;
  /** By SCREEN, PAGE or the index of an inner scroller. */
  surfaces: Map<number, Tile[]>;
  /** False if the page has more screens than the limit. */
  complete: boolean;
  /** Read only when the two sides look different. */
  appearance?: Appearance;
}

/** Elements are compared from the top down, so the last few screenshots are those that are asked for. */
const MAX_DECODED = 16;

const decodedOf = memoise((_: Look) => new Map<Tile, Promise<Bitmap>>());

function decoded(look: Look, tile: Tile): Promise<Bitmap> {
  const recent = decodedOf(look);
  const bitmap = recent.get(tile) ?? decode(tile.png, tile.frame);
  recent.delete(tile);
  recent.set(tile, bitmap);
  const [oldest] = recent.keys();
  if (oldest && recent.size > MAX_DECODED) recent.delete(oldest);
  return bitmap;
}

/** The surface on which a box is drawn. */
export function surfaceOf(box: Box, look: Look): number {
  if (box.scroller && look.surfaces.has(box.scroller.index)) return box.scroller.index;
  return box.pinned?.style.position === 'fixed' ? SCREEN : PAGE;
}

export async function pixelsOf(look: Look, surface: number, area: Rect): Promise<Bitmap> {
  const bitmap = blank(roundOut(area));
  const tiles = (look.surfaces.get(surface) ?? []).filter((tile) => touches(tile.area, bitmap));
  for (const tile of tiles) paste(bitmap, await decoded(look, tile), tile.area);
  return bitmap;
}

export function isIdentical(a: Look, b: Look): boolean {
  const [first, second] = [a, b].map((look) => [...look.surfaces.values()].flat()) as [
    Tile[],
    Tile[],
  ];
  return (
    first.length === second.length &&
    first.every((tile, index) => tile.png.equals((second[index] as Tile).png))
  );
}
