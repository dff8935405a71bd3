// The nearest colour that passes a test, and how to write it as its file writes colours.

import {
  clampChroma,
  colorsNamed,
  differenceEuclidean,
  formatHex,
  formatHex8,
  hsl,
  oklch,
  parse,
  rgb,
  wcagContrast,
} from 'culori';
import type { Colour } from '../../browser/content.ts';

export type Passes = (colour: Colour) => boolean;

const LIGHTNESS_STEP = 0.002;
/** Under this chroma in OKLCH, a colour is a grey, however warm or cool. */
const GREY_CHROMA = 0.05;
const SAME_TINT = 0.03;
const SAME_HUE_DEGREES = 20;
/** As Bootstrap and others keep a colour for `rgba(var(--x), .5)`. */
const CHANNELS = /^\d{1,3}(\s*,\s*|\s+)\d{1,3}\1\d{1,3}$/;
/** As shadcn keeps a colour for `hsl(var(--x))`. */
const HSL_CHANNELS = /^[\d.]+(deg)?(\s*,\s*|\s+)[\d.]+%\2[\d.]+%$/;

const asRgb = (colour: Colour) => ({ mode: 'rgb' as const, ...colour });
const toByte = (channel: number): number => Math.round(Math.min(1, Math.max(0, channel)) * 255);
const round = (number: number, digits: number): number => Number(number.toFixed(digits));

function asPainted(colour: Parameters<typeof rgb>[0] & object): Colour {
  const { r, g, b, alpha = 1 } = rgb(colour);
  return { r: toByte(r) / 255, g: toByte(g) / 255, b: toByte(b) / 255, alpha };
}

/** Undefined for what is no literal colour, such as `var(--ink)`. */
export function readColour(written: string): Colour | undefined {
  const text = written.trim().toLowerCase();
  const wrapper = CHANNELS.test(text) ? 'rgb' : HSL_CHANNELS.test(text) && 'hsl';
  // The parser takes bare digits for a hex colour, but `600` is a weight.
  if (!wrapper && !/^#|\(/.test(text) && !Object.hasOwn(colorsNamed, text)) return undefined;
  const colour = parse(wrapper ? `${wrapper}(${text})` : text);
  return colour && asPainted(colour);
}

/** In OKLab, where 0.02 is just noticeable and 1 is black against white. */
export function distance(a: Colour, b: Colour): number {
  return differenceEuclidean('oklab')(asRgb(a), asRgb(b));
}

export const contrastOf = (a: Colour, b: Colour): number => wcagContrast(asRgb(a), asRgb(b));

export const isSameColour = (a: Colour, b: Colour): boolean => distance(a, b) < 0.004;

/** Greys of a like tint are one family, and so are the shades of a hue. */
export function sharesHue(a: Colour, b: Colour): boolean {
  const [first, second] = [oklch(asRgb(a)), oklch(asRgb(b))];
  if (first.c < GREY_CHROMA && second.c < GREY_CHROMA) {
    return differenceEuclidean('oklab', [0, 1, 1, 0])(first, second) < SAME_TINT;
  }
  if (first.h === undefined || second.h === undefined) return false;
  if (Math.min(first.c, second.c) < GREY_CHROMA / 2) return false;
  const turn = Math.abs(first.h - second.h);
  return Math.min(turn, 360 - turn) <= SAME_HUE_DEGREES;
}

/** The colour's lighter and darker shades, the nearest first. */
function* shadesOf(colour: Colour): Generator<Colour> {
  const start = oklch(asRgb(colour));
  for (let step = LIGHTNESS_STEP; step < 1 + LIGHTNESS_STEP; step += LIGHTNESS_STEP) {
    for (const l of [start.l - step, start.l + step]) {
      if (l <= -LIGHTNESS_STEP || l >= 1 + LIGHTNESS_STEP) continue;
      yield asPainted(clampChroma({ ...start, l: Math.min(1, Math.max(0, l)) }, 'oklch'));
    }
  }
}

/** A translucent colour first grows more solid, since it was chosen to take on its ground. */
function* variantsOf(colour: Colour): Generator<Colour> {
  for (let percent = Math.floor(colour.alpha * 20 + 1) * 5; percent <= 100; percent += 5) {
    yield { ...colour, alpha: percent / 100 };
  }
  yield* shadesOf(colour);
  if (colour.alpha < 1) yield* shadesOf({ ...colour, alpha: 1 });
}

/** Keeps the hue. */
export function nearestColour(colour: Colour, passes: Passes): Colour | undefined {
  for (const variant of variantsOf(colour)) {
    if (passes(variant)) return variant;
  }
  return undefined;
}

function inHex(colour: Colour, model: string): string {
  const hex = colour.alpha < 1 ? formatHex8(asRgb(colour)) : formatHex(asRgb(colour));
  return /^#.*[A-F]/.test(model) ? hex.toUpperCase() : hex;
}

function channelsOf(colour: Colour, model: string): (string | number)[] | undefined {
  if (/^rgb/i.test(model) || CHANNELS.test(model)) {
    return [colour.r, colour.g, colour.b].map(toByte);
  }
  if (/^hsl/i.test(model) || HSL_CHANNELS.test(model)) {
    const { h = 0, s, l } = hsl(asRgb(colour));
    const hue = `${Math.round(h)}${model.includes('deg') ? 'deg' : ''}`;
    return [hue, `${Math.round(s * 100)}%`, `${Math.round(l * 100)}%`];
  }
  if (!/^oklch/i.test(model)) return undefined;
  const { l, c, h = 0 } = oklch(asRgb(colour));
  const lightness = /\(\s*[\d.]+%/.test(model) ? `${round(l * 100, 1)}%` : round(l, 3);
  return [lightness, round(c, 3), round(h, 1)];
}

/** In the notation of `model`, which may round it. A name has no neighbours, so it becomes hex. */
export function writeColour(colour: Colour, model: string): string {
  const channels = channelsOf(colour, model);
  if (!channels) return inHex(colour, model);
  const comma = /,\s*/.exec(model)?.[0];
  const list = channels.join(comma ?? ' ');
  const [, name] = /^(\w+)\(/.exec(model) ?? [];
  if (!name) return list;
  if (colour.alpha === 1) return `${name.replace(/a$/i, '')}(${list})`;
  const alpha = String(round(colour.alpha, 2));
  const short = /[^\d]\.\d+\s*\)/.test(model) ? alpha.replace(/^0/, '') : alpha;
  return `${name}(${list}${comma ?? ' / '}${short})`;
}

/** The nearest colour that still passes once it is written like `written`. */
export function nearestWritten(written: string, passes: Passes): string | undefined {
  const colour = readColour(written);
  const passesAsWritten = (variant: Colour): boolean =>
    passes(variant) && passes(readColour(writeColour(variant, written)) ?? variant);
  const nearest = colour && nearestColour(colour, passesAsWritten);
  return nearest && writeColour(nearest, written);
}
