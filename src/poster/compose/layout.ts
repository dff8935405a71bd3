// Divides the canvas into slots: the figure, the stack of text, and a footer around a QR code.
import type { Rect } from '../../browser/facts.ts';
import { UsageError } from '../../report/errors.ts';
import type { Template } from '../format/looks.ts';
import type { Spec } from '../format/spec.ts';
import { heightOf, type Item, sizeOf, widestLine } from './type.ts';

export interface Slot {
  name: string;
  box: Rect;
  /** Each with its ideal size and the space above it, in px. */
  entries: { item: Item; size: number; gap: number }[];
}

export interface Layout {
  slots: Slot[];
  safeArea: Rect;
  /** Where the template's motif stands in for a picture. */
  art?: Rect;
}

type Canvas = Spec['canvas'];

const MIN_CONTENT_PX = 40;
const MIN_FIGURE_SHARE = 0.22;
/** Type at less than this share of its style's size matters more than any figure. */
const CROWDED_SCALE = 0.5;
const FOOTER_TEXT_LENGTH = 70;
/** The share of a slot to fill. The rest is for its margin and for the estimate's error. */
const FILL = 0.9;
/** Down to this scale all elements shrink together. Below it the least important shrink first. */
const LEAST_SCALE = 0.7;

/**
 * The unit of templates and styles, in px: a hundredth of the side of a square with the canvas's
 * area. A banner's is smaller, since its type must fit the short side.
 */
export function unitOf({ width, height }: Canvas): number {
  return Math.min(Math.sqrt(width * height), 1.4 * Math.min(width, height)) / 100;
}

export function shapeOf({ width, height }: Canvas): keyof Template['padding'] {
  if (width > height * 1.2) return 'wide';
  return height > width * 1.15 ? 'portrait' : 'square';
}

function safeAreaOf({ canvas, constraints }: Spec): Rect {
  const usual = Math.round(Math.min(canvas.width, canvas.height) * 0.04);
  const given = constraints.safeArea ?? {};
  const inset = (edge: 'top' | 'right' | 'bottom' | 'left'): number =>
    typeof given === 'number' ? given : (given[edge] ?? usual);
  return {
    x: inset('left'),
    y: inset('top'),
    width: canvas.width - inset('left') - inset('right'),
    height: canvas.height - inset('top') - inset('bottom'),
  };
}

function mirror(box: Rect, canvas: Canvas): Rect {
  return { ...box, x: canvas.width - box.x - box.width };
}

function contentBox(canvas: Canvas, template: Template, safe: Rect): Rect {
  const [above, beside] = template.padding[shapeOf(canvas)];
  const unit = unitOf(canvas);
  const x = Math.max(safe.x, beside * unit);
  const y = Math.max(safe.y, above * unit);
  const width = Math.min(safe.x + safe.width, canvas.width - beside * unit) - x;
  const height = Math.min(safe.y + safe.height, canvas.height - above * unit) - y;
  if (Math.min(width, height) >= MIN_CONTENT_PX) return { x, y, width, height };
  const message = `constraints.safeArea and the template's padding leave less than ${MIN_CONTENT_PX} px for the content. Make them smaller.`;
  throw new UsageError('bad-config', message);
}

/** Cuts `first` px off the top or the left. */
function split(box: Rect, axis: 'x' | 'y', first: number, gap: number): [Rect, Rect] {
  const side = axis === 'x' ? 'width' : 'height';
  const rest = Math.max(1, box[side] - first - gap);
  return [
    { ...box, [side]: Math.max(1, first) },
    { ...box, [axis]: box[axis] + box[side] - rest, [side]: rest },
  ];
}

/** What belongs together stands closer. */
function gapBetween(above: Item | undefined, item: Item): number {
  if (!above) return 0;
  if (above.type === item.type) return item.type === 'text' ? 3 : 1.5;
  const isCaption = ({ type }: Item): boolean => type === 'subtitle' || type === 'text';
  if (isCaption(above) && item.type === 'price') return 2.2;
  if (above.type === 'price' && item.type === 'subtitle') return 3.8;
  return isCaption(item) && above.isText && above.type !== 'badge' ? 2.4 : 3.8;
}

function stackAt(name: string, items: Item[], box: Rect, unit: number, scale: number): Slot {
  const entries = items.map((item, position) => ({
    item,
    size: sizeOf(item, box.width, unit, scale),
    gap: Math.round(gapBetween(items[position - 1], item) * unit * Math.min(1, scale)),
  }));
  return { name, box, entries };
}

function usedHeight({ entries, box }: Slot): number {
  return entries.reduce(
    (sum, { item, size, gap }) => sum + gap + heightOf(item, size, box.width),
    0,
  );
}

/** The short texts that end a poster together with its QR code, and so can stand beside it. */
function footerOf(items: Item[]): Item[] {
  for (const count of [3, 2]) {
    const last = items.slice(-count);
    const texts = last.filter(({ type }) => type === 'text' || type === 'price');
    const length = texts.map(({ content }) => content).join('').length;
    const hasCode = last.some(({ type }) => type === 'qr');
    const isFooter = hasCode && texts.length === count - 1 && length <= FOOTER_TEXT_LENGTH;
    if (isFooter && items.length > count) return last;
  }
  return [];
}

function slotsAt(items: Item[], box: Rect, unit: number, scale: number): [Slot, ...Slot[]] {
  const footer = footerOf(items);
  const code = footer.find(({ type }) => type === 'qr');
  const side = code ? sizeOf(code, box.width, unit, scale) / 0.93 : 0;
  if (!code || side > box.width * 0.4) return [stackAt('text', items, box, unit, scale)];
  const gap = 3 * unit * Math.min(1, scale);
  const texts = footer.filter((item) => item !== code);
  let [left, right] = split(box, 'x', box.width - side - gap, gap);
  const note = stackAt('note', texts, left, unit, scale * 0.85);
  if (code.look.align === 'center') {
    // Under centred text the code leads, and the pair is centred by its estimated width.
    const width = Math.max(...note.entries.map(({ item, size }) => widestLine(item) * size));
    const indent = Math.max(0, (left.width - width) / 2);
    const row = { ...box, x: box.x + indent, width: box.width - indent };
    [right, left] = split(row, 'x', side, gap);
  }
  const height = Math.max(side, usedHeight(note) / FILL);
  const [top, bottom] = split(box, 'y', box.height - height - gap, gap);
  const row = { y: bottom.y, height: bottom.height };
  return [
    stackAt('text', items.slice(0, -footer.length), top, unit, scale),
    { ...note, box: { ...left, ...row } },
    stackAt('code', [code], { ...right, ...row }, unit, scale),
  ];
}

/** Shrinks everything together, so that the hierarchy survives a crowded poster. */
function fillBox(items: Item[], box: Rect, unit: number): { slots: Slot[]; scale: number } {
  for (let scale = 0.95 ** -10; ; scale *= 0.95) {
    const slots = slotsAt(items, box, unit, scale);
    // Type grows past its style's size only on a poster that would look empty.
    const fill = scale > 1.01 ? 0.72 : FILL;
    if (usedHeight(slots[0]) > slots[0].box.height * fill && scale >= 0.2) continue;
    for (const entry of slots[0].entries) {
      entry.size = sizeOf(entry.item, slots[0].box.width, unit, Math.max(scale, LEAST_SCALE));
    }
    return { slots, scale };
  }
}

function pictureSlots(pictures: Item[], box: Rect, unit: number): Slot[] {
  const wanted = Math.round(Math.sqrt((pictures.length * box.height) / box.width));
  const rows = Math.min(pictures.length, Math.max(1, wanted));
  const gap = Math.min(1.5 * unit, Math.min(box.width, box.height) / (2 * pictures.length));
  const height = (box.height + gap) / rows - gap;
  return Array.from({ length: rows }).flatMap((_, row) => {
    const startOf = (line: number): number => Math.floor((line * pictures.length) / rows);
    const inRow = pictures.slice(startOf(row), startOf(row + 1));
    const width = (box.width + gap) / inRow.length - gap;
    return inRow.map((item, column) => ({
      name: `picture-${item.index}`,
      box: { x: box.x + column * (width + gap), y: box.y + row * (height + gap), width, height },
      entries: [{ item, size: Math.max(1, Math.floor(height)), gap: 0 }],
    }));
  });
}

/** The figure's box, then the text's. */
function divide(content: Rect, share: number, canvas: Canvas): [Rect, Rect] {
  const unit = unitOf(canvas);
  if (shapeOf(canvas) !== 'wide') return split(content, 'y', content.height * share, 3.5 * unit);
  const gap = 5 * unit;
  const [text, figure] = split(content, 'x', content.width * (1 - share) - gap, gap);
  return [figure, text];
}

function framed(figure: Rect, { figure: { frame } }: Template, canvas: Canvas): Rect {
  if (frame === 'arch') {
    // Flatter than half a circle, it is no arch.
    const width = Math.min(figure.width, 2 * figure.height);
    return { ...figure, x: figure.x + (figure.width - width) / 2, width };
  }
  if (frame !== 'bleed') return figure;
  if (shapeOf(canvas) === 'wide') {
    return { x: figure.x, y: 0, width: canvas.width - figure.x, height: canvas.height };
  }
  return { x: 0, y: 0, width: canvas.width, height: figure.y + figure.height - unitOf(canvas) };
}

/** The smaller the figure already is, the smaller the type must get before it gives up more. */
function isBalanced(share: number, scale: number, hasPicture: boolean): boolean {
  if (share <= MIN_FIGURE_SHARE) return true;
  if (!hasPicture) return scale >= 0.75;
  return scale >= (share > 0.35 ? 0.72 : CROWDED_SCALE);
}

/** `safeArea` is as the layout sees it: mirrored for a right-to-left poster. */
function arrange(
  spec: Spec,
  template: Template,
  items: Item[],
  safeArea: Rect,
): Omit<Layout, 'safeArea'> {
  const { canvas } = spec;
  const unit = unitOf(canvas);
  const content = contentBox(canvas, template, safeArea);
  const pictures = items.filter(({ type }) => type === 'image');
  const rest = items.filter(({ type }) => type !== 'image');
  const hasPicture = pictures.length > 0;
  const hasArt = template.figure.motif !== undefined && spec.background === undefined;
  if (!hasPicture && !hasArt) return fillBox(rest, content, unit);
  if (rest.length === 0) return { slots: pictureSlots(pictures, content, unit) };

  const most = Math.min(template.figure.share, shapeOf(canvas) === 'wide' ? 0.44 : 1);
  for (let share = most; ; share -= 0.04) {
    const [figure, text] = divide(content, share, canvas);
    const { slots, scale } = fillBox(rest, text, unit);
    if (!isBalanced(share, scale, hasPicture)) continue;
    const box = framed(figure, template, canvas);
    if (!hasPicture)
      return scale < CROWDED_SCALE ? fillBox(rest, content, unit) : { slots, art: box };
    // A picture is content, so it keeps to a safe area that the spec asks for.
    const isHeld = template.figure.frame === 'bleed' && spec.constraints.safeArea !== undefined;
    return { slots: [...pictureSlots(pictures, isHeld ? figure : box, unit), ...slots] };
  }
}

export function layOut(spec: Spec, template: Template, items: Item[], isMirrored: boolean): Layout {
  const safeArea = safeAreaOf(spec);
  const place = (box: Rect): Rect => (isMirrored ? mirror(box, spec.canvas) : box);
  const { slots, art } = arrange(spec, template, items, place(safeArea));
  return {
    safeArea,
    art: art && place(art),
    slots: slots.map((slot) => ({ ...slot, box: place(slot.box) })),
  };
}
