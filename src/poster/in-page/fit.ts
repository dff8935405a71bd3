// Layout by priority: in each slot the least important shrinks first, down to its floor.

import type { Rect } from '../../browser/facts.ts';
import { type ElementFacts, keepsMargin, ROUNDING_PX } from '../facts.ts';
import { textNodesOf } from './ink.ts';
import type { Piece } from './piece.ts';
import { measureSlot } from './slot.ts';

const SMALLEST_ADVISED_PX = 8;

/** The largest whole number from `low` to `high` that passes, if any does. */
function largest(low: number, high: number, passes: (n: number) => boolean): number | undefined {
  if (high < low) return undefined;
  if (passes(high)) return high;
  if (!passes(low)) return undefined;
  let [good, bad] = [low, high];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** Sets pieces as far from their floors towards `tops` as passes, in step. Else to their floors. */
function grow(pieces: Piece[], tops: Map<Piece, number>, passes: () => boolean): boolean {
  const rangeOf = (piece: Piece): number => (tops.get(piece) ?? piece.floor) - piece.floor;
  const steps = Math.max(1, Math.ceil(Math.max(...pieces.map(rangeOf))));
  const setTo = (step: number): void => {
    for (const piece of pieces) {
      piece.resize(piece.floor + Math.floor((rangeOf(piece) * step) / steps));
    }
  };
  const best = largest(0, steps, (step) => {
    setTo(step);
    return passes();
  });
  setTo(best ?? 0);
  return best !== undefined;
}

const holdsItsText = (piece: Piece): boolean =>
  piece.spill() <= ROUNDING_PX && !piece.hasTooManyLines();

/** The largest size at which its words are whole and its lines are few enough. */
function fitAlone(piece: Piece): number {
  if (!piece.isText) return piece.size;
  piece.keepMargin(true);
  if (grow([piece], new Map([[piece, piece.size]]), () => holdsItsText(piece))) return piece.size;
  piece.keepMargin(false);
  if (holdsItsText(piece)) return piece.size;
  // A price in two parts reads as another price.
  if (piece.spill() > ROUNDING_PX && piece.order.type !== 'price') piece.breakWords();
  // Giving up the margin did not save it, so only a word that needs the margin may have it.
  piece.keepMargin(true);
  piece.keepMargin(piece.spill() <= ROUNDING_PX);
  return piece.size;
}

export function fitSlot(slot: HTMLElement, pieces: Piece[], safeArea: Rect): void {
  const tops = new Map(pieces.map((piece) => [piece, fitAlone(piece)]));
  // One that cannot be helped must not drag the others down with it.
  const sound = pieces.filter((piece) => holdsItsText(piece));
  const isRoomy = (): boolean => keepsMargin(measureSlot(slot, pieces));
  const isSafe = (piece: Piece): boolean => piece.isInside(safeArea);
  if (isRoomy() && pieces.every(isSafe)) return;

  for (const piece of pieces) piece.resize(piece.floor);
  const safe = pieces.filter(isSafe);
  const atFloor = measureSlot(slot, pieces);
  const isNoTighter = (): boolean => {
    const { margin, overflow } = measureSlot(slot, pieces);
    return overflow <= ROUNDING_PX && margin >= atFloor.margin;
  };
  const hasRoom = keepsMargin(atFloor) ? isRoomy : isNoTighter;
  const passes = (): boolean => hasRoom() && safe.every(isSafe) && sound.every(holdsItsText);
  const priorities = [...new Set(pieces.map(({ order }) => order.priority))].sort((a, b) => a - b);
  for (const priority of priorities) {
    const equals = pieces.filter(({ order }) => order.priority === priority);
    grow(equals, tops, passes);
  }
}

function charactersThatFit({ node }: Piece, passes: () => boolean): number | undefined {
  const parts = textNodesOf(node).map((text) => ({ text, whole: text.data }));
  const characters = [...new Intl.Segmenter().segment(parts.map(({ whole }) => whole).join(''))];
  const keep = (count: number): void => {
    let left = characters[count]?.index ?? Number.POSITIVE_INFINITY;
    for (const { text, whole } of parts) {
      text.data = whole.slice(0, Math.max(0, left));
      left -= whole.length;
    }
  };
  const most = largest(1, characters.length - 1, (count) => {
    keep(count);
    return passes();
  });
  keep(characters.length);
  return most;
}

/** For a piece that does not fit, tries out what would. Leaves it as it was. */
export function remedyFor(piece: Piece, all: Piece[], safeArea: Rect): ElementFacts['remedy'] {
  const fits = (): boolean =>
    keepsMargin(measureSlot(piece.slot, all)) && holdsItsText(piece) && piece.isInside(safeArea);
  if (!piece.order.size || fits()) return undefined;
  const characters = piece.isText ? charactersThatFit(piece, fits) : undefined;
  const fitted = piece.size;
  const size = largest(SMALLEST_ADVISED_PX, Math.floor(fitted), (tried) => {
    piece.resize(tried);
    return fits();
  });
  piece.resize(fitted);
  return { size, characters };
}
