import {
  type BoxFact,
  CLIP_PROPERTIES,
  FLEX_PROPERTIES,
  type ImageFact,
  type Layout,
  type PseudoFact,
  type Rect,
  STYLE_PROPERTIES,
  type Style,
  TEXT_PROPERTIES,
} from '../facts.ts';
import { right } from '../rect.ts';
import { documentIn, offsetOf, setQuiet } from './frames.ts';
import { missingGlyphs } from './glyphs.ts';
import { CONTROLS, markCoveredControls } from './hit-test.ts';
import { containerRegime, mediaRegime } from './queries.ts';
import { elementScroll, setFloating, viewportOverflowSource, viewportScroll } from './scrolling.ts';
import { currentTree, refreshTree, type Tree } from './tree.ts';
import { realMatchMedia, realWidth } from './watch.ts';

const range = document.createRange();
const tenth = (value: number): number => Math.round(value * 10) / 10;

/** All that is known of an element without knowing where it is. */
interface Reading {
  computed: CSSStyleDeclaration;
  style: Style;
  styleKey: string;
  extras: Pick<BoxFact, 'pseudo' | 'missingGlyphs' | 'pulled'>;
  isControl: boolean;
}

function rectOf(rect: DOMRect, offset: { x: number; y: number }): Rect {
  return {
    x: tenth(rect.x + offset.x),
    y: tenth(rect.y + offset.y),
    width: tenth(rect.width),
    height: tenth(rect.height),
  };
}

function readStyle(element: Element, computed: CSSStyleDeclaration, hasText: boolean): Style {
  const style = {} as Style;
  const read = (names: readonly (keyof Style)[]): void => {
    for (const name of names) style[name] = computed[name];
  };
  read(STYLE_PROPERTIES);
  if (hasText) read(TEXT_PROPERTIES);
  if (style.overflowX !== 'visible' || style.overflowY !== 'visible') read(CLIP_PROPERTIES);
  if (/flex|grid/.test(style.display)) read(FLEX_PROPERTIES);
  if (style.borderWidth !== '0px') read(['borderColor']);
  if (element.localName === 'img') read(['objectFit']);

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

function viewportOverflow(owner: Document): { overflowX: string; overflowY: string } {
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

function read(element: Element, text: string): Reading | undefined {
  const computed = getComputedStyle(element);
  if (computed.display === 'none') return undefined;
  // A closed <details> keeps boxes for content that it does not show.
  if (computed.display !== 'contents' && !element.checkVisibility()) return undefined;

  const style = readStyle(element, computed, text !== '');
  const extras: Reading['extras'] = {};
  // Fonts of a frame are not those of the canvas that tests for glyphs.
  const testsGlyphs = element.ownerDocument === document;
  let missing = testsGlyphs ? missingGlyphs(text, computed) : '';

  for (const name of ['::before', '::after']) {
    const pseudo = getComputedStyle(element, name);
    const { content } = pseudo;
    if (content === 'none' || content === 'normal' || pseudo.display === 'none') continue;
    const fact: PseudoFact = { text: /^"(.*)"$/.exec(content)?.[1] ?? '' };
    const paints = pseudo.backgroundImage !== 'none' || !pseudo.backgroundColor.endsWith(', 0)');
    if (paints && /absolute|fixed/.test(pseudo.position)) {
      fact.backdrop = `${pseudo.backgroundColor} ${pseudo.backgroundImage} ${pseudo.opacity}`;
    }
    extras.pseudo = [...(extras.pseudo ?? []), fact];
    if (testsGlyphs) missing += missingGlyphs(fact.text, pseudo);
  }
  if (missing) extras.missingGlyphs = missing;

  const shifted = style.position === 'relative' && computed.inset !== '0px';
  if (shifted || computed.margin.includes('-')) extras.pulled = pullOf(computed, shifted);

  const isControl =
    element.matches(CONTROLS) &&
    style.visibility === 'visible' &&
    computed.pointerEvents !== 'none';
  return { computed, style, styleKey: Object.values(style).join('|'), extras, isControl };
}

function linesOf(texts: Text[], offset: { x: number; y: number }): Rect[] {
  const lines: Rect[] = [];
  for (const text of texts) {
    // Without its outer white space, which may hang past the end of a line.
    range.setStart(text, text.data.length - text.data.trimStart().length);
    range.setEnd(text, text.data.trimEnd().length);
    for (const rect of range.getClientRects()) {
      if (rect.width > 0 && rect.height > 0) lines.push(rectOf(rect, offset));
    }
  }
  return lines;
}

function imageOf(image: HTMLImageElement, style: CSSStyleDeclaration): ImageFact {
  const url = image.currentSrc || image.src;
  const px = Number.parseFloat;
  return {
    url: url.slice(0, 500),
    broken: image.complete && image.naturalWidth === 0 && Boolean(image.getAttribute('src') || url),
    naturalWidth: image.naturalWidth,
    naturalHeight: image.naturalHeight,
    width: image.clientWidth - px(style.paddingLeft) - px(style.paddingRight),
    height: image.clientHeight - px(style.paddingTop) - px(style.paddingBottom),
  };
}

function fixedWidthOf(element: Element, width: number): string | undefined {
  const styles = element.computedStyleMap();
  for (const name of ['min-width', 'width', 'flex-basis']) {
    const value = String(styles.get(name));
    if (value.endsWith('px') && Number.parseFloat(value) > width * 0.7) return `${name}: ${value}`;
  }
  return undefined;
}

function canvasColour(): string {
  const declared = document.querySelector('meta[name=color-scheme]')?.getAttribute('content');
  const own = getComputedStyle(document.documentElement).colorScheme;
  const scheme = own === 'normal' ? (declared ?? '') : own;
  const prefersDark = realMatchMedia('(prefers-color-scheme: dark)').matches;
  const dark = scheme.includes('dark') && (prefersDark || !scheme.includes('light'));
  return dark ? 'rgb(18, 18, 18)' : 'rgb(255, 255, 255)';
}

function measureBox(tree: Tree, index: number, reading: Reading, port: Rect): BoxFact {
  const element = tree.nodes[index] as Element;
  const { style } = reading;
  const offset = offsetOf(element.ownerDocument);
  const rect = rectOf(element.getBoundingClientRect(), offset);
  const box: BoxFact = { element: index, rect, style: 0, ...reading.extras };

  const texts = tree.texts[index] ?? [];
  const closed = element.localName === 'details' && !element.hasAttribute('open');
  if (texts.length > 0 && !closed) box.lines = linesOf(texts, offset);

  const inner = documentIn(element);
  const clips = style.overflowX !== 'visible' || style.overflowY !== 'visible';
  if (inner?.documentElement) box.scroll = viewportScroll(inner);
  else if (clips && element.hasChildNodes() && !/^(inline|contents)$/.test(style.display)) {
    box.scroll = elementScroll(element);
  }
  if (element.localName === 'img')
    box.image = imageOf(element as HTMLImageElement, reading.computed);
  if (right(rect) > right(port) + 1 || rect.x < port.x - 1) {
    box.fixedWidth = fixedWidthOf(element, rect.width);
  }
  return box;
}

export function measure(selectors: string[]): Layout {
  setQuiet(true);
  window.scrollTo({ left: 0, top: 0, behavior: 'instant' });
  const treeChanged = refreshTree(selectors);
  const tree = currentTree();
  const viewport = { ...viewportScroll(document), ...viewportOverflow(document) };

  const styles: Style[] = [];
  const styleIndexes = new Map<string, number>();
  const boxes: BoxFact[] = [];
  const controls: BoxFact[] = [];
  const floating: Element[] = [];
  const rendered = new Set([-1]);
  let regime = mediaRegime();

  tree.facts.forEach((fact, index) => {
    const element = tree.nodes[index] as Element;
    const reading = rendered.has(fact.parent) ? read(element, fact.text) : undefined;
    if (!reading) return;
    rendered.add(index);
    if (!styleIndexes.has(reading.styleKey)) {
      styleIndexes.set(reading.styleKey, styles.push(reading.style) - 1);
    }
    const box = measureBox(tree, index, reading, viewport.port);
    box.style = styleIndexes.get(reading.styleKey) ?? 0;
    boxes.push(box);
    if (reading.isControl && !fact.disabled) controls.push(box);
    if (/fixed|sticky/.test(reading.style.position)) floating.push(element);
    regime += containerRegime(element, reading.computed);
  });
  setFloating(floating);
  markCoveredControls(tree, controls, viewport);
  const height = innerHeight;
  setQuiet(false);

  return {
    width: realWidth(),
    height,
    viewport,
    canvas: canvasColour(),
    regime,
    ...(treeChanged && { elements: tree.facts }),
    styles,
    boxes,
  };
}
