// On a poster, the text of an SVG is measured like any other. On a page, an SVG is one picture.

import type { Style } from '../facts.ts';

const NEVER_DRAWN = 'defs, symbol, clipPath, mask, pattern, marker, foreignObject';
const CLEAR = 'rgba(0, 0, 0, 0)';

let isOn = false;

export function readSvgText(): void {
  isOn = true;
}

/** What counts as the children of an element that is otherwise measured as a whole. */
export function partsOf(element: Element): Element[] {
  if (!isOn || element.localName !== 'svg') return [];
  const parts = [...element.querySelectorAll('text, foreignObject')];
  return parts.filter((part) => !part.parentElement?.closest(NEVER_DRAWN));
}

function opacityWithGroups(text: Element): number {
  let opacity = Number(getComputedStyle(text).opacity);
  for (let group = text.parentElement; group && group.localName !== 'svg'; ) {
    opacity *= Number(getComputedStyle(group).opacity);
    group = group.parentElement;
  }
  return opacity;
}

/** An SVG text's paint and size on screen, in the terms of HTML. */
export function svgTextStyle(element: Element, computed: CSSStyleDeclaration): Partial<Style> {
  if (!(element instanceof SVGTextContentElement)) return {};
  const { a, b, c, d } = element.getScreenCTM() ?? new DOMMatrix();
  const { fill, fillOpacity, stroke, strokeWidth, fontSize } = computed;
  const isPlain = fill.startsWith('rgb');
  const [red, green, blue, alpha = 1] = fill.match(/[\d.]+/g) ?? [];
  const colour = `rgba(${red}, ${green}, ${blue}, ${Number(alpha) * Number(fillOpacity)})`;
  const isOutlined = stroke !== 'none';
  // Along a path, as when turned, its rectangles are larger than what is drawn.
  const isTurned = Math.abs(b) > 0.001 || element.closest('textPath') !== null;
  return {
    webkitTextFillColor: isPlain ? colour : CLEAR,
    webkitTextStrokeWidth: isOutlined ? strokeWidth : '0px',
    // As for HTML, clear letters with a background are letters that something else paints.
    backgroundImage: isPlain || (fill === 'none' && !isOutlined) ? 'none' : 'paint',
    fontSize: `${Number.parseFloat(fontSize) * Math.hypot(c, d)}px`,
    transform: isTurned ? `matrix(${a}, ${b || 1}, ${c}, ${d}, 0, 0)` : 'none',
    ...(element.localName === 'text' && { opacity: String(opacityWithGroups(element)) }),
  };
}

/** The same change of ink, for an element that may be an SVG's text. */
export function inkFor(
  element: Element,
  declarations: Record<string, string>,
): Record<string, string> {
  const fill = declarations['-webkit-text-fill-color'];
  if (!fill || !(element instanceof SVGTextContentElement)) return declarations;
  // A child that is to keep its ink must not inherit its parent's new one.
  if (fill === 'currentcolor') return { fill: '#808080' };
  const outline = { stroke: fill, 'stroke-width': '2px', 'vector-effect': 'non-scaling-stroke' };
  return { ...declarations, fill, 'fill-opacity': '1', ...outline };
}
