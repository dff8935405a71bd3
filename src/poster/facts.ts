// All that crosses between Node and the page in which a poster is drawn.

import type { Rect } from '../browser/facts.ts';

/** The share of its slot that text leaves free, each way. */
export const MARGIN = 0.05;

export interface FontSource {
  family: string;
  weight: string;
  unicodeRange?: string;
  url: string;
}

export interface ElementOrder {
  index: number;
  type: string;
  priority: number;
  content?: string;
  /** The range of `--size` in px: a text's font size, or a QR code's side. */
  size?: { ideal: number; floor: number };
  maxLines?: number;
}

export interface Order {
  width: number;
  height: number;
  body: string;
  css: string;
  safeArea: Rect;
  elements: ElementOrder[];
  fonts: FontSource[];
}

export interface TextFacts {
  /** Around the glyphs of each line. */
  lines: Rect[];
  fontSize: number;
  fontWeight: number;
  /** As CSS computes it. */
  colour: string;
  opacity: number;
  /** A word that is wider than a whole line even at the floor, and so runs on in the next. */
  breaksWord: boolean;
  /** How far the glyphs run out of the element, sideways. */
  spill: number;
  isOnPicture: boolean;
}

export interface ElementFacts extends ElementOrder {
  /** What it paints: its glyphs, or its whole box if it has a background or is no text. */
  box: Rect;
  text?: TextFacts;
  /** The elements that are painted over it where they meet. */
  under: number[];
  /** Of one that does not fit: a size below its floor, or a length, with which it would. */
  remedy?: { size?: number; characters?: number };
}

export interface SlotFacts {
  elements: number[];
  room: Rect;
  /** How far its elements stick out of it. */
  overflow: number;
  /** The share of it that stays free, in the direction that has less. 1 if it holds no text. */
  margin: number;
}

export interface Layout {
  elements: ElementFacts[];
  slots: SlotFacts[];
  /** Of all its pictures, decoded. */
  picturePixels: number;
}

export interface PosterPage {
  draw(order: Order): Promise<Layout>;
  hideText(): void;
}

/** Layout rounds, so less than this is no overflow. */
export const ROUNDING_PX = 1;

/** Italics and accents reach a little out of their line, and margins are there to take that. */
const OVERHANG_EM = 0.15;

export function overhangOf(fontSize: number = 0): number {
  return ROUNDING_PX + fontSize * OVERHANG_EM;
}

export function keepsMargin({ margin, overflow, room }: SlotFacts): boolean {
  return overflow <= ROUNDING_PX && margin >= MARGIN - ROUNDING_PX / room.width;
}
