// What an element's computed styles say about its part.

import type { Rect } from '../browser/facts.ts';
import { alphaOf } from './colour.ts';
import { bySide, END, frameOf, isNear, LENGTH, SIDES, START } from './geometry.ts';
import type { Axis, Flow, Font, Part, Sizing } from './sketch.ts';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
export const SIZE_PROPERTIES: Record<Axis, string[]> = {
  x: ['width', 'max-width', 'min-width', 'flex-basis'],
  y: ['height', 'max-height', 'min-height', 'flex-basis'],
};
export const ALIGN_PROPERTIES = [
  'text-align',
  'align-items',
  'align-self',
  'align-content',
  'justify-content',
  'justify-items',
  'justify-self',
  'vertical-align',
  'float',
];
const DECLARED = [...SIZE_PROPERTIES.x, ...SIZE_PROPERTIES.y, ...ALIGN_PROPERTIES];
const DEFAULT = /^(auto|none|normal|start|baseline|0px|0%)$/;

export const PROPERTIES = [
  ...new Set(DECLARED),
  ...SIDES.flatMap((side) => [side, `margin-${side}`, `padding-${side}`]),
  ...SIDES.flatMap((side) => ['width', 'style', 'color'].map((name) => `border-${side}-${name}`)),
  ...CORNERS.map((corner) => `border-${corner}-radius`),
  ...['font-size', 'font-weight', 'font-family', 'font-style', 'line-height', 'letter-spacing'],
  ...['display', 'position', 'direction', 'box-sizing', 'flex-direction', 'row-gap', 'column-gap'],
  ...['color', 'fill', 'stroke', 'background-color', 'background-image', 'box-shadow'],
  ...['grid-template-columns', 'border-collapse', 'border-spacing', 'transform', 'translate'],
];

export type Css = (property: string) => string;

/** A length in px. Undefined for `auto` and for a percentage, which depend on the content. */
function lengthOf(value: string = ''): number | undefined {
  return /^-?[\d.e+-]+px$/.test(value) ? Number.parseFloat(value) : undefined;
}

export const colourOf = (css: Css, property: string): string =>
  css(property) === 'currentcolor' ? css('color') : css(property);

export function fontOf(css: Css): Font {
  const size = Number.parseFloat(css('font-size'));
  const [start, end] = css('direction') === 'rtl' ? ['right', 'left'] : ['left', 'right'];
  const keyword = css('text-align').replace('-webkit-', '');
  return {
    size,
    weight: Number(css('font-weight')) || (css('font-weight') === 'bold' ? 700 : 400),
    family: css('font-family'),
    lineHeight: lengthOf(css('line-height')) ?? (Number(css('line-height')) * size || undefined),
    letterSpacing: lengthOf(css('letter-spacing')) ?? 0,
    isItalic: css('font-style') !== 'normal',
    align: ({ start, end }[keyword] ?? keyword) as Font['align'],
  };
}

function flowOf(css: Css): Flow {
  const display = css('display');
  const gap = { x: lengthOf(css('column-gap')) ?? 0, y: lengthOf(css('row-gap')) ?? 0 };
  if (display.includes('grid')) return { kind: 'grid', gap };
  if (display.includes('flex')) {
    return { kind: css('flex-direction').startsWith('row') ? 'row' : 'column', gap };
  }
  const hasCells = /^(inline-)?table(-row|-\w+-group)?$/.test(display);
  const [x = 0, y = x] = css('border-spacing').split(' ').map(lengthOf);
  const isSpaced = hasCells && css('border-collapse') === 'separate';
  const kind = { inline: 'lines', 'table-row': 'row' }[display] ?? 'block';
  return { kind: kind as Flow['kind'], gap: isSpaced ? { x, y } : { x: 0, y: 0 } };
}

function radiusOf(css: Css, rect: Rect): Part['radius'] {
  const shorter = Math.min(rect.width, rect.height);
  return CORNERS.map((corner) => {
    const [value = ''] = css(`border-${corner}-radius`).split(' ');
    return lengthOf(value) ?? ((Number.parseFloat(value) || 0) * shorter) / 100;
  }) as Part['radius'];
}

function ringOf(css: Css): Part['ring'] {
  const rings = css('box-shadow').matchAll(/(\w+\([^()]*\)|currentcolor) 0px 0px 0px ([\d.]+)px/g);
  return [...rings]
    .map(([, ink = '', width]) => ({
      width: Number(width),
      colour: ink === 'currentcolor' ? css('color') : ink,
    }))
    .find(({ width, colour }) => width > 0 && alphaOf(colour) > 0);
}

function shiftOf(css: Css): Part['shift'] {
  const call = /^translate(X|Y|3d)?\(([^()]*)\)$/.exec(css('transform'));
  const called = call?.[2]?.split(', ') ?? [];
  const matrix = /^matrix\(1, 0, 0, 1, (.*), (.*)\)$/.exec(css('transform'))?.slice(1) ?? [];
  const moves = [
    call?.[1] === 'Y' ? ['', ...called] : called,
    matrix.map((value) => `${value}px`),
    css('translate').split(' '),
  ];
  const along = (axis: Axis, at: number): number => {
    const offset = lengthOf(css(START[axis])) ?? -(lengthOf(css(END[axis])) ?? 0);
    const relative = css('position') === 'relative' ? offset : 0;
    return moves.reduce((total, move) => total + (lengthOf(move[at]) ?? 0), relative);
  };
  const shift = { x: along('x', 0), y: along('y', 1) };
  return shift.x || shift.y ? shift : undefined;
}

/** The property, such as `max-width`, whose value in px decides the part's length. */
export function bindingOf(part: Part, axis: Axis): string | undefined {
  const isInner = part.declared?.['box-sizing'] === 'content-box';
  const frame = isInner ? frameOf(part, START[axis]) + frameOf(part, END[axis]) : 0;
  return SIZE_PROPERTIES[axis].find((property) => {
    const length = lengthOf(part.declared?.[property]);
    return length !== undefined && isNear(length + frame, part.rect[LENGTH[axis]]);
  });
}

function sizingOf(part: Part, axis: Axis, css: Css, outer?: Css): Sizing {
  if (bindingOf(part, axis)) return 'fixed';
  if (axis === 'y' || part.isAbsolute) return 'hug';
  const tracks = outer?.('grid-template-columns').match(/[\d.]+px(?![,\w])/g) ?? [];
  if (tracks.some((track) => isNear(Number.parseFloat(track), part.rect.width))) return 'fixed';
  const isBlock = /^(block|flex|grid|list-item)$/.test(css('display')) && css('float') === 'none';
  const isInRow = outer !== undefined && flowOf(outer).kind === 'row';
  return isBlock && !isInRow ? 'fill' : 'hug';
}

function declaredOf(css: Css): Record<string, string> {
  const names = [...DECLARED, 'box-sizing'].filter((name) => !DEFAULT.test(css(name)));
  const automatic = SIDES.map((side) => `margin-${side}`).filter((name) => css(name) === 'auto');
  const corner = css('border-top-left-radius');
  return {
    ...Object.fromEntries([...names, ...automatic].map((name) => [name, css(name)])),
    ...(corner.endsWith('%') && { 'border-radius': corner }),
  };
}

/** Gives a part the values of its element's box. `outer` are the styles of the parent. */
export function applyBox(part: Part, css: Css, outer?: Css): void {
  const isBorderless = (side: string): boolean => /none|hidden/.test(css(`border-${side}-style`));
  // In a line, only the sideways spacing of an element takes room.
  const isInLine = css('display') === 'inline' && part.role === 'group';
  const spacing = (name: string) => (side: string) =>
    isInLine && name === 'margin' && /top|bottom/.test(side)
      ? 0
      : (lengthOf(css(`${name}-${side}`)) ?? 0);

  part.font = fontOf(css);
  part.flow = flowOf(css);
  part.margin = bySide(spacing('margin'));
  part.padding = bySide(spacing('padding'));
  part.border = bySide((side) =>
    isBorderless(side) ? 0 : (lengthOf(css(`border-${side}-width`)) ?? 0),
  );
  part.borderColour = bySide((side) => colourOf(css, `border-${side}-color`));
  const background = colourOf(css, 'background-color');
  if (alphaOf(background) > 0) part.background = background;
  part.hasPattern = css('background-image') !== 'none';
  part.hasShadow = css('box-shadow') !== 'none';
  part.ring = ringOf(css);
  part.radius = radiusOf(css, part.rect);
  part.shift = shiftOf(css);
  part.declared = declaredOf(css);
  part.isAbsolute = /absolute|fixed/.test(css('position'));
  if (part.isAbsolute) part.pins = bySide((side) => lengthOf(css(side)));
  part.sizing = { x: sizingOf(part, 'x', css, outer), y: sizingOf(part, 'y', css, outer) };
}
