// Photographs the place of a defect, and the same place once it is fixed.

import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { selectorOf } from '../browser/naming.ts';
import type { TabPool } from '../browser/pool.ts';
import { clamp, enclose, grow, right, roundOut } from '../browser/rect.ts';
import type { Box, Scene } from '../browser/scene.ts';
import { VISUAL_CHANGE } from '../checks/ids.ts';
import { type Bitmap, CHANNELS } from '../images/bitmap.ts';
import { photograph } from '../probe/picture.ts';
import type { State } from '../probe/stage.ts';
import type { Finding, View } from '../report/schema.ts';
import { bareRoute, photoNameOf, writeInventoryFile } from './inventory-files.ts';
import type { PageJob } from './job.ts';
import type { Settings } from './settings.ts';
import { variantNamed } from './settings.ts';
import { withStage } from './with-stage.ts';

const MAX_PHOTOS = 40;
const CONTEXT_PX = 72;
const LEAST = { width: 375, height: 240 };
/** Two of these can still be read side by side. */
const MOST = { width: 560, height: 440 };
const BROKEN = '#dc2626';
const FIXED = '#16a34a';

export interface InventoryRequest {
  /** The name of the app. */
  app: string;
  /** Default: the places of the new findings. */
  photograph?: View[];
}

interface Studio extends InventoryRequest {
  out: string;
  settings: Settings;
  openPool(): TabPool;
  jobs: PageJob[];
  /** The way to a state that the run has checked. */
  stateOf(view: View, width: number): State | undefined;
}

function widthOf({ widths }: View, viewports: number[]): number | undefined {
  const isFailing = (width: number): boolean =>
    widths.some(([first, last]) => width >= first && width <= last);
  return viewports.toSorted((a, b) => a - b).find(isFailing) ?? widths[0]?.[0];
}

const distance = (a: Rect, b: Rect): number =>
  Math.hypot(a.x - b.x, a.y - b.y) + Math.hypot(a.width - b.width, a.height - b.height) / 4;

/** A fix may wrap the element or change its classes, and so its selector. */
function findBox({ boxes, elements }: Scene, { selector, area }: View): Box | undefined {
  if (!selector) return undefined;
  const named = boxes.find(({ index }) => selectorOf(elements, index) === selector);
  if (named || !area) return named;
  const tag = /^[a-z][\w-]*/.exec(selector.split(' ').at(-1) ?? '')?.[0];
  const alike = boxes.filter(({ element, shown }) => shown && (!tag || element.tag === tag));
  return alike.toSorted((a, b) => distance(a.rect, area) - distance(b.rect, area))[0];
}

/** Its size follows from the defect's area alone, so both pictures have the same. */
function frameOf(area: Rect, now: Rect, { viewport: { port } }: Scene): Rect {
  const wanted = grow(area, CONTEXT_PX);
  const runsOff = area.x < port.x || right(area) > right(port);
  const room = runsOff ? port.width : clamp(wanted.width, LEAST.width, MOST.width);
  const width = Math.floor(Math.min(room, port.width));
  const height = Math.floor(Math.min(clamp(wanted.height, LEAST.height, MOST.height), port.height));
  const margin = (size: number, frame: number): number => Math.max(24, (frame - size) / 2);
  const x = clamp(now.x - margin(area.width, width), port.x, right(port) - width);
  const y = Math.max(0, now.y - margin(area.height, height));
  return { x: Math.round(x), y: Math.round(y), width, height };
}

function encode(bitmap: Bitmap, mark: Rect | undefined, colour: string): Promise<Buffer> {
  const { width, height } = bitmap;
  const image = sharp(bitmap.data, { raw: { width, height, channels: CHANNELS } });
  if (!mark) return image.png().toBuffer();
  // Not kept within the picture: an open side shows that the element goes on.
  const box = grow(mark, 4);
  const outline = `<rect x="${box.x - bitmap.x}" y="${box.y - bitmap.y}" width="${box.width}" height="${box.height}" rx="4" fill="none" stroke="${colour}" stroke-width="2"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${outline}</svg>`;
  return image
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}

async function takePhoto(view: View, pool: TabPool, studio: Studio): Promise<void> {
  const { settings } = studio;
  const job = studio.jobs.find(({ route }) => route === view.route);
  const width = widthOf(view, settings.viewports);
  if (!job || width === undefined) return;
  const state = view.state ? studio.stateOf(view, width) : undefined;
  if (view.state && !state) return;

  const variant = variantNamed(settings.config, view.variant);
  await withStage({ ...job, base: undefined }, variant, pool, settings, async (atRest) => {
    const stage = state ? atRest.inState(state) : atRest;
    await stage.load(width);
    const { tab } = stage.head;
    const scene = await tab.scene();
    const box = findBox(scene, view);
    const rect = box && roundOut(enclose([box.rect, ...box.lines]));
    const isWholePage = !rect || /^(html|body)$/.test(box.element.tag);
    const colour = view.area ? FIXED : BROKEN;
    view.area ??= isWholePage ? roundOut(scene.viewport.port) : rect;
    const now = isWholePage ? view.area : rect;
    const frame = frameOf(view.area, now, scene);
    const bitmap = await photograph(tab, box, now, frame);
    const png = await encode(bitmap, isWholePage ? undefined : rect, colour);
    await writeInventoryFile(studio.out, photoNameOf(view), png);
  });
}

/** Gives the first view of each new finding its `area`, by which a later run finds the place. */
export async function takePhotos(findings: Finding[], studio: Studio): Promise<void> {
  const { app } = studio;
  const asked = studio.photograph
    ?.filter(({ area }) => area !== undefined)
    .filter(({ route }) => route === bareRoute(route) || route === `${app}:${bareRoute(route)}`)
    .map((view) => ({ ...view, route: bareRoute(view.route) }));
  const found = findings
    .filter(({ status, rule }) => status === 'new' && rule !== VISUAL_CHANGE)
    .flatMap(({ views }) => views.slice(0, 1));
  const views = (asked ?? found).slice(0, MAX_PHOTOS);
  if (views.length === 0) return;
  const pool = studio.openPool();
  for (const view of views) {
    // The verdict does not rest on a picture, and the check has told of a page that fails to load.
    await takePhoto(view, pool, studio).catch(() => {});
  }
  await pool.close();
}
