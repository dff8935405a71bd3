// Dimension lines, as on a technical drawing.

import escapeHtml from 'escape-html';

export interface Point {
  x: number;
  y: number;
}

export interface Dimension {
  from: Point;
  to: Point;
  label: string;
}

/** The edges of a panel, within which labels stay. */
interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
}

const TICK_PX = 13;
const LABEL_SIZE = 24;
const LABEL_HEIGHT = 34;
const CHARACTER_WIDTH = 14;

const clamp = (value: number, from: number, length: number): number =>
  Math.max(from, Math.min(value, from + length));

/** Beside the line, so that it hides nothing of what is measured. */
function drawLabel({ from, to, label }: Dimension, frame: Frame, colour: string): string {
  const width = label.length * CHARACTER_WIDTH + 16;
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const isUpright = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
  const clearance = TICK_PX + 5;
  const fitsRight = middle.x + clearance + width <= frame.left + frame.width;
  const fitsBelow = middle.y + clearance + LABEL_HEIGHT <= frame.top + frame.height;
  const corner = isUpright
    ? { x: middle.x + (fitsRight ? clearance : -clearance - width), y: middle.y - LABEL_HEIGHT / 2 }
    : {
        x: middle.x - width / 2,
        y: middle.y + (fitsBelow ? clearance : -clearance - LABEL_HEIGHT),
      };
  const x = clamp(corner.x, frame.left, frame.width - width);
  const y = clamp(corner.y, frame.top, frame.height - LABEL_HEIGHT);
  return `<rect x="${x}" y="${y}" width="${width}" height="${LABEL_HEIGHT}" rx="6" fill="${colour}" stroke="#fff" stroke-width="2"/>
    <text x="${x + width / 2}" y="${y + 25}" text-anchor="middle" font-size="${LABEL_SIZE}" fill="#fff">${escapeHtml(label)}</text>`;
}

/** Takes the picture's coordinates. A white edge keeps the line visible on any background. */
export function drawDimension(dimension: Dimension, frame: Frame, colour: string): string {
  const { from, to } = dimension;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [dx, dy] = [-Math.sin(angle) * TICK_PX, Math.cos(angle) * TICK_PX];
  const tick = ({ x, y }: Point): string => `M${x - dx} ${y - dy}L${x + dx} ${y + dy}`;
  const path = `M${from.x} ${from.y}L${to.x} ${to.y}${tick(from)}${tick(to)}`;
  return `<path d="${path}" stroke="#fff" stroke-width="6"/>
    <path d="${path}" stroke="${colour}" stroke-width="3"/>${drawLabel(dimension, frame, colour)}`;
}
