import { fileURLToPath } from 'node:url';
import escapeHtml from 'escape-html';
import sharp, { type OverlayOptions } from 'sharp';
import type { View } from '../report/schema.ts';
import { type Bitmap, CHANNELS, type Region } from './bitmap.ts';
import { type Dimension, drawDimension, type Point } from './dimensions.ts';

const RED = '#dc2626';
const BLUE = '#1d4ed8';
const INK = '#111827';
const GREY = '#4b5563';
const PAPER = '#f3f4f6';
const FONT = 'Inter, Helvetica, Arial, Liberation Sans, sans-serif';
/** The last resort, for a machine with no fonts. Once it is loaded, SVG text has it too. */
const FONT_FILE = fileURLToPath(new URL('../../dist/images/lettering.ttf', import.meta.url));
const CODE_FONT = 'Menlo, Consolas, DejaVu Sans Mono, Liberation Mono, monospace';
const WIDTH = 1000;
const MARGIN = 24;
// On a phone the picture shrinks to a third, and these sizes can still be read.
const TITLE_SIZE = 34;
const NOTE_SIZE = 29;
const LABEL_SIZE = 26;
const BADGE_RADIUS = 19;
const MAX_TEXT_LENGTH = 240;
const MAX_ZOOM = 1.6;

export interface Panel {
  label: string;
  bitmap: Bitmap;
  /** Numbered in order, in the page's coordinates. */
  boxes: Region[];
  /** The part of the page that is on screen. What lies beside it is shaded. */
  screen?: { x: number; width: number };
  /** In the page's coordinates. */
  dimensions?: Dimension[];
  /** It shows how things should be, so its marks are not red. */
  isReference?: boolean;
  /** It shows the next panel's place as it was before the change. */
  isBefore?: boolean;
}

export const CODE_COLUMNS = 58;

export interface Excerpt {
  label: string;
  lines: string[];
  /** The index of the line that gets box number 1. */
  marked: number;
}

export interface Annotation {
  title: string;
  panels: Panel[];
  /** Each panel gets a row of its own. */
  isStacked?: boolean;
  code?: Excerpt;
  /** One for each number. */
  notes: string[];
}

interface Placed {
  panel: Panel;
  left: number;
  top: number;
  width: number;
  height: number;
  zoom: number;
}

/** XML refuses control characters, even escaped. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\p{Cn}]/gu, ' ');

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

function badge(x: number, y: number, number: number): string {
  return `<circle cx="${x}" cy="${y}" r="${BADGE_RADIUS}" fill="${RED}" stroke="#fff" stroke-width="3"/>
    <text x="${x}" y="${y + 8}" text-anchor="middle" font-size="24" fill="#fff">${number}</text>`;
}

function drawScreenEdge({ panel, left, top, width, height, zoom }: Placed): string {
  const { screen, bitmap } = panel;
  if (!screen) return '';
  const start = left + (screen.x - bitmap.x) * zoom;
  const end = start + screen.width * zoom;
  const [edge, from, to] = start > left + 1 ? [start, left, start] : [end, end, left + width];
  if (to - from < 1) return '';
  const label =
    to - from > 110
      ? `<rect x="${from}" y="${top + height - 36}" width="${to - from}" height="36" fill="${INK}"/>
        <text x="${(from + to) / 2}" y="${top + height - 11}" text-anchor="middle" font-size="21" fill="#fff">off screen</text>`
      : '';
  return `<rect x="${from}" y="${top}" width="${to - from}" height="${height}" fill="${INK}" opacity="0.35"/>
    <path d="M${edge} ${top}v${height}" stroke="${INK}" stroke-width="3" stroke-dasharray="10 6"/>${label}`;
}

function drawPanel(placed: Placed, isNumbered: boolean): string {
  const { panel, left, top, width, height, zoom } = placed;
  const ink = panel.isReference ? BLUE : RED;
  const clampX = (x: number): number => Math.min(Math.max(x, left), left + width);
  const clampY = (y: number): number => Math.min(Math.max(y, top), top + height);
  const boxes = panel.boxes.map((box, index) => {
    const x = clampX(left + (box.x - panel.bitmap.x) * zoom - 5);
    const y = clampY(top + (box.y - panel.bitmap.y) * zoom - 5);
    const end = clampX(left + (box.x + box.width - panel.bitmap.x) * zoom + 5);
    const low = clampY(top + (box.y + box.height - panel.bitmap.y) * zoom + 5);
    // Outside the corner where there is room, so that it hides nothing of a small box.
    const badgeX = Math.max(x - 10, left + 4);
    const badgeY = Math.max(y - 12, top + 12);
    return `<rect x="${x}" y="${y}" width="${end - x}" height="${low - y}" rx="4" fill="none" stroke="${ink}" stroke-width="4"/>
      ${isNumbered ? badge(badgeX, badgeY, index + 1) : ''}`;
  });
  const onPicture = ({ x, y }: Point): Point => ({
    x: clampX(left + (x - panel.bitmap.x) * zoom),
    y: clampY(top + (y - panel.bitmap.y) * zoom),
  });
  const dimensions = (panel.dimensions ?? []).map(({ from, to, label }) =>
    drawDimension(
      { from: onPicture(from), to: onPicture(to), label: printable(label) },
      placed,
      ink,
    ),
  );
  const colour = boxes.length + dimensions.length > 0 ? ink : GREY;
  return `<text x="${left}" y="${top - 14}" font-size="${LABEL_SIZE}" fill="${colour}">${escapeHtml(panel.label)}</text>
    <rect x="${left}" y="${top}" width="${width}" height="${height}" fill="none" stroke="#9ca3af" stroke-width="2"/>
    ${drawScreenEdge(placed)}${boxes.join('')}${dimensions.join('')}`;
}

function drawCode({ label, lines, marked }: Excerpt, top: number): { svg: string; height: number } {
  const LINE_HEIGHT = 42;
  const width = WIDTH - 2 * MARGIN;
  const start = top + LABEL_SIZE + 14;
  const rows = lines.map((line, index) => {
    const y = start + 8 + index * LINE_HEIGHT;
    const text = `<text x="${MARGIN + 36}" y="${y + 29}" xml:space="preserve" font-family="${CODE_FONT}"
      font-weight="400" font-size="25" fill="${INK}">${escapeHtml(printable(line))}</text>`;
    if (index !== marked) return text;
    return `<rect x="${MARGIN}" y="${y}" width="${width}" height="${LINE_HEIGHT}" fill="#fee2e2" stroke="${RED}" stroke-width="4"/>
      ${badge(MARGIN + 4, y + LINE_HEIGHT / 2, 1)}${text}`;
  });
  const height = lines.length * LINE_HEIGHT + 16;
  const svg = `<text x="${MARGIN}" y="${start - 14}" font-size="${LABEL_SIZE}" fill="${GREY}">${escapeHtml(printable(label))}</text>
    <rect x="${MARGIN}" y="${start}" width="${width}" height="${height}" fill="#fff" stroke="#9ca3af" stroke-width="2"/>${rows.join('')}`;
  return { svg, height: start - top + height };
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
