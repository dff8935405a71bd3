// The order in which boxes are painted, after CSS 2's appendix E.

import { isTransformed } from '../../browser/content.ts';
import { type Box, memoise } from '../../browser/scene.ts';

// Between negative z-index and positioned boxes.
const BLOCK = -0.75;
const FLOAT = -0.5;
const INLINE = -0.25;

/** Pairs of a level and a place in the document. */
type Path = number[];

interface Layer {
  own: Path;
  /** Where positioned descendants go. */
  context: Path;
  /** Where the other descendants go. */
  group: Path;
}

const layerOf = memoise((box: Box): Layer => {
  if (!box.parent) return { own: [], context: [], group: [] };
  const { context, group } = layerOf(box.parent);
  const { position, zIndex, opacity, filter, display, float } = box.style;
  const isItem = /flex|grid/.test(box.parent.style.display);
  const isModal = box.element.tag === 'dialog' && position === 'fixed';
  const level = zIndex !== 'auto' && (position !== 'static' || isItem) ? Number(zIndex) : undefined;

  const isContext =
    level !== undefined ||
    /fixed|sticky/.test(position) ||
    opacity !== '1' ||
    filter !== 'none' ||
    isTransformed(box);
  if (isContext || position !== 'static') {
    const own = isModal ? [Number.MAX_VALUE, box.index] : [...context, level ?? 0, box.index];
    return { own, context: isContext ? own : context, group: own };
  }
  if (float !== 'none' || isItem || display.startsWith('inline')) {
    const own = [...group, float === 'none' ? INLINE : FLOAT, box.index];
    return { own, context, group: own };
  }
  return { own: [...group, BLOCK, box.index], context, group };
});

function isLater(a: Path, b: Path): boolean {
  const difference = a.findIndex((step, index) => step !== b[index]);
  if (difference < 0) return false;
  return difference >= b.length || (a[difference] ?? 0) > (b[difference] ?? 0);
}

const textPath = (box: Box): Path => [...layerOf(box).group, INLINE, box.index];

/** Whether one box's background is painted after another's own text, or else its background. */
export function paintsOver(upper: Box, lower: Box): boolean {
  return isLater(layerOf(upper).own, lower.lines.length > 0 ? textPath(lower) : layerOf(lower).own);
}

export function backgroundIsOver(upper: Box, lower: Box): boolean {
  return isLater(layerOf(upper).own, layerOf(lower).own);
}

export function textIsOver(upper: Box, lower: Box): boolean {
  return isLater(textPath(upper), textPath(lower));
}
