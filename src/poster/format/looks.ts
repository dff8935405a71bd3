// Every value is a number, a choice or a narrow pattern, so none can break out of CSS or SVG.
import { formatHex, formatHex8, parse } from 'culori';
import { z } from 'zod';
import { type JsonSchema, toJsonSchema } from '../../config/json-schema.ts';

export const TEXT_TYPES = ['title', 'subtitle', 'text', 'price', 'badge'] as const;
export type TextType = (typeof TEXT_TYPES)[number];

export const nameSchema = z
  .string()
  .regex(/^[a-z][\w-]*$/i, 'a name has only letters, digits, _ and -, and starts with a letter');

export const colourSchema = z.string().transform((text, context) => {
  const colour = parse(text.trim().toLowerCase());
  if (colour) return (colour.alpha ?? 1) < 1 ? formatHex8(colour) : formatHex(colour);
  const message = `${JSON.stringify(text)} is no colour. Write one like "#1a2b3c"`;
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

const paletteSchema = z.strictObject({
  background: colourSchema,
  ink: colourSchema.describe('Headings.'),
  muted: colourSchema.describe('Lesser text.'),
  accent: colourSchema.describe('Prices and badges. Legible on the background.'),
  onAccent: colourSchema.describe('Text on the accent.'),
  soft: colourSchema.describe('Decoration, close to the background.'),
  pop: colourSchema.describe('Decoration, bright.'),
  leaf: colourSchema.describe('Decoration, a second hue.'),
});
const role = paletteSchema.keyof();

/** In hundredths of the side of a square with the canvas's area. */
const length = z.number().min(0).max(400);
const pair = z.tuple([z.number(), z.number()]);

const styleSchema = z
  .strictObject({
    face: nameSchema,
    weight: z.int().min(100).max(900),
    size: length.min(1),
    align: z.enum(['start', 'center', 'end', 'left', 'right']),
    colour: role,
    fill: role,
    border: role,
    radius: z.number().min(0).max(10).describe('In em.'),
    tracking: z.number().min(-0.1).max(1).describe('In em.'),
    lineHeight: z.number().min(1).max(3),
    uppercase: z.boolean(),
    strike: z.boolean(),
  })
  .partial();

const pathSchema = z.strictObject({
  d: z.string().regex(/^[mlhvcsqtaz\d\s.,-]+$/i, 'write SVG path data, such as "M0 0h10v10z"'),
  fill: role.optional(),
  stroke: role.optional(),
  width: z.number().min(0).default(1),
  opacity: z.number().min(0).max(1).default(1),
  copies: z
    .array(z.array(z.number()).min(2).max(4))
    .max(200)
    .default([[0, 0]])
    .describe('Where it is drawn: x, y, and optionally degrees and scale.'),
});

const motifSchema = z.strictObject({ size: pair, paths: z.array(pathSchema).max(200) });

const shape = z.enum(['portrait', 'square', 'wide']);

const layerSchema = z.strictObject({
  motif: z.string().optional().describe('Without one, the layer is a panel.'),
  shapes: z.array(shape).default(shape.options).describe('The canvases that it is drawn on.'),
  at: pair.default([50, 50]).describe("The motif's centre, in % of the canvas."),
  shift: pair.default([0, 0]),
  size: length.optional().describe("The motif's width. Without one, it covers the canvas."),
  turn: z.number().default(0),
  inset: length.default(0).describe("The panel's distance from the edges."),
  radius: length.default(0),
  fill: role.optional(),
  stroke: role.optional(),
  width: length.default(0.2),
});

const groundSchema = z.strictObject({
  padding: z
    .strictObject({ portrait: pair, square: pair, wide: pair })
    .describe('Above and below the content, then beside it.'),
  layers: z.array(layerSchema).max(50).default([]),
});

const templateSchema = z.strictObject({
  palette: z.string(),
  align: z.enum(['start', 'center']).default('center'),
  ...groundSchema.shape,
  withPicture: groundSchema.optional().describe('Used instead on a poster with an image.'),
  figure: z
    .strictObject({
      frame: z.enum(['square', 'rounded', 'arch', 'bleed']).default('rounded'),
      motif: z.string().optional().describe('Drawn when the poster has no picture.'),
      share: z.number().min(0.2).max(0.7).default(0.5).describe('Of the content, at most.'),
    })
    .prefault({}),
  text: z.partialRecord(z.enum(TEXT_TYPES), styleSchema).default({}),
});

export const looksSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  styles: z.record(nameSchema, styleSchema).default({}),
  palettes: z.record(nameSchema, paletteSchema).default({}),
  motifs: z.record(nameSchema, motifSchema).default({}),
  templates: z.record(nameSchema, templateSchema).default({}),
});

export type Palette = z.output<typeof paletteSchema>;
export type Role = keyof Palette;
export type Style = z.output<typeof styleSchema>;
export type Motif = z.output<typeof motifSchema>;
export type Layer = z.output<typeof layerSchema>;
export type Template = z.output<typeof templateSchema>;

export interface Looks {
  styles: Record<string, Style>;
  palettes: Record<string, Palette>;
  motifs: Record<string, Motif>;
  templates: Record<string, Template>;
  /** The project's files that were read, from its root. */
  files: string[];
}

export function looksJsonSchema(): JsonSchema {
  return { title: 'Lookgate poster looks', ...toJsonSchema(looksSchema) };
}
