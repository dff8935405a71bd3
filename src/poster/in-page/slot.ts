import { enclose, excess } from '../../browser/rect.ts';
import type { SlotFacts } from '../facts.ts';
import { contentRectOf, type Piece, rectOf } from './piece.ts';

export function measureSlot(slot: HTMLElement, pieces: Piece[]): SlotFacts {
  const room = contentRectOf(slot);
  const stack = enclose(pieces.map(({ node }) => rectOf(node))).height;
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
