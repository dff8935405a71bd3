import { blend, formatHex, formatHex8, parse, type Rgb, rgb } from 'culori';

/** One step of a channel is rounding, as between Figma's fractions and CSS. */
const TOLERANCE = 1.5 / 255;
const CLEAR: Rgb = { mode: 'rgb', r: 0, g: 0, b: 0, alpha: 0 };

const read = (colour: string = ''): Rgb => rgb(parse(colour)) ?? CLEAR;

export const alphaOf = (colour?: string): number => read(colour).alpha ?? 1;

export function hexOf(colour?: string): string {
  if (alphaOf(colour) === 0) return 'none';
  return alphaOf(colour) < 1 ? formatHex8(read(colour)) : formatHex(read(colour));
}

/** How a colour looks on an opaque backdrop. */
export function over(colour: string | undefined, backdrop: string, opacity: number = 1): string {
  const ink = { ...read(colour), alpha: alphaOf(colour) * opacity };
  return colour ? formatHex(blend([read(backdrop), ink])) : backdrop;
}

export function isSameColour(first?: string, second?: string): boolean {
  if (first === second) return true;
  const [a, b] = [read(first), read(second)];
  const differences = [a.r - b.r, a.g - b.g, a.b - b.b, (a.alpha ?? 1) - (b.alpha ?? 1)];
  return differences.every((difference) => Math.abs(difference) <= TOLERANCE);
}
