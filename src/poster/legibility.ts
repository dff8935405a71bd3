// Reads from pixels how each text stands out from what is behind it.

import { formatHex, wcagLuminance } from 'culori';
import { type Colour, colourOf } from '../browser/content.ts';
import type { Rect } from '../browser/facts.ts';
import { grow, isEmpty } from '../browser/rect.ts';
import { FAILING_SHARE, ratioNeededAt } from '../checks/low-contrast.ts';
import { over } from '../checks/shared/backdrop.ts';
import type { TextFacts } from './facts.ts';
import { gridIn, isOpaque, type Pixels, pixelAt, type Rgba, regionOf } from './pixels.ts';

const SAMPLES = 7;
/** Even the heaviest glyph leaves this much of its cell unpainted. */
const LEAST_BACKDROP = 0.2;
const AROUND_PX = 2;
/** The rest may be the tips of the next line's glyphs. */
const LEAST_AROUND = 0.75;
const SAME_COLOUR = 6;

export interface Reading {
  ratio: number;
  text: string;
  background: string;
  /** Hiding the text changes next to nothing, so something lies over it. */
  isCovered: boolean;
}

const LINEAR = Array.from({ length: 256 }, (_, value) =>
  wcagLuminance({ mode: 'rgb', r: value / 255, g: value / 255, b: value / 255 }),
);

/** By a table, since a poster has thousands of samples. */
function luminanceOf({ r, g, b }: Colour): number {
  const linear = (channel: number): number => LINEAR[Math.round(channel * 255)] ?? 0;
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
}

const asColour = ([r, g, b]: Rgba): Colour => ({ r: r / 255, g: g / 255, b: b / 255, alpha: 1 });
const hexOf = ({ r, g, b }: Colour): string => formatHex({ mode: 'rgb', r, g, b });

function ratioOn(ink: Colour, pixel: Rgba): number {
  const behind = asColour(pixel);
  const [a, b] = [luminanceOf(over(ink, behind)) + 0.05, luminanceOf(behind) + 0.05];
  return Math.max(a / b, b / a);
}

function inkOf({ colour, opacity }: TextFacts): Colour {
  const ink = colourOf(colour);
  return { ...ink, alpha: ink.alpha * opacity };
}

/** Its lines, cut into parts about as wide as a character. */
function cellsOf({ lines, fontSize }: TextFacts, pixels: Pixels): Rect[] {
  const cells = lines.flatMap((line) => {
    const count = Math.max(1, Math.round(line.width / fontSize));
    const width = line.width / count;
    return Array.from({ length: count }, (_, i) => ({ ...line, x: line.x + i * width, width }));
  });
  return cells.filter((cell) => !isEmpty(regionOf(pixels, cell)));
}

const samplesOf = (pixels: Pixels, region: Rect): Rgba[] =>
  gridIn(region, SAMPLES).map(([x, y]) => pixelAt(pixels, x, y));

/**
 * Whether the finished picture alone proves the contrast: the backdrop is smooth, and it
 * stands out above, below and between the glyphs. If not, it takes a picture without the text.
 */
export function isPlainlyLegible(text: TextFacts, pixels: Pixels): boolean {
  if (text.isOnPicture) return false;
  const ink = inkOf(text);
  const needed = ratioNeededAt(text.fontSize, text.fontWeight);
  const standsOut = (pixel: Rgba): boolean => isOpaque(pixel) && ratioOn(ink, pixel) >= needed;
  const shareIn = (...regions: Rect[]): number => {
    const samples = regions.flatMap((region) => samplesOf(pixels, region));
    return samples.filter(standsOut).length / samples.length;
  };
  const cells = cellsOf(text, pixels);
  const shares = cells.map((cell) => {
    const around = regionOf(pixels, grow(cell, 0, AROUND_PX / pixels.scale));
    const above = { ...around, height: 1 };
    const below = { ...above, y: around.y + around.height - 1 };
    return shareIn(above, below) < LEAST_AROUND ? 0 : shareIn(regionOf(pixels, cell));
  });
  const doubtful = shares.filter((share) => share < LEAST_BACKDROP).length;
  const blank = shares.filter((share) => share === 1).length;
  return doubtful <= (cells.length * FAILING_SHARE) / 2 && blank <= cells.length / 2;
}

function showsIn(region: Rect, shown: Pixels, bare: Pixels): boolean {
  for (let y = region.y; y < region.y + region.height; y++) {
    const start = (y * shown.width + region.x) * 4;
    for (let at = start; at < start + region.width * 4; at++) {
      if (Math.abs((shown.data[at] ?? 0) - (bare.data[at] ?? 0)) > SAME_COLOUR) return true;
    }
  }
  return false;
}

/** Undefined where nothing opaque is behind the text. `bare` is the poster without its text. */
export function readContrast(text: TextFacts, shown: Pixels, bare: Pixels): Reading | undefined {
  const ink = inkOf(text);
  const worstFirst = (pixels: Rgba[]): Rgba[] =>
    pixels.toSorted((a, b) => ratioOn(ink, a) - ratioOn(ink, b));
  const regions = cellsOf(text, bare).map((cell) => regionOf(bare, cell));
  const typical = regions.flatMap((region) => {
    const behind = worstFirst(samplesOf(bare, region).filter(isOpaque));
    return behind.slice(behind.length >> 1, (behind.length >> 1) + 1);
  });
  const behind = worstFirst(typical)[Math.floor((typical.length - 1) * FAILING_SHARE)];
  if (!behind) return undefined;
  const showing = regions.filter((region) => showsIn(region, shown, bare));
  return {
    ratio: ratioOn(ink, behind),
    text: hexOf(over(ink, asColour(behind))),
    background: hexOf(asColour(behind)),
    isCovered: showing.length < regions.length / 2,
  };
}
