import type { BoxFact, ImageFact, Layout, Rect } from '../facts.ts';
import { right } from '../rect.ts';
import { documentIn, offsetOf, setQuiet } from './frames.ts';
import { markCoveredControls } from './hit-test.ts';
import { openedAt } from './opened.ts';
import { containerRegime, mediaRegime } from './queries.ts';
import { isRestyled, setFloating } from './restyle.ts';
import { elementScroll, viewportScroll } from './scrolling.ts';
import { endlesslyAnimated } from './settle.ts';
import {
  forgetStyles,
  type Reading,
  readingOf,
  readPseudo,
  takeNewStyles,
  viewportOverflow,
} from './styles.ts';
import { currentTree, refreshTree, type Tree, takeTreeChange } from './tree.ts';
import { realMatchMedia, realWidth } from './watch.ts';

const range = document.createRange();
const pen = new OffscreenCanvas(1, 1).getContext('2d');
const tenth = (value: number): number => Math.round(value * 10) / 10;

function rectOf(rect: DOMRect, offset: { x: number; y: number }): Rect {
  return {
    x: tenth(rect.x + offset.x),
    y: tenth(rect.y + offset.y),
    width: tenth(rect.width),
    height: tenth(rect.height),
  };
}

export function linesOf(texts: Text[], offset: { x: number; y: number }): Rect[] {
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

/** A field's text has no range to measure, so its place follows from its font and alignment. */
function valueLine(value: string, field: Rect, style: CSSStyleDeclaration): Rect {
  const px = Number.parseFloat;
  const start = px(style.paddingLeft) + px(style.borderLeftWidth);
  const room = Math.max(
    0,
    field.width - start - px(style.paddingRight) - px(style.borderRightWidth),
  );
  if (pen) pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const width = Math.min(room, pen?.measureText(value).width ?? room);
  const height = Math.min(field.height, px(style.fontSize));
  const [atStart, atEnd] = style.direction === 'rtl' ? [1, 0] : [0, 1];
  const shares: Record<string, number> = { start: atStart, end: atEnd, center: 0.5, right: 1 };
  const share = shares[style.textAlign] ?? 0;
  const x = field.x + start + (room - width) * share;
  return { x, y: field.y + (field.height - height) / 2, width, height };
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
    // Styles give vw in pixels, and 100vw is the one that a desktop's scrollbar makes too wide.
    if (value === `${realWidth()}px` && document.documentElement.clientWidth < realWidth())
      return `${name}: 100vw`;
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
  const box: BoxFact = { element: index, rect, style: reading.styleIndex, ...reading.extras };

  const texts = tree.texts[index] ?? [];
  const closed = element.localName === 'details' && !element.hasAttribute('open');
  if (texts.length > 0 && !closed) box.lines = linesOf(texts, offset);
  const { value } = tree.facts[index]?.attributes ?? {};
  if (value?.trim()) box.lines = [valueLine(value, rect, reading.computed)];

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

/** The regime in which the cached styles were read. Empty when they hold for one width only. */
let cachedRegime = '';

export function measure(selectors: string[], thorough: boolean): Layout {
  setQuiet(true);
  window.scrollTo({ left: 0, top: 0, behavior: 'instant' });
  refreshTree(selectors);
  const treeChanged = takeTreeChange();
  const tree = currentTree();
  const viewport = { ...viewportScroll(document), ...viewportOverflow(document) };

  const boxes: BoxFact[] = [];
  const controls: BoxFact[] = [];
  const floating: Element[] = [];
  const animated = endlesslyAnimated();
  const rendered = new Set([-1]);
  const media = `=${mediaRegime()}`;
  let regime = media;
  if (thorough || treeChanged || isRestyled() || media !== cachedRegime) forgetStyles(thorough);

  tree.facts.forEach((fact, index) => {
    const element = tree.nodes[index] as Element;
    const reading = rendered.has(fact.parent) ? readingOf(element, fact.text) : undefined;
    if (!reading) return;
    rendered.add(index);
    const box = measureBox(tree, index, reading, viewport.port);
    if (animated.has(element)) box.animated = true;
    box.opened = openedAt(element);
    boxes.push(box);
    if (reading.isControl && !fact.disabled) controls.push(box);
    if (/fixed|sticky/.test(reading.style.position)) floating.push(element);
    regime += containerRegime(element, reading.computed);
  });
  cachedRegime = isRestyled() ? '' : regime;
  setFloating(floating);
  markCoveredControls(tree, controls);
  const covers = new Set(controls.map((control) => control.coveredBy));
  for (const box of boxes.filter(({ element }) => covers.has(element))) {
    box.pseudo = readPseudo(tree.nodes[box.element] as Element).pseudo;
  }
  const height = innerHeight;
  setQuiet(false);

  return {
    width: realWidth(),
    height,
    viewport,
    canvas: canvasColour(),
    fitsPhones: document.querySelector('meta[name=viewport][content]') !== null,
    regime,
    ...(treeChanged && { elements: tree.facts }),
    newStyles: takeNewStyles(),
    boxes,
  };
}
