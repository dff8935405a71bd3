import type { Rect } from '../../browser/facts.ts';
import { intersect, touches } from '../../browser/rect.ts';
import type { ElementFacts, Layout, Order, PosterPage, TextFacts } from '../facts.ts';
import { fitSlot, remedyFor } from './fit.ts';
import { Piece, rectOf } from './piece.ts';
import { measureSlot } from './slot.ts';
import { hideText, stage } from './stage.ts';

function opacityOf(node: Element | null): number {
  return node ? Number(getComputedStyle(node).opacity) * opacityOf(node.parentElement) : 1;
}

function textFactsOf(piece: Piece, pictures: Rect[]): TextFacts {
  const { fontWeight, webkitTextFillColor } = getComputedStyle(piece.node);
  const lines = piece.lines();
  return {
    lines,
    fontSize: piece.fontSize,
    fontWeight: Number(fontWeight),
    colour: webkitTextFillColor,
    opacity: opacityOf(piece.node),
    breaksWord: piece.breaksWord,
    spill: piece.spill(),
    isOnPicture: pictures.some((picture) => lines.some((line) => touches(line, picture))),
  };
}

function isUnder(piece: Piece, other: Piece): boolean {
  const [own, others] = [rectOf(piece.node), rectOf(other.node)];
  if (piece === other || !touches(own, others)) return false;
  const { x, y, width, height } = intersect(own, others);
  const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
  return stack.indexOf(other.node) < stack.indexOf(piece.node);
}

async function draw(order: Order): Promise<Layout> {
  await stage(order);
  const pieces = order.elements.map((element) => new Piece(element));
  const slots = Map.groupBy(pieces, ({ slot }) => slot);
  for (const [slot, members] of slots) fitSlot(slot, members, order.safeArea);
  const pictures = [...document.images].map(rectOf);
  const describe = (piece: Piece): ElementFacts => ({
    ...piece.order,
    remedy: remedyFor(piece, slots.get(piece.slot) ?? [], order.safeArea),
    box: piece.painted(),
    text: piece.isText ? textFactsOf(piece, pictures) : undefined,
    under: pieces.filter((other) => isUnder(piece, other)).map((other) => other.order.index),
  });
  return {
    elements: pieces.map(describe),
    slots: [...slots].map(([slot, members]) => measureSlot(slot, members)),
    picturePixels: [...document.images].reduce(
      (sum, image) => sum + image.naturalWidth * image.naturalHeight,
      0,
    ),
  };
}

Object.assign(globalThis, { lookgatePoster: { draw, hideText } satisfies PosterPage });
