import type { Rect, Restyle, ShowRequest } from '../browser/facts.ts';
import { bottom, intersect, isEmpty, right, roundOut } from '../browser/rect.ts';
import { type Box, canScroll, type Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { type Look, PAGE, SCREEN, type Tile } from '../compare/look.ts';
import { isMasked } from '../compare/visual.ts';
import { type Bitmap, decode } from '../images/bitmap.ts';

/** Screenshots for one page at one width: 130,000 px of a phone's page. */
export const MAX_TILES = 200;

export const hidden = (box: Box): Restyle => ({
  element: box.index,
  declarations: { opacity: '0' },
});

/** Runs an experiment on the live page, and puts the page back as it was. */
export async function experiment<T>(tab: Tab, work: () => Promise<T>): Promise<T> {
  const result = await work();
  await tab.call('rest');
  return result;
}

async function takeTile(tab: Tab, request: ShowRequest): Promise<Tile> {
  const { area, dx, dy } = await tab.call('show', request);
  const frame = { x: Math.round(dx), y: Math.round(dy), ...tab.size };
  return { png: await tab.capture(), frame, area: intersect(roundOut(area), frame) };
}

/** The whole viewport, with an area scrolled into it. Call within an experiment. */
export async function shoot(tab: Tab, request: ShowRequest): Promise<Bitmap> {
  const { png, frame } = await takeTile(tab, request);
  return decode(png, frame);
}

/** Screenshots that together show a scroller's extent. Stops at `limit`. */
async function cover(
  tab: Tab,
  element: number,
  extent: Rect,
  port: Rect,
  limit: number,
): Promise<Tile[]> {
  const tiles: Tile[] = [];
  const size = { width: Math.floor(port.width), height: Math.floor(port.height) };
  for (let y = extent.y; y < bottom(extent) - 1; y += size.height) {
    for (let x = extent.x; x < right(extent) - 1; x += size.width) {
      if (tiles.length >= limit) return tiles;
      const area = intersect({ x, y, ...size }, extent);
      tiles.push(await takeTile(tab, { element, area, inside: true, bare: true }));
    }
  }
  return tiles;
}

/** How much of a scroller can be on screen at once. */
function visiblePort(box: Box, port: Rect, screen: Rect): Rect {
  const open = intersect(port, box.reach);
  let { width, height } = open;
  for (let outer = box.scroller; outer?.scroll; outer = outer.scroller) {
    width = Math.min(width, outer.scroll.port.width);
    height = Math.min(height, outer.scroll.port.height);
  }
  return { ...open, width: Math.min(width, screen.width), height: Math.min(height, screen.height) };
}

export async function takeLook(tab: Tab, scene: Scene, masks: string[]): Promise<Look> {
  const masked = scene.boxes.filter((box) => isMasked(box, masks, scene.log.origin));
  const { port } = scene.viewport;
  const surfaces = new Map<number, Tile[]>();
  let left = MAX_TILES;

  return experiment(tab, async () => {
    if (masked.length > 0) await tab.call('restyle', masked.map(hidden));
    const floats = scene.boxes.some(
      (box) => box.pinned === box && box.shown && !isEmpty(intersect(box.rect, port)),
    );
    const screen = floats ? [await takeTile(tab, { element: 0, area: port })] : undefined;
    const page = await cover(tab, 0, scene.boxes[0]?.reach ?? port, port, left);
    surfaces.set(SCREEN, screen ?? page.filter(({ frame }) => frame.x === 0 && frame.y === 0));
    surfaces.set(PAGE, page);
    left -= page.length;

    for (const box of scene.boxes) {
      if (!box.scroll || !box.shown || !canScroll(box)) continue;
      const open = visiblePort(box, box.scroll.port, port);
      if (open.width < 8 || open.height < 8) continue;
      const tiles = await cover(tab, box.index, box.innerReach, open, left);
      surfaces.set(box.index, tiles);
      left -= tiles.length;
    }
    return { scene, surfaces, complete: left > 0 };
  });
}
