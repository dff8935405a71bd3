// Sets up a project's own HTML or SVG poster for drawing.

import type { FallbackFonts, PosterSize } from '../page-api.ts';
import { readSvgText } from './svg-text.ts';
import { currentTree, forgetTree } from './tree.ts';

const MAX_DEPTH = 6;
const BARE_TEXT = `svg * { clip-path: none !important; mask: none !important }
svg :is(rect, circle, ellipse, line, polyline, polygon, path, image, use) { opacity: 0 !important }`;
const UNUSED_FEATURE = '"zzzz"';

/** Puts an SVG file into the empty page. Says why, if it cannot. */
export async function mountSvg(source: string): Promise<string | null> {
  const parsed = new DOMParser().parseFromString(source, 'image/svg+xml');
  const error = parsed.querySelector('parsererror div');
  if (error) return error.textContent.trim();
  const svg = document.importNode(parsed.documentElement, true);
  if (!(svg instanceof SVGSVGElement)) return 'its root is not an <svg> with an xmlns';
  for (const node of parsed.childNodes) {
    if (!(node instanceof ProcessingInstruction) || node.target !== 'xml-stylesheet') continue;
    const [, , href = ''] = /href=(["'])(.*?)\1/.exec(node.data) ?? [];
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href }),
    );
  }
  const isStated = (length: SVGAnimatedLength): boolean =>
    length.baseVal.unitType !== SVGLength.SVG_LENGTHTYPE_PERCENTAGE;
  const { width, height } = svg.viewBox.baseVal;
  if (width > 0 && !isStated(svg.width) && !isStated(svg.height)) {
    Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
  }
  svg.style.display = 'block';
  document.body.append(svg);
  return null;
}

/** The root, the body, and on down for as long as one element holds everything. */
function wrappers(): Element[] {
  const found: Element[] = [document.documentElement, document.body];
  while (found.length < MAX_DEPTH && found.at(-1)?.localName !== 'svg') {
    const children = [...(found.at(-1)?.children ?? [])];
    const [only, other] = children.filter((child) => child.checkVisibility());
    if (!only || other) break;
    found.push(only);
  }
  return found;
}

export function posterSizes(): { stated: PosterSize | null; wrappers: PosterSize[] } {
  const viewport = document.querySelector('meta[name=viewport]')?.getAttribute('content') ?? '';
  const width = Number(/\bwidth\s*=\s*(\d+)/.exec(viewport)?.[1]);
  const height = Number(/\bheight\s*=\s*(\d+)/.exec(viewport)?.[1]);
  const sizes = wrappers().map((element) => {
    const rect = element.getBoundingClientRect();
    return { width: Math.round(rect.width), height: Math.round(rect.height) };
  });
  return { stated: width && height ? { width, height } : null, wrappers: sizes };
}

/** Moves one of the wrappers to the viewport's corner, and has SVG text measured from now on. */
export function framePoster(wrapper: number): void {
  readSvgText();
  forgetTree();
  const root = wrappers()[wrapper] as HTMLElement | undefined;
  if (!root || root.contains(document.body)) return;
  Object.assign(root.style, { flex: 'none', maxWidth: 'none', maxHeight: 'none' });
  const { x, y } = root.getBoundingClientRect();
  if (x !== 0 || y !== 0) document.documentElement.style.translate = `${-x}px ${-y}px`;
}

export function bareSvgText(on: boolean): void {
  if (!on) return void document.adoptedStyleSheets.pop();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(BARE_TEXT);
  document.adoptedStyleSheets.push(sheet);
}

export async function addFallbackFonts({ faces, stack, elements }: FallbackFonts): Promise<void> {
  const loading = faces.map(async ({ family, url, weight, unicodeRange }) => {
    const face = new FontFace(family, `url("${url}")`, { weight, unicodeRange });
    document.fonts.add(await face.load());
  });
  await Promise.all(loading);
  for (const index of elements) {
    const element = currentTree().nodes[index] as HTMLElement;
    const { fontFamily, fontFeatureSettings } = getComputedStyle(element);
    element.style.setProperty('font-family', `${fontFamily}, ${stack}`, 'important');
    // Chromium keeps a short text's glyphs by its first font, empty boxes too, unless a feature is set.
    if (fontFeatureSettings === 'normal') element.style.fontFeatureSettings = UNUSED_FEATURE;
  }
}
