// One side of a comparison: its structure, and its pixels.

import type { Rect } from '../browser/facts.ts';
import type { TabPool } from '../browser/pool.ts';
import { roundOut } from '../browser/rect.ts';
import type { Scene } from '../browser/scene.ts';
import type { Size, Tab } from '../browser/tab.ts';
import { PAGE, pixelsOf, SCREEN, surfaceOf } from '../compare/look.ts';
import { type Bitmap, paste, type Region } from '../images/bitmap.ts';
import { listSome } from '../output/plain.ts';
import { takeLook } from '../probe/camera.ts';
import { UsageError } from '../report/errors.ts';
import type { Part, Sketch } from './sketch.ts';
import { sketchPage } from './sketch-page.ts';

export interface Pictured {
  /** What is compared. */
  area: Region;
  pixels(region: Region): Promise<Bitmap>;
}

export interface Sketched extends Pictured {
  sketch: Sketch;
}

export interface Capture extends Sketched {
  scene: Scene;
  /** Its address after any redirects. */
  url: string;
  /** What a reader should know before trusting the comparison. */
  notes: string[];
}

export interface Shot {
  /** Whose tab to take. */
  side: 'head' | 'base' | 'design';
  url: string;
  size: Size;
  selector?: string;
  /** Take the whole page where the selector matches nothing. */
  isSelectorOptional?: boolean;
  pixelRatio?: number;
  isAnonymous?: boolean;
}

export function areaOfRect(rect: Rect): Region {
  const { x, y, width, height } = roundOut(rect);
  return { x, y, width: Math.max(1, width), height: Math.max(1, height) };
}

function describeLosses({ log }: Tab, noun: string): string[] {
  const lost = log.requests
    .filter(({ type }) => /^(Stylesheet|Font|Image)$/.test(type))
    .filter(({ status = 0, failure }) => status >= 400 || (failure && failure !== 'analytics'))
    .map(({ url, outside }) => (outside ? new URL(url).host : new URL(url).pathname))
    .filter((path) => path !== '/favicon.ico');
  return lost.length > 0 ? [`the ${noun} could not load ${listSome([...new Set(lost)])}`] : [];
}

/** A page that shows one thing stands for that thing, and not for the window around it. */
function unwrap(sketch: Sketch): Sketch {
  const { root, canvas } = sketch;
  const draws = (part: Part): boolean => part.role !== 'group' || part.children.some(draws);
  const body = root.children.find(draws) ?? root;
  const [first, ...others] = body.children.filter(draws);
  return { root: first && others.length === 0 ? first : body, canvas: root.background ?? canvas };
}

async function sketchOf(tab: Tab, { side, selector, isSelectorOptional }: Shot): Promise<Sketch> {
  try {
    return await sketchPage(tab, selector);
  } catch (error) {
    if (!(error instanceof UsageError) || side !== 'design') throw error;
    if (isSelectorOptional) return unwrap(await sketchPage(tab));
    throw new UsageError(error.code, error.message.replace('on the page', 'in the design'));
  }
}

async function captureIn(tab: Tab, shot: Shot): Promise<Capture> {
  const noun = shot.side === 'design' ? 'design' : 'page';
  const { url } = await tab.load(shot.url, new URL(shot.url).pathname, shot.size);
  if (tab.status >= 400) throw new Error(`the ${noun} answered ${tab.status}. Check its address`);
  const sketch = await sketchOf(tab, shot);
  const scene = await tab.scene();
  const look = await takeLook(tab, scene, []);
  const box = scene.boxOf.get(sketch.root.element ?? -1);
  const surface = box ? surfaceOf(box, look) : PAGE;
  async function pixels(region: Region): Promise<Bitmap> {
    const bitmap = await pixelsOf(look, surface, region);
    // What is fixed to the screen was taken out of the way for the page's own pictures.
    const [screen] = look.surfaces.get(SCREEN) ?? [];
    if (surface === PAGE && screen) paste(bitmap, await pixelsOf(look, SCREEN, screen.area));
    return bitmap;
  }
  const area = areaOfRect(sketch.root.rect);
  return { sketch, scene, area, pixels, url, notes: describeLosses(tab, noun) };
}

export function capture(pool: TabPool, shot: Shot): Promise<Capture> {
  const { side, pixelRatio = 1, isAnonymous } = shot;
  const variant = {
    // A design has no scrollbar, and one that took room would move all that is centred.
    hidesScrollbars: true,
    device: { pixelRatio },
    ...((isAnonymous || side === 'design') && { anonymous: true as const }),
  };
  return pool.use(side, variant, (tab) => captureIn(tab, shot));
}
