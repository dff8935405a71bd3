// Numbered boxes, on a canvas over the page. They change no layout.

import type { Rect } from '../../facts.ts';
import { intersect, isEmpty } from '../../rect.ts';
import { isWithin, parentOf } from '../frames.ts';
import { elementAt, POINTS } from '../hit-test.ts';
import { shows } from '../inspect.ts';
import { bringIntoView } from '../scrolling.ts';

const COLOURS = ['#dc2626', '#1d4ed8', '#047857', '#a21caf', '#b45309'];
const BADGE_HEIGHT = 18;
const DIGIT_WIDTH = 9;

export interface Mark {
  element: Element;
  number: number;
}

let canvas: HTMLCanvasElement | undefined;

const screenArea = (): Rect => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });
const areaOnScreen = (element: Element): Rect =>
  intersect(element.getBoundingClientRect(), screenArea());

export const isOnScreen = (element: Element): boolean => !isEmpty(areaOnScreen(element));

function isOnTop(element: Element): boolean {
  const { x, y, width, height } = areaOnScreen(element);
  return POINTS.some(([across, down]) =>
    isWithin(elementAt(x + width * across, y + height * down), element),
  );
}

/** The screen's edge, or that of a box which a visitor can scroll, hides its middle. */
function isScrolledAway(element: Element): boolean {
  if (!isOnScreen(element)) return true;
  const { y, height } = element.getBoundingClientRect();
  const isCutByScreen = height < innerHeight && (y < 0 || y + height > innerHeight);
  if (isCutByScreen) return true;
  if (isOnTop(element)) return false;
  for (let box = parentOf(element); box && box !== document.body; box = parentOf(box)) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflow);
    if (scrolls && isEmpty(intersect(areaOnScreen(element), box.getBoundingClientRect())))
      return true;
  }
  return false;
}

/** Only as a visitor could: scrollIntoView would also move a box that cuts its content off. */
function seek(element: Element): void {
  if (!isScrolledAway(element)) return;
  const area = element.getBoundingClientRect();
  const { x, y, width, height } = area;
  bringIntoView(element, { area: { x, y, width, height }, centre: true });
}

/** Outside the corner where there is room, and beside the badges that are there already. */
function placeBadge(area: Rect, width: number, taken: Rect[]): Rect {
  const y = area.y >= BADGE_HEIGHT ? area.y - BADGE_HEIGHT : area.y;
  const badge = { x: Math.min(area.x, innerWidth - width), y, width, height: BADGE_HEIGHT };
  while (taken.some((other) => !isEmpty(intersect(other, badge)))) badge.x += DIGIT_WIDTH;
  return badge;
}

function draw(marks: Mark[]): void {
  const areas = marks.map(({ element }) => areaOnScreen(element));
  canvas = document.createElement('canvas');
  canvas.width = innerWidth;
  canvas.height = innerHeight;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const colourOf = (index: number): string => COLOURS[index % COLOURS.length] as string;
  pen.lineWidth = 2;
  pen.font = 'bold 14px sans-serif';
  for (const [index, { x, y, width, height }] of areas.entries()) {
    pen.strokeStyle = colourOf(index);
    pen.strokeRect(x, y, width, height);
  }
  const taken: Rect[] = [];
  for (const [index, area] of areas.entries()) {
    const label = String(marks[index]?.number);
    const badge = placeBadge(area, label.length * DIGIT_WIDTH + 6, taken);
    taken.push(badge);
    pen.fillStyle = colourOf(index);
    pen.fillRect(badge.x, badge.y, badge.width, badge.height);
    pen.fillStyle = '#fff';
    pen.fillText(label, badge.x + 3, badge.y + BADGE_HEIGHT - 4);
  }
  const style = ['all: initial', 'position: fixed', 'left: 0', 'top: 0', 'pointer-events: none'];
  canvas.style.cssText = style.map((rule) => `${rule} !important;`).join('');
  // The top layer lies over dialogs too.
  canvas.popover = 'manual';
  document.documentElement.append(canvas);
  canvas.showPopover();
}

export function mark(marks: Mark[], seeks: boolean): number[] {
  canvas?.remove();
  const shown = marks.filter(({ element }) => shows(element));
  const [first] = shown;
  if (seeks && first) seek(first.element);
  const drawn = shown.filter((one) => {
    if (!isOnScreen(one.element)) return false;
    return seeks ? one === first || !isScrolledAway(one.element) : isOnTop(one.element);
  });
  draw(drawn);
  return drawn.map(({ number }) => number);
}
