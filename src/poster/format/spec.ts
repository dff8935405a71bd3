import { z } from 'zod';
import { type JsonSchema, toJsonSchema } from '../../config/json-schema.ts';
import { colourSchema, nameSchema, TEXT_TYPES } from './looks.ts';

export const ELEMENT_TYPES = [...TEXT_TYPES, 'divider', 'image', 'qr'] as const;
export type ElementType = (typeof ELEMENT_TYPES)[number];

const MAX_ELEMENTS = 24;
const MAX_TEXT_LENGTH = 2000;
/** More makes a code too dense to scan from a poster. */
const MAX_QR_BYTES = 500;

const DEFAULT_PRIORITY: Record<ElementType, number> = {
  title: 1,
  price: 2,
  subtitle: 2,
  image: 2,
  badge: 3,
  qr: 3,
  text: 4,
  divider: 5,
};

const BLANK = /^[\s\u2800\p{Default_Ignorable_Code_Point}]*$/u;
/** All but tabs and line breaks, and the two that would show a price backwards. */
const CONTROL = /(?![\t\n\r])[\p{Cc}\u202d\u202e]/u;

const side = z.int().min(200).max(4096);
const lineCount = z.int().min(1).max(100);
const inset = z.number().min(0);

function isLanguageTag(tag: string): boolean {
  try {
    return new Intl.Locale(tag).language.length <= 3;
  } catch {
    return false;
  }
}

const canvasSchema = z
  .strictObject({
    width: side,
    height: side,
    ratio: z
      .string()
      .regex(/^\d+(\.\d+)?:\d+(\.\d+)?$/, { error: 'write it like "3:4"', abort: true })
      .optional()
      .describe('Width to height, such as 3:4. It must agree with them.'),
  })
  .superRefine(({ width, height, ratio }, context) => {
    if (!ratio) return;
    const [across = 0, down = 0] = ratio.split(':').map(Number);
    if (Math.abs((width * down) / (height * across) - 1) <= 0.01) return;
    const message = `${width} by ${height} px is not ${ratio}. Correct one, or leave the ratio out`;
    context.addIssue({ code: 'custom', path: ['ratio'], message });
  });

const elementFields = z.strictObject({
  type: z.enum(ELEMENT_TYPES),
  content: z
    .union([z.string(), z.number()])
    .transform(String)
    .optional()
    .describe(`The text (${MAX_TEXT_LENGTH} characters at most), or what a QR code holds.`),
  source: z.string().min(1).optional().describe("An image's file, from the spec's folder."),
  fit: z.enum(['cover', 'contain']).optional().describe('cover, the default, crops an image.'),
  style: z.string().optional().describe('The name of a style, such as bold_center.'),
  font: z.string().optional().describe('A built-in face, or a name from `fonts`.'),
  priority: z.int().min(1).max(100).optional().describe('1 is the most important.'),
  maxLines: lineCount.optional(),
});
type ElementFields = z.output<typeof elementFields>;

function contentMistake({ type, content = '' }: ElementFields): string | undefined {
  if (BLANK.test(content)) return `a ${type} needs "content" that shows`;
  const control = type === 'qr' ? undefined : CONTROL.exec(content)?.[0];
  if (control) {
    const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `it has the control character U+${code}, which hides or reorders text. Remove it`;
  }
  if (type === 'qr' && Buffer.byteLength(content) > MAX_QR_BYTES) {
    return `a QR code holds ${MAX_QR_BYTES} bytes at most. Use a shorter link`;
  }
  if ([...content].length <= MAX_TEXT_LENGTH) return undefined;
  return `a text has ${MAX_TEXT_LENGTH} characters at most. Shorten it`;
}

function keysOf(type: ElementType): string[] {
  if (type === 'divider') return [];
  if (type === 'image') return ['source', 'fit'];
  return type === 'qr' ? ['content'] : ['content', 'font', 'maxLines'];
}

function checkElement(element: ElementFields, context: z.RefinementCtx): void {
  const refuse = (path: string[], message: string): void =>
    context.addIssue({ code: 'custom', path, message });
  const keys = keysOf(element.type);
  for (const key of ['content', 'source', 'fit', 'font', 'maxLines'] as const) {
    if (element[key] === undefined || keys.includes(key)) continue;
    refuse([key], `the type ${element.type} has no "${key}". Remove it`);
  }
  if (element.type === 'image' && !element.source) refuse([], 'an image needs "source"');
  const mistake = keys.includes('content') && contentMistake(element);
  if (mistake) refuse([], mistake);
}

const elementSchema = elementFields.superRefine(checkElement).transform((element) => ({
  ...element,
  priority: element.priority ?? DEFAULT_PRIORITY[element.type],
}));

const constraintsSchema = z.strictObject({
  maxLines: lineCount.optional().describe('For every text that has no maxLines of its own.'),
  minFontSize: z.number().min(6).max(1000).optional().describe('In px.'),
  safeArea: z
    .union([
      inset,
      z.strictObject({ top: inset, right: inset, bottom: inset, left: inset }).partial(),
    ])
    .optional()
    .describe('The px to keep clear at every edge, or at each.'),
});

export const specSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  action: z.literal('render_poster').optional(),
  canvas: canvasSchema,
  elements: z
    .array(elementSchema)
    .min(1)
    .refine(({ length }) => length <= MAX_ELEMENTS, `a poster has ${MAX_ELEMENTS} elements at most`)
    .meta({ maxItems: MAX_ELEMENTS })
    .describe('In reading order.'),
  template: z.string().optional().describe('Chosen by the content when left out.'),
  palette: z.string().optional().describe("The template's own when left out."),
  language: z
    .string()
    .refine(isLanguageTag, 'write a language tag, such as en, ja or zh-Hant')
    .optional(),
  background: colourSchema.optional().describe('transparent, or a colour.'),
  fonts: z
    .record(nameSchema, z.string().min(1))
    .optional()
    .describe("Font files by name, from the spec's folder."),
  constraints: constraintsSchema.prefault({}),
});

export type Spec = z.output<typeof specSchema>;
export type SpecElement = Spec['elements'][number];

export function posterJsonSchema(): JsonSchema {
  return { title: 'Lookgate poster', ...toJsonSchema(specSchema) };
}
