// Gives each element its style, and estimates sizes that keep the hierarchy. `in-page/fit.ts` starts
// from these, and measures.

import { encode } from 'uqr';
import { UsageError } from '../../report/errors.ts';
import { sum } from '../../report/lists.ts';
import {
  type Looks,
  type Style,
  TEXT_TYPES,
  type Template,
  type TextType,
} from '../format/looks.ts';
import { checkName, facesOf, named } from '../format/names.ts';
import type { Spec, SpecElement } from '../format/spec.ts';
import { isFullWidth, isJoined, piecesOf } from './script.ts';

type FullStyle = Required<Omit<Style, 'fill' | 'border'>> & Pick<Style, 'fill' | 'border'>;

export interface Item extends SpecElement {
  index: number;
  look: FullStyle;
  isText: boolean;
  /** The estimated width in em of each unbreakable piece, by paragraph. */
  pieces: number[][];
  /** A QR code's modules, with its quiet zone. */
  modules?: boolean[][];
  /** The least size, in px. */
  floor: number;
}

const PLAIN = {
  face: 'sans',
  weight: 500,
  colour: 'ink',
  radius: 0,
  tracking: 0,
  lineHeight: 1.3,
  uppercase: false,
  strike: false,
} as const;

const DEFAULT_STYLES: Record<SpecElement['type'], Style & { size: number }> = {
  title: { size: 12, weight: 700, lineHeight: 1.1 },
  subtitle: { size: 4.4 },
  text: { size: 3.1, colour: 'muted', lineHeight: 1.45 },
  price: { size: 9, weight: 700, colour: 'accent', lineHeight: 1.1 },
  badge: { size: 2.8, weight: 700, colour: 'onAccent', fill: 'accent', radius: 1.2 },
  divider: { size: 0.35, colour: 'accent' },
  image: { size: 50 },
  qr: { size: 16 },
};

const QUIET_ZONE_MODULES = 4;
const MIN_MODULE_PX = 2;
export const MIN_FONT_PX = 10;
/** The side padding of a filled or outlined text, in em. */
export const PILL_PADDING = 1;

function emsOf(character: string, face: string): number {
  if (/\p{M}/u.test(character)) return 0;
  if (isFullWidth(character)) return 1;
  if (/\p{Extended_Pictographic}/u.test(character)) return 1.25;
  if (/[ .,:;'!|ijlI]/.test(character)) return 0.29;
  const usual = /[\p{Lu}%mw]/u.test(character) ? 0.74 : 0.59;
  return face === 'condensed' && !isJoined(character) ? usual * 0.8 : usual;
}

function emWidthOf(text: string, look: FullStyle): number {
  const characters = [...(look.uppercase ? text.toUpperCase() : text)];
  return sum(characters.map((character) => emsOf(character, look.face) + look.tracking));
}

function adaptToScript(look: FullStyle, text: string): FullStyle {
  if (isJoined(text)) return { ...look, tracking: 0, lineHeight: Math.max(look.lineHeight, 1.55) };
  if (!isFullWidth(text)) return look;
  const tracking = Math.max(look.tracking, 0.02);
  return { ...look, tracking, lineHeight: Math.max(look.lineHeight, 1.25) };
}

function lookOf(element: SpecElement, template: Template, looks: Looks): FullStyle {
  let look: FullStyle = { ...PLAIN, align: template.align, ...DEFAULT_STYLES[element.type] };
  const own = element.style === undefined ? {} : named('style', element.style, looks.styles);
  for (const style of [template.text[element.type as TextType] ?? {}, own]) {
    // A colour is chosen for the fill that comes with it, not for an earlier one.
    look = { ...look, fill: style.colour ? undefined : look.fill, ...style };
  }
  return adaptToScript({ ...look, face: element.font ?? look.face }, element.content ?? '');
}

export function itemsOf(spec: Spec, template: Template, looks: Looks, unit: number): Item[] {
  return spec.elements.map((element, index) => {
    const look = lookOf(element, template, looks);
    const [problem] = checkName('font', look.face, facesOf(spec), []);
    if (problem) throw new UsageError('bad-config', problem.message);
    const item = { ...element, index, look, isText: false, pieces: [], floor: 1 };
    if (element.type === 'qr') {
      const isMainThing = element.priority === 1 || spec.elements.length <= 2;
      if (isMainThing) look.size *= 2;
      const { data, size } = encode(element.content ?? '', {
        ecc: 'M',
        border: QUIET_ZONE_MODULES,
      });
      return {
        ...item,
        modules: data,
        floor: Math.max(size * MIN_MODULE_PX, Math.ceil(10 * unit)),
      };
    }
    if (!TEXT_TYPES.includes(element.type as TextType)) return item;
    const content = (element.content ?? '').replace(/\r\n?|[\u2028\u2029]/g, '\n').trim();
    const readable = Math.max(MIN_FONT_PX, Math.round((element.type === 'title' ? 3 : 1.8) * unit));
    return {
      ...item,
      content,
      isText: true,
      maxLines: element.maxLines ?? spec.constraints.maxLines,
      pieces: content.split('\n').map((line) => piecesOf(line).map((p) => emWidthOf(p, look))),
      floor: spec.constraints.minFontSize ?? readable,
    };
  });
}

export const isPill = ({ look }: Item): boolean => Boolean(look.fill ?? look.border);

/** Of both sides together, in em. */
const paddingOf = (item: Item): number => (isPill(item) ? 2 * PILL_PADDING : 0);

function widestPiece(item: Item): number {
  return Math.max(0, ...item.pieces.flat()) + paddingOf(item);
}

export function widestLine(item: Item): number {
  return Math.max(0, ...item.pieces.map(sum)) + paddingOf(item);
}

function lineCount(item: Item, size: number, width: number): number {
  const room = Math.max(1, width / size - paddingOf(item));
  let lines = 0;
  for (const paragraph of item.pieces) {
    let used = 0;
    lines += 1;
    for (const piece of paragraph) {
      if (used > 0 && used + piece > room) {
        lines += 1;
        used = 0;
      }
      lines += Math.floor(piece / room);
      used += piece % room;
    }
  }
  return lines;
}

/** How many lines a heading looks best in. */
function pleasingLines(item: Item): number {
  const length = sum(item.pieces.flat());
  const emsInLine = { title: 7.5, price: 14, badge: 30, subtitle: 16 }[item.type as string];
  if (!emsInLine) return Number.POSITIVE_INFINITY;
  // A few words stack well, one to a line, but a short Chinese phrase reads as one.
  const mayStack = item.type === 'title' && !isFullWidth(item.content ?? '');
  const stacked = mayStack ? Math.min(3, Math.round(length / 2.4)) : 1;
  return Math.max(item.pieces.length, stacked, Math.ceil(length / emsInLine));
}

/** Body text gives way more slowly than headings, which have size to spare. */
export function sizeOf(item: Item, width: number, unit: number, scale: number): number {
  const isHeading = item.type === 'title' || item.type === 'price';
  let size = item.look.size * unit * (isHeading ? scale : Math.sqrt(scale));
  if (item.isText) {
    const room = width * 0.94;
    const lines = Math.min(pleasingLines(item), item.maxLines ?? Number.POSITIVE_INFINITY);
    size = Math.min(size, room / widestPiece(item));
    while (size > item.floor && lineCount(item, size, room) > lines) size *= 0.97;
  }
  return Math.max(item.floor, Math.round(size));
}

export function heightOf(item: Item, size: number, width: number): number {
  if (!item.isText) return size;
  const lines = lineCount(item, size, width) * item.look.lineHeight;
  return size * (lines + (isPill(item) ? 0.9 : 0));
}
