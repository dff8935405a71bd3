import type { Appearance } from '../facts.ts';
import { currentTree } from './tree.ts';

/** Read as the browser resolves them. */
const PAINT = [
  'color',
  'background-color',
  'background-image',
  'background-position',
  'background-size',
  'border-width',
  'border-style',
  'border-color',
  'border-radius',
  'box-shadow',
  'opacity',
  'visibility',
  'filter',
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'line-height',
  'letter-spacing',
  'text-align',
  'text-transform',
  'text-decoration-line',
  'white-space',
  'display',
  'position',
  'float',
  'overflow',
  'flex',
  'flex-flow',
  'justify-content',
  'align-items',
  'gap',
];

/** Read as written (`auto`, `50%`), so that they change only where a style changed. */
const SIZES = [
  'width',
  'height',
  'min-width',
  'min-height',
  'max-width',
  'max-height',
  'margin',
  'padding',
  'inset',
  'transform',
  'grid-template-columns',
];

/** The styles by which a visual change is explained. */
export function appearance(): Appearance {
  const result: Appearance = {};
  currentTree().nodes.forEach((element, index) => {
    if (!element.checkVisibility()) return;
    const resolved = getComputedStyle(element);
    const written = element.computedStyleMap();
    const values: Record<string, string> = {};
    for (const name of PAINT) values[name] = resolved.getPropertyValue(name);
    for (const name of SIZES) values[name] = String(written.get(name));
    result[index] = values;
  });
  return result;
}
