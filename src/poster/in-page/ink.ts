// Where glyphs really paint. A line's box says little of stacked marks, swashes and emoji.

import type { Rect } from '../../browser/facts.ts';
import { enclose } from '../../browser/rect.ts';

const PROBE_PX = 100;
const GAP_BETWEEN_LINES_EM = 0.04;
const TOLERATED_OVERHANG_EM = 0.08;

/** How far glyphs reach past each side of the font's own box, in ems. Less than 0 is inside. */
export interface Ink {
  top: number;
  bottom: number;
  left: number;
  right: number;
  fontHeight: number;
}

export function inkOf(node: HTMLElement): Ink {
  const { fontStyle, fontWeight, fontFamily, textTransform, direction } = getComputedStyle(node);
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = `${fontStyle} ${fontWeight} ${PROBE_PX}px ${fontFamily}`;
  context.direction = direction === 'rtl' ? 'rtl' : 'ltr';
  context.textAlign = 'left';
  const written = node.textContent ?? '';
  const text = textTransform === 'uppercase' ? written.toUpperCase() : written;
  const words = [...new Set(text.split(/\s+/))].map((word) => context.measureText(word));
  const most = (reach: (word: TextMetrics) => number): number =>
    Math.max(...words.map(reach)) / PROBE_PX;
  return {
    top: most((word) => word.actualBoundingBoxAscent - word.fontBoundingBoxAscent),
    bottom: most((word) => word.actualBoundingBoxDescent - word.fontBoundingBoxDescent),
    left: most((word) => Math.max(0, word.actualBoundingBoxLeft)),
    right: most((word) => Math.max(0, word.actualBoundingBoxRight - word.width)),
    fontHeight: most((word) => word.fontBoundingBoxAscent + word.fontBoundingBoxDescent),
  };
}

/** Opens the lines until they hold their glyphs, and no line touches the next. */
export function makeRoomForInk(node: HTMLElement, { top, bottom, fontHeight }: Ink): void {
  const { lineHeight, fontSize } = getComputedStyle(node);
  const designed = Number.parseFloat(lineHeight) / Number.parseFloat(fontSize) || 0;
  const needed = Math.max(
    fontHeight + top + bottom + GAP_BETWEEN_LINES_EM,
    fontHeight + 2 * (Math.max(top, bottom) - TOLERATED_OVERHANG_EM),
  );
  if (needed > designed) node.style.lineHeight = needed.toFixed(3);
}

export function textNodesOf(node: Node): Text[] {
  return node instanceof Text ? [node] : [...node.childNodes].flatMap(textNodesOf);
}

function runsOf(node: HTMLElement): DOMRect[] {
  const range = document.createRange();
  const runs = textNodesOf(node).flatMap((text) => {
    range.selectNodeContents(text);
    return [...range.getClientRects()];
  });
  return runs.filter(({ width }) => width > 0);
}

/** The font's own box around each line. */
export function linesOf(node: HTMLElement, fontSize: number): Rect[] {
  const middle = ({ y, height }: Rect): number => y + height / 2;
  const lines: Rect[][] = [];
  for (const { x, y, width, height } of runsOf(node)) {
    const run = { x, y, width, height };
    const line = lines.at(-1);
    if (line?.[0] && Math.abs(middle(line[0]) - middle(run)) < fontSize * 0.6) line.push(run);
    else lines.push([run]);
  }
  return lines.map(enclose);
}

export function inked(line: Rect, ink: Ink, fontSize: number): Rect {
  return {
    x: line.x - ink.left * fontSize,
    y: line.y - ink.top * fontSize,
    width: line.width + (ink.left + ink.right) * fontSize,
    height: line.height + (ink.top + ink.bottom) * fontSize,
  };
}
