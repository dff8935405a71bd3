// One page against one design, of any kind.

import { selectorOf } from '../browser/naming.ts';
import type { TabPool } from '../browser/pool.ts';
import type { Scene } from '../browser/scene.ts';
import type { Size } from '../browser/tab.ts';
import { isMasked } from '../compare/visual.ts';
import { crop } from '../images/bitmap.ts';
import { UsageError } from '../report/errors.ts';
import {
  areaOfRect,
  type Capture,
  capture,
  type Pictured,
  type Shot,
  type Sketched,
} from './capture.ts';
import { findDeviations } from './deviations.ts';
import { drawLikeness } from './drawing.ts';
import { sketchFigma } from './figma/sketch.ts';
import { type DesignImage, guessScale, scaleFor, toBitmap } from './image.ts';
import type { Mismatch } from './mismatch.ts';
import { blocksOf, type Overview, originalsOf } from './pictures.ts';
import { findPixelMismatches } from './pixel-mismatches.ts';
import type { Deviation } from './sketch.ts';
import type { Design } from './source.ts';

const DEFAULT_WIDTH_PX = 1280;
const MIN_WIDTH_PX = 200;
const MAX_WIDTH_PX = 3840;
const MAX_PIXEL_RATIO = 4;

export interface Question {
  page: Pick<Shot, 'side' | 'url' | 'isAnonymous'>;
  selector?: string;
  designSelector?: string;
  width?: number;
}

export interface Studio {
  pool: TabPool;
  sizeAt(width: number): Size;
  masks: string[];
}

export interface Inspection {
  design: Pictured;
  page: Capture;
  mismatches: Mismatch[];
  notes: string[];
  overviews(): Promise<Overview[]>;
}

/** A design of a whole page tells the width at which it holds. */
function widthOf({ width, selector }: Question, designWidth?: number): number {
  const chosen = width ?? (selector || !designWidth ? DEFAULT_WIDTH_PX : Math.round(designWidth));
  if (Number.isInteger(chosen) && chosen >= MIN_WIDTH_PX && chosen <= MAX_WIDTH_PX) return chosen;
  throw new UsageError(
    'bad-width',
    `No page is compared at ${chosen} px. Give a width from ${MIN_WIDTH_PX} to ${MAX_WIDTH_PX}, or a selector if the design shows only a part.`,
  );
}

function toMismatches(deviations: Deviation[], { elements }: Scene): Mismatch[] {
  if (deviations.length === 0) return [];
  const bySelector = new Map(elements.map((_, index) => [selectorOf(elements, index), index]));
  return deviations.map((deviation) => ({
    ...deviation,
    property: `${deviation.kind} ${deviation.property}`,
    element: bySelector.get(deviation.selector ?? '') ?? deviation.page.part?.element,
    reading: deviation.message.replace(/“.*?”/g, '').replace(/\.( .*)?$/, ''),
  }));
}

function compareSketches(design: Sketched, page: Capture, notes: string[]): Inspection {
  const { root } = design.sketch;
  if (root.role === 'group' && root.children.length === 0) {
    throw new UsageError('bad-design', 'The design shows nothing. Check that it is the right one.');
  }
  const comparison = findDeviations(design.sketch, page.sketch);
  return {
    design,
    page,
    mismatches: toMismatches(comparison.deviations, page.scene),
    notes: [...notes, ...page.notes],
    overviews: async () => [
      ...(await originalsOf(design, page)),
      ...(await blocksOf(design, page, comparison)),
    ],
  };
}

async function againstPage(url: string, question: Question, studio: Studio): Promise<Inspection> {
  const { selector, designSelector } = question;
  const size = studio.sizeAt(widthOf(question));
  const [design, page] = await Promise.all([
    capture(studio.pool, {
      side: 'design',
      url,
      size,
      selector: designSelector ?? selector,
      isSelectorOptional: !designSelector,
    }),
    capture(studio.pool, { ...question.page, size, selector }),
  ]);
  return compareSketches(design, page, design.notes);
}

async function againstFigma(
  { layer, picture, note }: Extract<Design, { kind: 'figma' }>,
  question: Question,
  studio: Studio,
): Promise<Inspection> {
  const sketch = sketchFigma(layer);
  const area = areaOfRect(sketch.root.rect);
  if (area.width > MAX_WIDTH_PX) {
    const message = `The design is ${area.width} px wide, more than any screen. Choose one frame in it with --design-selector.`;
    throw new UsageError('bad-design', message);
  }
  const size = studio.sizeAt(widthOf(question, sketch.root.rect.width));
  const page = await capture(studio.pool, { ...question.page, size, selector: question.selector });
  const bitmap = picture && (await toBitmap(picture, area, await page.pixels(page.area)));
  const design: Sketched = {
    sketch,
    area,
    pixels: async (region) => (bitmap ? crop(bitmap, region) : drawLikeness(sketch, region)),
  };
  return compareSketches(design, page, note ? [note] : []);
}

/** Draws the page at the image's own scale, so that both are smoothed alike on the way down. */
async function captureAtScale(
  image: DesignImage,
  question: Question,
  { pool, sizeAt }: Studio,
): Promise<{ page: Capture; scale: number }> {
  const { selector } = question;
  const width = widthOf(question, image.width / guessScale(image));
  const shot = { ...question.page, size: sizeAt(width), selector };
  const plain = selector ? await capture(pool, shot) : undefined;
  const scale = plain ? scaleFor(image, plain.area.width) : image.width / width;
  const pixelRatio = Math.min(MAX_PIXEL_RATIO, Math.max(1, Math.round(scale)));
  const page = plain && pixelRatio === 1 ? plain : await capture(pool, { ...shot, pixelRatio });
  return { page, scale };
}

async function againstImage(
  image: DesignImage,
  question: Question,
  studio: Studio,
): Promise<Inspection> {
  if (question.designSelector) {
    throw new UsageError('bad-design', 'An image has no parts to select. Crop it instead.');
  }
  const { page, scale } = await captureAtScale(image, question, studio);
  const size = { width: Math.round(image.width / scale), height: Math.round(image.height / scale) };
  const area = areaOfRect({ ...page.area, ...size });
  const bitmap = await toBitmap(image.content, area, await page.pixels(area));
  const design: Pictured = { area, pixels: async (region) => crop(bitmap, region) };
  const { boxes, log } = page.scene;
  const masked = boxes.filter((box) => isMasked(box, studio.masks, log.origin));
  const { mismatches, notes } = await findPixelMismatches(design, page, {
    isWhole: !question.selector,
    masked: masked.map(({ rect }) => rect),
  });
  const scaled =
    scale === 1 ? [] : [`the image was taken as a ${Number(scale.toFixed(2))}x export`];
  return {
    design,
    page,
    mismatches,
    notes: [...scaled, ...notes, ...page.notes],
    overviews: () => originalsOf(design, page),
  };
}

export function inspect(design: Design, question: Question, studio: Studio): Promise<Inspection> {
  if (design.kind === 'page') return againstPage(design.url, question, studio);
  if (design.kind === 'figma') return againstFigma(design, question, studio);
  return againstImage(design.image, question, studio);
}
