// Lays out an annotated picture and renders it as a PNG.

import { fileURLToPath } from 'node:url';
import escapeHtml from 'escape-html';
import sharp, { type OverlayOptions } from 'sharp';
import type { View } from '../report/schema.ts';
import type { Annotation, Panel } from './annotation.ts';
import { CHANNELS, type Region } from './bitmap.ts';
import {
  BADGE_RADIUS,
  badge,
  drawCode,
  drawPanel,
  INK,
  LABEL_SIZE,
  MARGIN,
  type Placed,
  printable,
  RED,
  WIDTH,
} from './overlay.ts';

const PAPER = '#f3f4f6';
const FONT = 'Inter, Helvetica, Arial, Liberation Sans, sans-serif';
/** The last resort, for a machine with no fonts. Once it is loaded, SVG text has it too. */
const FONT_FILE = fileURLToPath(new URL('../../dist/images/lettering.ttf', import.meta.url));
// On a phone the picture shrinks to a third, and these sizes can still be read.
const TITLE_SIZE = 34;
const NOTE_SIZE = 29;
const MAX_TEXT_LENGTH = 240;
const MAX_ZOOM = 1.6;

async function typeset(
  text: string,
  size: number,
  colour: string,
  width: number,
): Promise<{ input: Buffer; height: number }> {
  const characters = [...printable(text)];
  const cut = characters.length > MAX_TEXT_LENGTH ? '…' : '';
  const safe = escapeHtml(characters.slice(0, MAX_TEXT_LENGTH).join('') + cut);
  const markup = `<span foreground="${colour}">${safe}</span>`;
  const font = `${FONT} Bold ${size}px`;
  const { data, info } = await sharp({
    text: {
      text: markup,
      font,
      fontfile: FONT_FILE,
      width,
      rgba: true,
      wrap: 'word-char',
      spacing: 4,
    },
  })
    .png({ compressionLevel: 0 })
    .toBuffer({ resolveWithObject: true });
  return { input: data, height: info.height };
}

/** Two panels side by side at one scale. A third goes below, where it can be as large. */
function place(panels: Panel[], firstTop: number, isStacked?: boolean): Placed[] {
  const row = panels.slice(0, isStacked ? 1 : 2);
  const room = WIDTH - MARGIN * (row.length + 1);
  const zoom = Math.min(MAX_ZOOM, room / row.reduce((sum, { bitmap }) => sum + bitmap.width, 0));
  const placed: Placed[] = [];
  for (const panel of panels) {
    const previous = placed.at(-1);
    const width = Math.max(1, Math.round(panel.bitmap.width * zoom));
    const height = Math.max(1, Math.round(panel.bitmap.height * zoom));
    const isBeside = previous && placed.length < row.length;
    const below = Math.max(firstTop, ...placed.map((other) => other.top + other.height + 12));
    const left = isBeside ? previous.left + previous.width + MARGIN : MARGIN;
    const top = isBeside ? previous.top : below + LABEL_SIZE + 20;
    placed.push({ panel, left, top, width, height, zoom });
  }
  return placed;
}

async function scaled({ panel, left, top, width, height }: Placed): Promise<OverlayOptions> {
  const { bitmap } = panel;
  const raw = { width: bitmap.width, height: bitmap.height, channels: CHANNELS } as const;
  const input = await sharp(bitmap.data, { raw })
    .resize(width, height, { fit: 'fill' })
    .raw()
    .toBuffer();
  return { input, raw: { width, height, channels: CHANNELS }, left, top };
}

function sidesOf([before, after]: Placed[]): View['sides'] {
  if (!before?.panel.isBefore || !after) return undefined;
  const boxOf = ({ left: x, top: y, width, height }: Placed): Region => ({ x, y, width, height });
  // Only a picture that goes on past the screen's edge starts at another place.
  const shift = after.panel.screen ? before.panel.bitmap.x - after.panel.bitmap.x : 0;
  return { before: boxOf(before), after: boxOf(after), shift: Math.round(shift * after.zoom) };
}

/** A PNG that tells a defect by itself: what is wrong, before and after, and the measurement. */
export async function annotate(annotation: Annotation): Promise<Buffer> {
  return (await annotateWithSides(annotation)).png;
}

/** Also tells where before and after lie, so that a slider needs no pictures of its own. */
export async function annotateWithSides(
  annotation: Annotation,
): Promise<{ png: Buffer; sides: View['sides'] }> {
  const { title, panels, isStacked, code, notes } = annotation;
  const heading = await typeset(title, TITLE_SIZE, INK, WIDTH - 2 * MARGIN);
  const placed = place(panels, MARGIN + heading.height + 12, isStacked);
  const layers: OverlayOptions[] = [
    { input: heading.input, left: MARGIN, top: MARGIN },
    ...(await Promise.all(placed.map(scaled))),
  ];
  const shapes = placed.map((panel) => drawPanel(panel, notes.length > 0));

  let top = Math.max(...placed.map((panel) => panel.top + panel.height)) + MARGIN;
  if (code) {
    const drawn = drawCode(code, top);
    shapes.push(drawn.svg);
    top += drawn.height + MARGIN;
  }
  const noteLeft = MARGIN + BADGE_RADIUS * 2 + 14;
  for (const [index, note] of notes.entries()) {
    const line = await typeset(note, NOTE_SIZE, RED, WIDTH - noteLeft - MARGIN);
    layers.push({ input: line.input, left: noteLeft, top: top + 6 });
    shapes.push(badge(MARGIN + BADGE_RADIUS, top + BADGE_RADIUS, index + 1));
    top += Math.max(line.height + 6, BADGE_RADIUS * 2) + MARGIN;
  }

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${top}" font-family="${FONT}" font-weight="700">${shapes.join('')}</svg>`;
  const png = await sharp({
    create: { width: WIDTH, height: top, channels: CHANNELS, background: PAPER },
  })
    .composite([...layers, { input: Buffer.from(svg), left: 0, top: 0 }])
    .removeAlpha()
    .png({ compressionLevel: 4 })
    .toBuffer();
  return { png, sides: sidesOf(placed) };
}
