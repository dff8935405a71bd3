// Reduces a rendered page to a sketch.

import type { Outline, OutlineFact, Rect, TextRun } from '../browser/facts.ts';
import { nameOf, selectorOf } from '../browser/naming.ts';
import { contains, enclose, isEmpty, touches } from '../browser/rect.ts';
import { type Box, closest, lineage, type Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { UsageError } from '../report/errors.ts';
import { alphaOf, over } from './colour.ts';
import { applyBox, type Css, colourOf, fontOf, PROPERTIES } from './css.ts';
import { contentOf, frameOf, SIDES } from './geometry.ts';
import type { Part, Role, Sketch } from './sketch.ts';
import { hasBorder } from './structure.ts';

const PICTURE = /^(img|svg|canvas|video|iframe|object|embed)$/;
const FIELD = /^(input|select|textarea)$/;
const DRAWN_CONTROL = /^(checkbox|radio|range|color)$/;
const LARGEST_ICON_PX = 64;
const HIGHEST_ROW_PX = 100;
const POSITIONS = new Map(PROPERTIES.map((property, position) => [property, position]));

interface Source {
  scene: Scene;
  outline: Outline;
  /** The parts that stand in a line of text. */
  inline: Set<Part>;
}

function cssOf({ outline }: Source, box: Box): Css {
  const values = outline.styles[outline.elements[box.index]?.style ?? -1] ?? [];
  return (property) => values[POSITIONS.get(property) ?? -1] ?? '';
}

function newPart({ scene }: Source, box: Box, role: Role, rect: Rect): Part {
  return {
    role,
    rect,
    // Naming an element reads all inside it, and few are ever named.
    get name() {
      return nameOf(box);
    },
    get selector() {
      return selectorOf(scene.elements, box.index);
    },
    element: box.index,
    opacity: box.opacity,
    markup: [box.element.tag, ...box.element.classes],
    children: [],
  };
}

/** Whether a box's line or row can be seen, though the box may lie past its end. */
function isLineInSight(box: Box): boolean {
  const isInRow = box.clipper !== undefined && box.clipper.rect.height <= HIGHEST_ROW_PX;
  const block = isInRow
    ? box.clipper
    : closest(box, ({ style }) => !/^(inline|contents)/.test(style.display));
  return block !== undefined && !isEmpty(block.innerReach) && touches(block.rect, block.innerReach);
}

/** The element that a text is known by, which is no span that only passes its styles on. */
function ownerOf(source: Source, box: Box): Box {
  const { parent, element } = box;
  if (!parent || element.tag !== 'span') return box;
  const [inner, outer] = [box, parent].map((one) => {
    const css = cssOf(source, one);
    return JSON.stringify([fontOf(css), css('color')]);
  });
  return inner === outer && parent.children.length === 1 ? ownerOf(source, parent) : box;
}

function textPart(source: Source, box: Box, { text, lines }: TextRun): Part[] {
  const isCutOff = !lines.some((line) => touches(line, box.innerReach));
  if (!box.shown || lines.length === 0 || (isCutOff && !isLineInSight(box))) return [];
  const css = cssOf(source, box);
  const font = fontOf(css);
  const boxes = lines.map((line) => {
    const height = font.lineHeight ?? line.height;
    // The browser rounds the room above the letters down.
    return { ...line, y: line.y - Math.floor((height - line.height) / 2), height };
  });
  const part = newPart(source, ownerOf(source, box), 'text', enclose(boxes));
  Object.assign(part, { text, font, isCutOff, colour: css('color') });
  source.inline.add(part);
  return [part];
}

/** The words of a field have no box of their own, so they stand for the room that it gives them. */
function fieldText(source: Source, box: Box, field: Part, fact: OutlineFact): Part[] {
  const { value, placeholder } = box.element.attributes;
  const text = value || placeholder;
  if (!text) return [];
  const parts = textPart(source, box, { text, lines: [contentOf(field)] });
  for (const part of parts) {
    part.colour = fact.placeholderColour ?? part.colour;
    if (box.element.tag === 'textarea') part.rect.y = contentOf(field).y;
  }
  return parts;
}

function pictureRole({ element, rect }: Box, fact: OutlineFact): Role | undefined {
  const isSmall = Math.max(rect.width, rect.height) <= LARGEST_ICON_PX;
  if (element.tag === 'svg' && isSmall) return 'icon';
  if (element.tag === 'input' && DRAWN_CONTROL.test(element.attributes.type ?? '')) return 'icon';
  if (PICTURE.test(element.tag)) return 'image';
  return fact.hasGlyph ? 'icon' : undefined;
}

function isPainted(part: Part): boolean {
  return Boolean(part.background || part.hasPattern || part.hasShadow || hasBorder(part));
}

/** An element's words are one text, whatever line breaks and comments lie between them. */
function joinTexts(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.role === 'text' && part.role === 'text' && last.element === part.element) {
      last.isCutOff &&= part.isCutOff;
      last.rect = enclose([last.rect, part.rect]);
      last.text = `${last.text} ${part.text}`.replace(/ +/g, ' ');
    } else joined.push(part);
  }
  return joined;
}

/** Puts each run of text among blocks into a group, as the browser does. */
function arrange(source: Source, box: Box, part: Part, children: Part[]): void {
  const isInline = (child: Part): boolean => source.inline.has(child);
  const inFlow = children.filter((child) => !child.isAbsolute);
  const gap = { x: 0, y: 0 };
  part.children = children;
  if (part.flow?.kind !== 'block' || !inFlow.some(isInline)) return;
  if (inFlow.every(isInline)) {
    part.flow = { kind: 'lines', gap };
    return;
  }
  const { x, width } = contentOf(part);
  let run: Part | undefined;
  part.children = [];
  for (const child of children) {
    if (!isInline(child)) {
      run = undefined;
      part.children.push(child);
      continue;
    }
    if (!run) {
      run = newPart(source, box, 'group', child.rect);
      Object.assign(run, { flow: { kind: 'lines', gap }, font: part.font });
      run.declared = { 'text-align': part.declared?.['text-align'] ?? 'start' };
      part.children.push(run);
    }
    run.children.push(child);
    run.rect = { ...enclose([run.rect, child.rect]), x, width };
  }
}

function childrenOf(source: Source, box: Box, fact: OutlineFact): Part[] {
  const parts = fact.content.flatMap((item) => {
    if (typeof item !== 'number') return textPart(source, box, item);
    const child = source.scene.boxOf.get(item);
    return child ? partsOf(source, child) : [];
  });
  return joinTexts(parts);
}

function elementPart(source: Source, box: Box, fact: OutlineFact): Part {
  const css = cssOf(source, box);
  const picture = pictureRole(box, fact);
  const part = newPart(source, box, picture ?? 'group', box.rect);
  applyBox(part, css, box.parent && cssOf(source, box.parent));

  part.isCutOff = !touches(box.rect, box.reach);
  const isVisible = box.shown && !isEmpty(box.rect) && (!part.isCutOff || isLineInSight(box));
  if (!isVisible) part.role = 'group';
  else if (!picture && isPainted(part)) part.role = 'surface';
  if (part.role === 'icon') {
    const inks = box.element.tag === 'svg' ? ['stroke', 'fill'] : ['color'];
    part.colour = inks.map((ink) => colourOf(css, ink)).find((ink) => alphaOf(ink) > 0);
  }
  if (picture) return part;

  const isField = FIELD.test(box.element.tag);
  const children = isField ? fieldText(source, box, part, fact) : childrenOf(source, box, fact);
  arrange(source, box, part, children);
  part.clips = Boolean(box.scroll);
  const [only] = children;
  const isCrop = box.scroll && part.role === 'group' && only && contains(only.rect, part.rect);
  if (isCrop && part.radius?.some(Boolean)) only.radius = part.radius;
  return part;
}

function partsOf(source: Source, box: Box): Part[] {
  const fact = source.outline.elements[box.index];
  if (!fact || box.element.tag === 'br') return [];
  const display = cssOf(source, box)('display');
  if (display === 'contents') return childrenOf(source, box, fact);

  const part = elementPart(source, box, fact);
  const addsRoom = SIDES.some((side) => part.margin?.[side] || frameOf(part, side));
  const isPlain = part.role === 'group' && !addsRoom && !part.shift;
  if (display === 'inline' && isPlain) return part.children;
  if (display.startsWith('inline')) source.inline.add(part);
  return [part];
}

function backdropOf(source: Source, root: Box): string {
  return [...lineage(root.parent)].reduceRight(
    (backdrop, box) => over(box.style.backgroundColor, backdrop),
    source.scene.canvas,
  );
}

/** The page as it is now, or the first visible element that matches the selector. */
export async function sketchPage(tab: Tab, selector?: string): Promise<Sketch> {
  const scene = await tab.scene(true);
  const outline = await tab.call('outline', PROPERTIES, selector).catch((error: Error) => {
    if (!error.message.includes('not a valid selector')) throw error;
    throw new UsageError('usage', `"${selector}" is not a CSS selector. Correct it.`);
  });
  const matches = outline.roots.flatMap((index) => scene.boxOf.get(index) ?? []);
  const box = selector ? matches.find(({ shown }) => shown) : scene.boxes[0];
  const fact = box && outline.elements[box.index];
  if (!box || !fact) {
    const message = `Nothing visible on the page matches "${selector ?? 'html'}". Correct the selector.`;
    throw new UsageError('usage', message);
  }

  const source: Source = { scene, outline, inline: new Set() };
  const root = elementPart(source, box, fact);
  if (!box.parent) {
    // The body's background fills the window.
    const body = root.children.find((child) => child.markup?.[0] === 'body');
    root.role = 'surface';
    root.rect = { ...root.rect, height: Math.max(root.rect.height, scene.viewport.extent.height) };
    root.background ??= body?.background;
  }
  return { root, canvas: backdropOf(source, box) };
}
