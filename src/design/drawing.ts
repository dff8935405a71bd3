// Draws a sketch: as it would look, or as blocks of colour.

import { formatHex, formatRgb } from 'culori';
import escapeHtml from 'escape-html';
import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { bottom, grow, right } from '../browser/rect.ts';
import type { Bitmap, Region } from '../images/bitmap.ts';
import { printable } from '../images/overlay.ts';
import type { Part, Sketch } from './sketch.ts';
import { structureOf } from './structure.ts';

const PLACEHOLDER = '#cbd5e1';
const GOLDEN_ANGLE = 137.508;
const HATCHING = `<pattern id="alone" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
  <rect width="3" height="8" fill="#374151"/></pattern>`;

/** In the order in which they are painted. */
function visibleParts(sketch: Sketch): Part[] {
  const { nodes } = structureOf(sketch);
  return nodes
    .filter(({ isVisible, part }) => isVisible && part.role !== 'group')
    .map(({ part }) => part);
}

function box({ x, y, width, height }: Rect, radius: number, paint: string): string {
  const size = `width="${Math.max(0, width)}" height="${Math.max(0, height)}"`;
  return `<rect x="${x}" y="${y}" ${size} rx="${Math.min(radius, width / 2, height / 2)}" ${paint}/>`;
}

async function rasterise(shapes: string, region: Region): Promise<Bitmap> {
  const { x, y, width, height } = region;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}">${shapes}</svg>`;
  const image = sharp(Buffer.from(svg)).flatten({ background: '#fff' });
  return { ...region, data: await image.raw().toBuffer() };
}

/** A part takes its colour from its index in `matched`. The others are hatched. */
export function drawBlocks(sketch: Sketch, matched: Part[], region: Region): Promise<Bitmap> {
  const hues = new Map(matched.map((part, index) => [part, (250 + index * GOLDEN_ANGLE) % 360]));
  const blocks = visibleParts(sketch).map((part) => {
    const h = hues.get(part);
    const radius = part.radius?.[0] ?? 0;
    if (part === sketch.root && part.role === 'surface') return '';
    if (h === undefined) return box(part.rect, radius, 'fill="url(#alone)" stroke="#374151"');
    const strong = formatHex({ mode: 'oklch', l: 0.72, c: 0.12, h });
    if (part.role !== 'surface') return box(part.rect, radius, `fill="${strong}"`);
    const pale = formatHex({ mode: 'oklch', l: 0.93, c: 0.04, h });
    return box(grow(part.rect, -0.5), radius, `fill="${pale}" stroke="${strong}"`);
  });
  return rasterise(HATCHING + blocks.join(''), region);
}

const paintOf = (colour: string | undefined): string => formatRgb(colour ?? '') ?? 'none';

/** Shares the words out evenly, since where the lines really break is not known. */
function linesOf(text: string, count: number): string[] {
  const lines = Array.from({ length: count }, () => '');
  for (const { 0: word, index } of text.matchAll(/\S+\s*/g)) {
    lines[Math.floor(((index + word.length / 2) / text.length) * count)] += word;
  }
  return lines;
}

function drawText({ rect, text = '', font = {}, colour }: Part): string {
  const { size = 16, weight = 400, family = '', align = 'left', lineHeight = size * 1.2 } = font;
  const count = Math.max(1, Math.min(text.length, Math.round(rect.height / lineHeight)));
  const [anchor, x] = {
    left: ['start', rect.x],
    justify: ['start', rect.x],
    center: ['middle', rect.x + rect.width / 2],
    right: ['end', right(rect)],
  }[align];
  const style = `font-family="${escapeHtml(printable(family))}, Arial, sans-serif" font-size="${size}" font-weight="${Number(weight)}"`;
  const lines = linesOf(text, count).map((line, index) => {
    const y = rect.y + ((index + 0.5) * rect.height) / count + size * 0.35;
    return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escapeHtml(printable(line))}</text>`;
  });
  return `<g ${style} fill="${paintOf(colour ?? '#000')}">${lines.join('')}</g>`;
}

function drawBorder({ rect, border, borderColour, radius }: Part): string {
  if (!border || !borderColour) return '';
  if (new Set(Object.values(border)).size === 1) {
    const stroke = `fill="none" stroke="${paintOf(borderColour.top)}" stroke-width="${Number(border.top)}"`;
    return box(grow(rect, -border.top / 2), radius?.[0] ?? 0, stroke);
  }
  const edges = [
    { ...rect, height: border.top },
    { ...rect, width: border.left },
    { ...rect, y: bottom(rect) - border.bottom, height: border.bottom },
    { ...rect, x: right(rect) - border.right, width: border.right },
  ];
  return edges.map((edge) => box(edge, 0, `fill="${paintOf(borderColour.top)}"`)).join('');
}

function drawPart(part: Part): string {
  const { role, rect, radius, colour, background, hasPattern } = part;
  if (role === 'text') return drawText(part);
  if (role === 'icon')
    return box(rect, 4, `fill="${paintOf(colour ?? PLACEHOLDER)}" opacity="0.6"`);
  const fill = role === 'image' || hasPattern ? PLACEHOLDER : background;
  return box(rect, radius?.[0] ?? 0, `fill="${paintOf(fill)}"`) + drawBorder(part);
}

/** For a design that comes with no picture. Images and icons are plain boxes. */
export function drawLikeness(sketch: Sketch, region: Region): Promise<Bitmap> {
  return rasterise(visibleParts(sketch).map(drawPart).join(''), region);
}
