import { excess } from '../../browser/rect.ts';
import type { SlotFacts } from '../facts.ts';
import { contentRectOf, type Piece, rectOf } from './piece.ts';

function stackHeightOf(slot: HTMLElement, pieces: Piece[]): number {
  const { display, flexDirection, rowGap } = getComputedStyle(slot);
  const heights = pieces.map(({ node }) => rectOf(node).height);
  if (display.endsWith('flex') && flexDirection.startsWith('row')) return Math.max(...heights);
  const gaps = (Number.parseFloat(rowGap) || 0) * (pieces.length - 1);
  return heights.reduce((sum, height) => sum + height, gaps);
}

export function measureSlot(slot: HTMLElement, pieces: Piece[]): SlotFacts {
  const room = contentRectOf(slot);
  const stack = stackHeightOf(slot, pieces);
  const excesses = pieces.map(({ node }) => excess(rectOf(node), room));
  const overflow = Math.max(stack - room.height, ...excesses.flatMap(({ x, y }) => [x, y]));
  const texts = pieces.filter(({ isText }) => isText);
  const shares = texts.flatMap((piece) => [stack / room.height, piece.width() / room.width]);
  return {
    elements: pieces.map(({ order }) => order.index),
    room,
    overflow,
    margin: 1 - Math.max(0, ...shares),
  };
}
