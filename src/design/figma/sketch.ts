// Reduces Figma's layers to a sketch.

import type { TextNode } from '@figma/rest-api-spec';
import type { Rect } from '../../browser/facts.ts';
import { quote } from '../../browser/naming.ts';
import { contains, EVERYWHERE, grow, intersect, move, touches } from '../../browser/rect.ts';
import type { Part, Sketch } from '../sketch.ts';
import { childrenOf, isLayer, type Layer } from './file.ts';
import { hasAutoLayout, layoutOf } from './layout.ts';
import {
  allSides,
  borderOf,
  castsShadow,
  colourOf,
  fillsOf,
  fontOf,
  radiusOf,
  strokesOf,
  styleOf,
  textColourOf,
} from './paint.ts';

const VECTOR = /^(VECTOR|BOOLEAN_OPERATION|STAR|REGULAR_POLYGON)$/;
const PLAIN_SHAPE = /^(RECTANGLE|ELLIPSE|LINE)$/;
/** A larger drawing is an illustration. */
const MAX_ICON_PX = 64;
/** Up to this size a few rectangles are an icon too, such as the three bars of a menu. */
const MAX_GLYPH_PX = 32;

/** What a layer takes over from those around it. */
interface Surroundings {
  /** The corner of the whole design on Figma's canvas. */
  origin: Rect;
  /** A page may fade ink by its opacity or by its colour, so faded ink has no one right colour. */
  isFaded: boolean;
  clip: Rect;
}

const opacityOf = (layer: Layer): number => ('opacity' in layer ? (layer.opacity ?? 1) : 1);
const clipsContent = (layer: Layer): boolean => 'clipsContent' in layer && layer.clipsContent;
const isMask = (layer: Layer): boolean => 'isMask' in layer && layer.isMask === true;

const layersIn = (layer: Layer): Layer[] =>
  childrenOf(layer)
    .filter(isLayer)
    .filter((child) => child.visible !== false && opacityOf(child) > 0);

const paints = (layer: Layer): boolean =>
  fillsOf(layer).length > 0 || borderOf(layer) !== undefined || castsShadow(layer);

const hasPicture = (layer: Layer): boolean => fillsOf(layer).some(({ type }) => type === 'IMAGE');

function isLine({ type, absoluteBoundingBox: { width, height } }: Layer): boolean {
  return (type === 'LINE' || type === 'VECTOR') && Math.min(width, height) < 0.5;
}

const leavesOf = (layer: Layer): Layer[] =>
  layersIn(layer).flatMap((child) => (child.type === 'GROUP' ? leavesOf(child) : child));

/** The shapes of a vector, or of a bare frame around vectors, which is how an SVG arrives. */
function shapesOf(layer: Layer): Layer[] | undefined {
  if (VECTOR.test(layer.type)) return [layer];
  const isArranged = hasAutoLayout(layer) && layersIn(layer).length > 1;
  if (paints(layer) || isArranged) return undefined;
  const leaves = leavesOf(layer);
  const isShape = (leaf: Layer): boolean =>
    (VECTOR.test(leaf.type) || PLAIN_SHAPE.test(leaf.type)) && !hasPicture(leaf);
  const hasVector = leaves.some((leaf) => VECTOR.test(leaf.type));
  const { width, height } = layer.absoluteBoundingBox;
  const isGlyph = leaves.length > 1 && Math.max(width, height) <= MAX_GLYPH_PX;
  return (hasVector || isGlyph) && leaves.every(isShape) ? leaves : undefined;
}

function readDrawing(shapes: Layer[], base: Part, isFaded: boolean): Part {
  const inks = shapes
    .filter((shape) => !isMask(shape))
    .flatMap((shape) => [fillsOf(shape), strokesOf(shape)])
    .filter((ink) => ink.length > 0)
    .map((ink) => colourOf(ink));
  const isIcon = Math.max(base.rect.width, base.rect.height) <= MAX_ICON_PX;
  const colour = isIcon && !isFaded && new Set(inks).size === 1 ? inks[0] : undefined;
  return { ...base, role: isIcon ? 'icon' : 'image', colour, flow: undefined, padding: undefined };
}

/** A line has no thickness of its own: its stroke is a thin surface. */
function readLine(layer: Layer, base: Part): Part[] {
  const weight = borderOf(layer)?.top;
  if (!weight) return [];
  const isLevel = base.rect.width >= base.rect.height;
  const around = isLevel ? grow(base.rect, 0, weight / 2) : grow(base.rect, weight / 2, 0);
  // The stroke of a LINE lies above it, and that of a vector on it.
  const rect = layer.type === 'LINE' && isLevel ? move(around, 0, -weight / 2) : around;
  return [{ ...base, role: 'surface', rect, background: colourOf(strokesOf(layer)) }];
}

function readText(node: TextNode & Layer, base: Part, isFaded: boolean): Part[] {
  const text = node.characters?.replace(/\s+/g, ' ').trim();
  if (!text) return [];
  const style = styleOf(node);
  const part: Part = {
    ...base,
    role: 'text',
    name: `the ${quote(text)} text`,
    text,
    font: fontOf(style),
    colour: isFaded ? undefined : textColourOf(node),
  };
  const { lineHeightPx, textAutoResize = 'NONE', textAlignVertical = 'TOP' } = style;
  const ink = node.absoluteRenderBounds;
  if (/HEIGHT/.test(textAutoResize) || !lineHeightPx || !ink) return [part];
  // A box of fixed height may be much higher than its lines.
  const height = Math.ceil(ink.height / lineHeightPx - 0.25) * lineHeightPx;
  const spare = base.rect.height - height;
  if (spare < 1 || height <= 0) return [part];
  const y = base.rect.y + spare * { TOP: 0, CENTER: 0.5, BOTTOM: 1 }[textAlignVertical];
  const sizing = { x: 'fill', y: 'hug' } as const;
  return [{ ...base, children: [{ ...part, sizing, rect: { ...base.rect, y, height } }] }];
}

/** Without auto layout, a card is often a rectangle with its content as later siblings. */
function nest(parts: Part[]): Part[] {
  const outer: Part[] = [];
  const held = new Map<Part, Part[]>();
  for (const part of parts) {
    const holder = outer.findLast(
      ({ role, rect, children }) =>
        role === 'surface' && children.length === 0 && contains(rect, part.rect),
    );
    if (holder) held.set(holder, [...(held.get(holder) ?? []), part]);
    else outer.push(part);
  }
  return outer.map((part) => {
    const inner = held.get(part);
    return inner ? { ...part, children: nest(inner) } : part;
  });
}

function readChildren(layer: Layer, around: Surroundings): Part[] {
  const parts: Part[] = [];
  let clip = clipsContent(layer) ? intersect(around.clip, layer.absoluteBoundingBox) : around.clip;
  let mask: Layer | undefined;
  for (const child of layersIn(layer)) {
    // A mask is not drawn. It cuts the layers above it to its shape.
    if (isMask(child)) {
      mask = child;
      clip = intersect(clip, child.absoluteBoundingBox);
    } else if (touches(grow(child.absoluteBoundingBox, 0.01), clip)) {
      const read = readLayer(child, { ...around, clip });
      const radius = mask && radiusOf(mask);
      parts.push(
        ...read.map((part) => (radius && part.role === 'image' ? { ...part, radius } : part)),
      );
    }
  }
  return hasAutoLayout(layer) ? parts : nest(parts);
}

function readBox(layer: Layer, base: Part, around: Surroundings): Part[] {
  const children = readChildren(layer, around);
  if (!paints(layer)) return children.length > 0 ? [{ ...base, children }] : [];
  const fills = fillsOf(layer);
  const border = borderOf(layer);
  const stroke = colourOf(strokesOf(layer));
  const isImage = hasPicture(layer) && children.length === 0;
  const { origin, clip } = around;
  const visible = move(intersect(layer.absoluteBoundingBox, clip), -origin.x, -origin.y);
  const part: Part = {
    ...base,
    role: isImage ? 'image' : 'surface',
    rect: isImage ? visible : base.rect,
    children,
    background: colourOf(fills),
    hasPattern: !isImage && fills.some(({ type }) => type !== 'SOLID'),
    border: border ?? allSides(0),
    borderColour: border && stroke ? allSides(stroke) : undefined,
    radius: radiusOf(layer),
    clips: clipsContent(layer),
    hasShadow: castsShadow(layer),
  };
  return [part];
}

function baseOf(layer: Layer, origin: Rect): Part {
  return {
    role: 'group',
    rect: move(layer.absoluteBoundingBox, -origin.x, -origin.y),
    name: `the ${quote(layer.name)} layer`,
    children: [],
    ...layoutOf(layer),
  };
}

/** Nothing for a layer that draws nothing. */
function readLayer(layer: Layer, around: Surroundings): Part[] {
  const isFaded = around.isFaded || opacityOf(layer) < 1;
  const base = baseOf(layer, around.origin);
  if (layer.type === 'TEXT') return readText(layer, base, isFaded);
  if (isLine(layer)) return readLine(layer, base);
  const shapes = shapesOf(layer);
  if (shapes) return shapes.some(paints) ? [readDrawing(shapes, base, isFaded)] : [];
  return readBox(layer, base, { ...around, isFaded });
}

/** With the layer's top left corner at 0, 0. */
export function sketchFigma(layer: Layer): Sketch {
  const origin = layer.absoluteBoundingBox;
  const [root = baseOf(layer, origin)] = readLayer(layer, {
    origin,
    isFaded: false,
    clip: EVERYWHERE,
  });
  return { root };
}
