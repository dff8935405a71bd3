// Figma's auto layout, in the terms of CSS.

import { round } from '../geometry.ts';
import type { Flow, Part, Side, Sides, Sizing } from '../sketch.ts';
import type { Layer } from './file.ts';
import { borderOf } from './paint.ts';

type Frame = Extract<Layer, { clipsContent: boolean }>;

const SIZINGS = { FIXED: 'fixed', HUG: 'hug', FILL: 'fill' } as const;

export const hasAutoLayout = (layer: Layer): layer is Frame =>
  'layoutMode' in layer && layer.layoutMode !== undefined && layer.layoutMode !== 'NONE';

function flowOf(frame: Frame): Flow {
  if (frame.layoutMode === 'GRID') {
    return { kind: 'grid', gap: { x: frame.gridColumnGap ?? 0, y: frame.gridRowGap ?? 0 } };
  }
  // Figma keeps the last number when the gap is set to Auto.
  const along = frame.primaryAxisAlignItems === 'SPACE_BETWEEN' ? 0 : round(frame.itemSpacing ?? 0);
  const across = frame.layoutWrap === 'WRAP' ? round(frame.counterAxisSpacing ?? 0) : 0;
  return frame.layoutMode === 'HORIZONTAL'
    ? { kind: 'row', gap: { x: along, y: across } }
    : { kind: 'column', gap: { x: across, y: along } };
}

/** A stroke lies on the padding unless the frame says otherwise. A CSS border adds to it. */
function paddingOf(frame: Frame): Sides {
  const border = frame.strokesIncludedInLayout ? undefined : borderOf(frame);
  const inside = (side: Side, padding: number = 0): number =>
    round(Math.max(0, padding - (border?.[side] ?? 0)));
  return {
    top: inside('top', frame.paddingTop),
    right: inside('right', frame.paddingRight),
    bottom: inside('bottom', frame.paddingBottom),
    left: inside('left', frame.paddingLeft),
  };
}

/** For a layer outside auto layout, and for older files, which lack `layoutSizingHorizontal`. */
function ownSizing(layer: Layer, axis: 'x' | 'y'): Sizing {
  if (layer.type === 'TEXT') {
    // Other words make any text as high as they need.
    return axis === 'y' || layer.style?.textAutoResize === 'WIDTH_AND_HEIGHT' ? 'hug' : 'fixed';
  }
  if (layer.type === 'GROUP') return 'hug';
  if (!hasAutoLayout(layer)) return 'fixed';
  const isPrimary = (layer.layoutMode === 'HORIZONTAL') === (axis === 'x');
  const mode = isPrimary ? layer.primaryAxisSizingMode : layer.counterAxisSizingMode;
  return mode === 'FIXED' ? 'fixed' : 'hug';
}

export function layoutOf(layer: Layer): Pick<Part, 'flow' | 'padding' | 'sizing' | 'isAbsolute'> {
  const { layoutSizingHorizontal: x, layoutSizingVertical: y } = layer;
  return {
    ...(hasAutoLayout(layer) && { flow: flowOf(layer), padding: paddingOf(layer) }),
    ...(layer.layoutPositioning === 'ABSOLUTE' && { isAbsolute: true }),
    sizing: {
      x: x ? SIZINGS[x] : ownSizing(layer, 'x'),
      y: y ? SIZINGS[y] : ownSizing(layer, 'y'),
    },
  };
}
