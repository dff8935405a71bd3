// Draws a poster, and gathers the facts that its checks need.

import type { Page } from 'playwright-core';
import type { Rect } from '../browser/facts.ts';
import { grow, intersect, isEmpty, roundOut } from '../browser/rect.ts';
import type { PosterFacts } from './checks/defect.ts';
import { Easel } from './easel.ts';
import type { ElementFacts, Layout, Order } from './facts.ts';
import { isPlainlyLegible, type Reading, readContrast } from './legibility.ts';
import { decode, encode, type ImageFormat, type Pixels } from './pixels.ts';
import type { Prepared } from './prepare.ts';
import { readQr } from './qr.ts';
import type { Studio } from './studio.ts';

const PREVIEW_SIDE_PX = 480;
const AROUND_QR_PX = 8;

interface Medium {
  preview?: boolean;
  format: ImageFormat;
}

interface Shots {
  layout: Layout;
  png: Buffer;
  pixels: Pixels;
  /** By element, for the texts that the picture alone left in doubt. */
  contrasts: Map<number, Reading | undefined>;
  /** A preview is too small to scan, so its QR codes are also photographed at full size. */
  closeUps: Map<number, Buffer>;
}

export interface Observation {
  facts: PosterFacts;
  picture: Buffer;
  pixels: Pixels;
  /** Some text stands on nothing, so its contrast depends on where the picture is put. */
  hasTextOnNothing: boolean;
}

const canvasOf = ({ width, height }: Order): Rect => ({ x: 0, y: 0, width, height });

function qrRegionOf({ box }: ElementFacts, order: Order): Rect {
  return intersect(roundOut(grow(box, AROUND_QR_PX)), canvasOf(order));
}

async function shoot(page: Page, order: Order, { preview, format }: Medium): Promise<Shots> {
  const easel = await Easel.on(page);
  const layout = await easel.draw(order);
  const scale = preview ? Math.min(1, PREVIEW_SIDE_PX / Math.max(order.width, order.height)) : 1;
  const clip = scale < 1 ? { ...canvasOf(order), scale } : undefined;
  const png = await easel.photograph(clip);
  const pixels = await decode(png, scale, format);

  const closeUps: Shots['closeUps'] = new Map();
  for (const element of layout.elements) {
    const region = qrRegionOf(element, order);
    if (!clip || element.type !== 'qr' || isEmpty(region)) continue;
    closeUps.set(element.index, await easel.photograph({ ...region, scale: 1 }));
  }

  const contrasts: Shots['contrasts'] = new Map();
  let bare: Pixels | undefined;
  for (const { index, text } of layout.elements) {
    if (!text || isPlainlyLegible(text, pixels)) continue;
    if (!bare) await easel.hideText();
    bare ??= await decode(await easel.photograph(clip), scale, format);
    contrasts.set(index, readContrast(text, pixels, bare));
  }
  await easel.closeIfFull();
  return { layout, png, pixels, contrasts, closeUps };
}

export async function observe(
  studio: Studio,
  { order, missing, isTransparent }: Prepared,
  medium: Medium,
): Promise<Observation> {
  const shots = await studio.use((page) => shoot(page, order, medium), 'poster');
  const { layout, pixels, contrasts, closeUps } = shots;
  const picture = await encode(shots.png, medium.format);

  function scan(element: ElementFacts): Promise<string | undefined> {
    const region = qrRegionOf(element, order);
    const closeUp = closeUps.get(element.index);
    return closeUp ? readQr(closeUp, { ...region, x: 0, y: 0 }) : readQr(picture, region);
  }

  const elements = await Promise.all(
    layout.elements.map(async (element) => ({
      ...element,
      missing: missing.get(element.index) ?? [],
      contrast: contrasts.get(element.index),
      decoded: element.type === 'qr' ? await scan(element) : undefined,
    })),
  );
  return {
    facts: { canvas: canvasOf(order), safeArea: order.safeArea, elements, slots: layout.slots },
    picture,
    pixels,
    hasTextOnNothing: isTransparent && [...contrasts.values()].includes(undefined),
  };
}
