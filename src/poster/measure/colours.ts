import { blend, clampRgb, formatHex, formatHex8, type Rgb, rgb, wcagContrast } from 'culori';
import type { RequestOf } from './request.ts';

export interface ColourMeasurement {
  kind: 'colour';
  hex: string;
  /** From 0 to 255. */
  rgb: [number, number, number];
  alpha: number;
}

export interface ContrastMeasurement {
  kind: 'contrast';
  ratio: number;
  /** Both as they are seen, after compositing. */
  foreground: string;
  background: string;
  /** WCAG 2's levels, for body text and for large text. */
  passes: { aa: boolean; aaLarge: boolean; aaa: boolean; aaaLarge: boolean };
}

/** What a browser shows behind everything. */
const CANVAS = 'white';

/** A screen clips each layer to its gamut before it mixes them. */
function composite(layers: string[]): Rgb {
  const clipped = layers.map((layer) => clampRgb(rgb(layer) as Rgb));
  return rgb(blend(['transparent', ...clipped]));
}

export function measureColour({ layers }: RequestOf<'colour'>): ColourMeasurement {
  const mixed = composite(layers);
  const { r, g, b, alpha = 1 } = mixed;
  const byte = (channel: number): number => Math.round(channel * 255);
  return {
    kind: 'colour',
    hex: alpha < 1 ? formatHex8(mixed) : formatHex(mixed),
    rgb: [byte(r), byte(g), byte(b)],
    alpha: Number(alpha.toFixed(4)),
  };
}

export function measureContrast(request: RequestOf<'contrast'>): ContrastMeasurement {
  const background = formatHex(composite([CANVAS, request.background]));
  const foreground = formatHex(composite([background, request.foreground]));
  const ratio = wcagContrast(foreground, background);
  return {
    kind: 'contrast',
    // Rounded down, so that 4.499 does not read as a pass.
    ratio: Math.floor(ratio * 100) / 100,
    foreground,
    background,
    passes: { aa: ratio >= 4.5, aaLarge: ratio >= 3, aaa: ratio >= 7, aaaLarge: ratio >= 4.5 },
  };
}
