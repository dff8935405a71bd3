// The SVG that lies over an annotated picture: frames, boxes, numbers and code.

import escapeHtml from 'escape-html';
import type { Excerpt, Panel } from './annotation.ts';
import { drawDimension, type Point } from './dimensions.ts';

export const RED = '#dc2626';
const BLUE = '#1d4ed8';
export const INK = '#111827';
const GREY = '#4b5563';
const CODE_FONT = 'Menlo, Consolas, DejaVu Sans Mono, Liberation Mono, monospace';
export const WIDTH = 1000;
export const MARGIN = 24;
export const LABEL_SIZE = 26;
export const BADGE_RADIUS = 19;

/** A panel with its place in the picture. */
export interface Placed {
  panel: Panel;
  left: number;
  top: number;
  width: number;
  height: number;
  zoom: number;
}

/** XML refuses control characters, even escaped. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\p{Cn}]/gu, ' ');

export function badge(x: number, y: number, number: number): string {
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

export function drawPanel(placed: Placed, isNumbered: boolean): string {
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

export function drawCode(
  { label, lines, marked }: Excerpt,
  top: number,
): { svg: string; height: number } {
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
