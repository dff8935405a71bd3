// The look of one Figma layer, in the terms of CSS. Numbers are rounded, since Figma stores single
// floats and 0.2 comes as 0.20000000298.

import type { Paint, TextNode, TypeStyle } from '@figma/rest-api-spec';
import { blend, formatHex, formatRgb } from 'culori';
import { bySide, round } from '../geometry.ts';
import type { Font, Part, Sides } from '../sketch.ts';
import type { Layer } from './file.ts';

const ALIGNMENTS = {
  LEFT: 'left',
  CENTER: 'center',
  RIGHT: 'right',
  JUSTIFIED: 'justify',
} as const;

export const allSides = <Value>(value: Value): Sides<Value> => bySide(() => value);

const shown = (paints: Paint[] = []): Paint[] =>
  paints.filter(({ visible, opacity }) => visible !== false && opacity !== 0);

export const fillsOf = (layer: Layer): Paint[] => ('fills' in layer ? shown(layer.fills) : []);
export const strokesOf = (layer: Layer): Paint[] =>
  'strokes' in layer ? shown(layer.strokes) : [];

/** Paints lie on each other, the last on top. With a gradient or a picture there is no one colour. */
export function colourOf(paints: Paint[]): string | undefined {
  const solids = paints.filter((paint) => paint.type === 'SOLID');
  const [lowest, ...above] = solids.map(({ color: { r, g, b, a = 1 }, opacity: own = 1 }) => ({
    mode: 'rgb' as const,
    ...{ r, g, b, alpha: a * own },
  }));
  if (!lowest || solids.length < paints.length) return undefined;
  const mixed = blend([lowest, ...above], 'normal');
  const alpha = round(mixed.alpha ?? 1);
  return alpha === 1 ? formatHex(mixed) : formatRgb({ ...mixed, alpha });
}

export function borderOf(layer: Layer): Sides | undefined {
  if (strokesOf(layer).length === 0) return undefined;
  const each = 'individualStrokeWeights' in layer ? layer.individualStrokeWeights : undefined;
  const border = each ?? allSides(('strokeWeight' in layer ? layer.strokeWeight : undefined) ?? 1);
  return Object.values(border).some((width) => width > 0) ? border : undefined;
}

export function radiusOf(layer: Layer): Part['radius'] {
  const { width, height } = layer.absoluteBoundingBox;
  const roundest = Math.min(width, height) / 2;
  const all = layer.type === 'ELLIPSE' ? roundest : 'cornerRadius' in layer && layer.cornerRadius;
  const each = 'rectangleCornerRadii' in layer ? layer.rectangleCornerRadii : undefined;
  const at = (corner: number): number => round(Math.min(roundest, each?.[corner] ?? (all || 0)));
  return [at(0), at(1), at(2), at(3)];
}

export function castsShadow(layer: Layer): boolean {
  const effects = ('effects' in layer && layer.effects) || [];
  return effects.some((effect) => effect.type === 'DROP_SHADOW' && effect.visible);
}

/** The style of most characters. Overrides are listed by character, without trailing zeros. */
export function styleOf(node: TextNode): TypeStyle {
  const { characters = '', characterStyleOverrides = [], styleOverrideTable } = node;
  const counts = new Map<number, number>();
  for (let index = 0; index < characters.length; index++) {
    const id = characterStyleOverrides[index] ?? 0;
    counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  const [commonest = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return { ...node.style, ...styleOverrideTable?.[commonest] };
}

export function textColourOf(node: TextNode): string | undefined {
  return colourOf(shown(styleOf(node).fills ?? node.fills));
}

export function fontOf(style: TypeStyle): Font {
  const { fontSize, lineHeightPx, lineHeightUnit, textAlignHorizontal = 'LEFT' } = style;
  const isSet = lineHeightPx !== undefined && lineHeightUnit !== 'INTRINSIC_%';
  return {
    size: fontSize && round(fontSize),
    weight: style.fontWeight,
    family: style.fontFamily,
    lineHeight: isSet ? round(lineHeightPx) : undefined,
    letterSpacing: round(style.letterSpacing ?? 0),
    isItalic: style.italic ?? false,
    align: ALIGNMENTS[textAlignHorizontal],
  };
}
