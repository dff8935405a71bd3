// Reads what an element's styles say. This is most of a measurement's cost, so it is cached.

import {
  type BoxFact,
  CLIP_PROPERTIES,
  FLEX_PROPERTIES,
  type PseudoFact,
  STYLE_PROPERTIES,
  type Style,
  TEXT_PROPERTIES,
} from '../facts.ts';
import { documentIn } from './frames.ts';
import { missingGlyphs } from './glyphs.ts';
import { CONTROLS } from './hit-test.ts';
import { viewportOverflowSource } from './scrolling.ts';
import { svgTextStyle } from './svg-text.ts';

/** All that is known of an element without knowing where it is. */
export interface Reading {
  computed: CSSStyleDeclaration;
  style: Style;
  styleIndex: number;
  extras: Pick<BoxFact, 'pseudo' | 'missingGlyphs' | 'pulled'>;
  isControl: boolean;
}

const styleIndexes = new Map<string, number>();
const unsentStyles: Style[] = [];
/** Undefined for an element that is not rendered. */
let readings = new Map<Element, Reading | undefined>();
let withoutPseudo = new WeakSet<Element>();

export const takeNewStyles = (): Style[] => unsentStyles.splice(0);

/** Pseudo-elements are the dearest to ask about, and rarely come with a breakpoint. */
export function forgetStyles(pseudoToo: boolean): void {
  readings = new Map();
  if (pseudoToo) withoutPseudo = new WeakSet();
}

function readStyle(element: Element, computed: CSSStyleDeclaration, hasText: boolean): Style {
  const style = {} as Style;
  const read = (names: readonly (keyof Style)[]): void => {
    for (const name of names) style[name] = computed[name];
  };
  read(STYLE_PROPERTIES);
  if (hasText) read(TEXT_PROPERTIES);
  if (style.overflowX !== 'visible' || style.overflowY !== 'visible') read(CLIP_PROPERTIES);
  if (style.display.includes('flex')) read(FLEX_PROPERTIES);
  if (style.borderWidth !== '0px') read(['borderColor']);
  if (element.localName === 'img') read(['objectFit']);
  Object.assign(style, svgTextStyle(element, computed));

  const inner = documentIn(element);
  if (inner?.documentElement) {
    const overflow = viewportOverflow(inner);
    const locked = element.getAttribute('scrolling') === 'no';
    Object.assign(style, locked ? { overflowX: 'hidden', overflowY: 'hidden' } : overflow);
  } else if (/^(html|body)$/.test(element.localName)) {
    if (element === viewportOverflowSource(element.ownerDocument)) {
      Object.assign(style, { overflowX: 'visible', overflowY: 'visible' });
    }
  }
  return style;
}

export function viewportOverflow(owner: Document): { overflowX: string; overflowY: string } {
  const { overflowX, overflowY } = getComputedStyle(viewportOverflowSource(owner));
  return {
    overflowX: overflowX.replace('visible', 'auto'),
    overflowY: overflowY.replace('visible', 'auto'),
  };
}

function pullOf(style: CSSStyleDeclaration, shifted: boolean): { x: number; y: number } {
  const px = (value: string): number => Number.parseFloat(value) || 0;
  const along = (start: string, end: string, offset: string): number =>
    Math.max(0, -px(start), -px(end)) + (shifted ? Math.abs(px(offset)) : 0);
  return {
    x: along(style.marginLeft, style.marginRight, style.left),
    y: along(style.marginTop, style.marginBottom, style.top),
  };
}

export function readPseudo(element: Element): { pseudo?: PseudoFact[]; missing: string } {
  const facts: PseudoFact[] = [];
  let missing = '';
  for (const name of ['::before', '::after']) {
    const pseudo = getComputedStyle(element, name);
    const { content } = pseudo;
    if (content === 'none' || content === 'normal' || pseudo.display === 'none') continue;
    const fact: PseudoFact = { text: /^"(.*)"$/.exec(content)?.[1] ?? '' };
    const paints = pseudo.backgroundImage !== 'none' || !pseudo.backgroundColor.endsWith(', 0)');
    if (paints && /absolute|fixed/.test(pseudo.position)) {
      fact.backdrop = `${pseudo.backgroundColor} ${pseudo.backgroundImage} ${pseudo.opacity}`;
    }
    facts.push(fact);
    missing += missingGlyphs(fact.text, pseudo, element.ownerDocument);
  }
  if (facts.length === 0) withoutPseudo.add(element);
  return { pseudo: facts.length > 0 ? facts : undefined, missing };
}

function read(element: Element, text: string): Reading | undefined {
  const computed = getComputedStyle(element);
  // Also false in a closed <details>, which keeps boxes for content that it does not show.
  if (!element.checkVisibility() && computed.display !== 'contents') return undefined;

  const style = readStyle(element, computed, text !== '');
  const key = Object.values(style).join('|');
  if (!styleIndexes.has(key)) {
    styleIndexes.set(key, styleIndexes.size);
    unsentStyles.push(style);
  }

  const { pseudo, missing = '' } = withoutPseudo.has(element) ? {} : readPseudo(element);
  const shifted = style.position === 'relative' && computed.inset !== '0px';
  const extras = {
    pseudo,
    missingGlyphs: missingGlyphs(text, computed, element.ownerDocument) + missing || undefined,
    pulled: shifted || computed.margin.includes('-') ? pullOf(computed, shifted) : undefined,
  };
  const isControl =
    element.matches(CONTROLS) &&
    style.visibility === 'visible' &&
    computed.pointerEvents !== 'none';
  return { computed, style, styleIndex: styleIndexes.get(key) ?? 0, extras, isControl };
}

export function readingOf(element: Element, text: string): Reading | undefined {
  const known = readings.get(element);
  // Sizes in vw and % change with every width.
  const isFluid =
    known &&
    (known.extras.pulled || (text !== '' && known.style.fontSize !== known.computed.fontSize));
  if (isFluid || !readings.has(element)) readings.set(element, read(element, text));
  return readings.get(element);
}
