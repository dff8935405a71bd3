import escapeHtml from 'escape-html';
import type { Rect } from '../../browser/facts.ts';
import type { ElementOrder } from '../facts.ts';
import type { Looks, Palette, Template } from '../format/looks.ts';
import { named } from '../format/names.ts';
import type { ElementType, Spec } from '../format/spec.ts';
import { drawFigure, drawLayers, drawQrCode } from './art.ts';
import { layOut, type Slot, unitOf } from './layout.ts';
import { paletteOf } from './palette.ts';
import { isRightToLeft, withBreaks } from './script.ts';
import { type Item, isPill, itemsOf, PILL_PADDING, widestLine } from './type.ts';

interface ComposedElement extends ElementOrder {
  type: ElementType;
  maxImage?: { width: number; height: number };
}

export interface Composition {
  width: number;
  height: number;
  /** HTML, in which element i is `[data-element="i"]`, inside a `[data-slot]` of fixed size. */
  body: string;
  css: string;
  isTransparent: boolean;
  safeArea: Rect;
  texts: { face: string; weight: number; text: string }[];
  elements: ComposedElement[];
}

export interface Assets {
  imageUrls: Map<number, string>;
  fontFamily(face: string, text: string): string;
}

interface Theme {
  template: Template;
  palette: Palette;
  unit: number;
  isMirrored: boolean;
  assets: Assets;
}

type Entry = Slot['entries'][number];

const BASE_CSS = `
html, body { margin: 0; }
.poster { position: relative; }
.layers { position: absolute; inset: 0; }
.art, [data-slot] { position: absolute; }
[data-slot] { display: flex; flex-direction: column; justify-content: safe center; }
[data-element] { flex: none; box-sizing: border-box; max-width: 100%; }
[data-element] svg { display: block; }
.text { font-size: var(--size); white-space: pre-line; text-wrap: balance; word-break: keep-all; line-break: strict; font-variant-numeric: lining-nums; }
`;

/** The template for a spec that names none. */
export function chooseTemplate({ elements }: Spec): string {
  const has = (type: ElementType): boolean => elements.some((element) => element.type === type);
  if (has('image')) return 'product';
  if (has('price')) return 'sale';
  if (has('qr')) return 'event';
  return has('text') ? 'editorial' : 'botanical';
}

function templateOf(spec: Spec, looks: Looks): Template {
  const template = named('template', spec.template ?? chooseTemplate(spec), looks.templates);
  const hasPicture = spec.elements.some(({ type }) => type === 'image');
  return hasPicture ? { ...template, ...template.withPicture } : template;
}

function placeAt({ x, y, width, height }: Rect): string {
  const left = Math.ceil(x);
  const top = Math.ceil(y);
  const size = `width: ${Math.floor(x + width) - left}px; height: ${Math.floor(y + height) - top}px;`;
  return `left: ${left}px; top: ${top}px; ${size}`;
}

function cornersOf(box: Rect, { template, unit }: Theme): string {
  const { frame } = template.figure;
  if (frame === 'rounded') return `${2.4 * unit}px`;
  const arch = Math.min(box.width / 2, box.height);
  return frame === 'arch' ? `50% 50% 0 0 / ${arch}px ${arch}px 0 0` : '0';
}

function alignmentOf(item: Item, slot: Slot, { isMirrored }: Theme): 'left' | 'center' | 'right' {
  const inFooter = { note: 'start', code: 'end' } as const;
  const align = inFooter[slot.name as keyof typeof inFooter] ?? item.look.align;
  if (align !== 'start' && align !== 'end') return align;
  return (align === 'start') === isMirrored ? 'right' : 'left';
}

function textRules(item: Item, slot: Slot, { palette, assets }: Theme): string[] {
  const { look } = item;
  const rules = [
    `font-family: ${assets.fontFamily(look.face, item.content ?? '')}`,
    `font-weight: ${look.weight}`,
    `line-height: ${look.lineHeight}`,
    `letter-spacing: ${look.tracking}em`,
    `color: ${palette[look.colour]}`,
  ];
  if (look.uppercase) rules.push('text-transform: uppercase');
  if (look.strike) rules.push('text-decoration: line-through');
  if (look.fill) rules.push(`background: ${palette[look.fill]}`);
  if (look.border) rules.push(`border: max(1px, 0.06em) solid ${palette[look.border]}`);
  if (isPill(item))
    rules.push(`padding: 0.4em ${PILL_PADDING}em`, `border-radius: ${look.radius}em`);
  // A short price shrinks rather than wraps.
  if (item.type === 'price' && widestLine(item) * item.floor < slot.box.width * 0.3) {
    rules.push('white-space: pre');
  }
  return rules;
}

function rulesOf(item: Item, slot: Slot, theme: Theme): string[] {
  if (item.isText) return textRules(item, slot, theme);
  if (item.type === 'qr') return ['width: var(--size)', 'height: var(--size)'];
  if (item.type === 'divider') {
    const colour = theme.palette[item.look.colour];
    return [
      `width: ${Math.round(11 * theme.unit)}px`,
      'height: var(--size)',
      `background: ${colour}`,
    ];
  }
  const corners = item.fit === 'contain' ? '0' : cornersOf(slot.box, theme);
  return [
    'width: 100%',
    'height: 100%',
    `object-fit: ${item.fit ?? 'cover'}`,
    `border-radius: ${corners}`,
  ];
}

function cssOf({ item, size, gap }: Entry, slot: Slot, theme: Theme): string {
  const align = alignmentOf(item, slot, theme);
  const self = { left: 'flex-start', center: 'center', right: 'flex-end' }[align];
  const rules = [
    `--size: ${size}px`,
    `margin-top: ${gap}px`,
    `text-align: ${align}`,
    `align-self: ${self}`,
    ...rulesOf(item, slot, theme),
  ];
  return `[data-element="${item.index}"] { ${rules.join('; ')}; }`;
}

function htmlOf(item: Item, { assets }: Theme): string {
  const mark = `data-element="${item.index}"`;
  if (item.type === 'image') {
    const url = assets.imageUrls.get(item.index);
    return url ? `<img ${mark} alt="" src="${escapeHtml(url)}">` : `<div ${mark}></div>`;
  }
  if (!item.isText) return `<div ${mark}>${item.modules ? drawQrCode(item.modules) : ''}</div>`;
  const text = item.content ?? '';
  const direction = isRightToLeft(text) ? 'rtl' : 'ltr';
  return `<div ${mark} class="text" dir="${direction}">${withBreaks(text)}</div>`;
}

function describe({ item, size }: Entry, { box }: Slot): ComposedElement {
  const { index, type, priority, content, maxLines } = item;
  if (type === 'divider') return { index, type, priority };
  if (type === 'image') {
    const maxImage = { width: Math.ceil(box.width), height: Math.ceil(box.height) };
    return { index, type, priority, maxImage };
  }
  return { index, type, priority, content, maxLines, size: { ideal: size, floor: item.floor } };
}

/** Both cases of an uppercase text: the page holds one and shows the other. */
function textOf({ look, content = '' }: Item): Composition['texts'][number] {
  const text = look.uppercase ? content + content.toUpperCase() : content;
  return { face: look.face, weight: look.weight, text };
}

/** Turns a spec into HTML and CSS. Throws a UsageError for an unknown name. */
export function compose(spec: Spec, looks: Looks, assets: Assets): Composition {
  const { width, height } = spec.canvas;
  const template = templateOf(spec, looks);
  const palette = paletteOf(spec, template, looks);
  const unit = unitOf(spec.canvas);
  const items = itemsOf(spec, template, looks, unit);
  const texts = items.filter(({ isText }) => isText);
  const heading = texts.find(({ type }) => type === 'title') ?? texts[0];
  const isMirrored = isRightToLeft(heading?.content ?? '');
  const theme = { template, palette, unit, isMirrored, assets };
  const { slots, art, safeArea } = layOut(spec, template, items, isMirrored);

  // Decoration is drawn for the palette's background, so a spec's own comes plain.
  const background = spec.background ?? palette.background;
  const html = spec.background ? [] : [drawLayers(template, spec.canvas, looks, palette)];
  const css = [
    BASE_CSS,
    `.poster { width: ${width}px; height: ${height}px; background: ${background}; }`,
  ];
  if (art && template.figure.motif) {
    const motif = named('motif', template.figure.motif, looks.motifs);
    html.push(drawFigure(motif, art, palette, template.figure.frame === 'bleed'));
    css.push(`.art { ${placeAt(art)} border-radius: ${cornersOf(art, theme)}; }`);
  }
  for (const slot of slots) {
    const inside = slot.entries.map(({ item }) => htmlOf(item, theme));
    html.push(`<div data-slot="${slot.name}">${inside.join('')}</div>`);
    css.push(`[data-slot="${slot.name}"] { ${placeAt(slot.box)} }`);
    css.push(...slot.entries.map((entry) => cssOf(entry, slot, theme)));
  }
  const language = spec.language ? ` lang="${escapeHtml(spec.language)}"` : '';
  const elements = slots.flatMap((slot) => slot.entries.map((entry) => describe(entry, slot)));
  return {
    width,
    height,
    body: `<div class="poster" dir="ltr"${language}>${html.join('')}</div>`,
    css: css.join('\n'),
    isTransparent: background.length > '#rrggbb'.length,
    safeArea,
    texts: texts.map(textOf),
    elements: elements.sort((a, b) => a.index - b.index),
  };
}
