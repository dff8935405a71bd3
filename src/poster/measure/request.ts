import { parse } from 'culori';
import { z } from 'zod';
import { explainIssues, suggest } from '../../config/problems.ts';
import { UsageError } from '../../report/errors.ts';

const MAX_TEXT_CHARACTERS = 10_000;
const MAX_PX = 16_384;

const pixels = z.number().min(1).max(MAX_PX);
const colour = z
  .string()
  .refine((text) => parse(text) !== undefined, 'it is not a CSS colour, such as #1a73e8');

const textRequest = z.strictObject({
  kind: z.literal('text'),
  text: z.string().min(1).max(MAX_TEXT_CHARACTERS),
  font: z.string().default('sans'),
  size: z.number().min(1).max(4096).default(16),
  weight: z.int().min(100).max(900).default(400),
  lineHeight: z.number().min(0.5).max(10).default(1.2),
  letterSpacing: z.number().min(-0.5).max(10).default(0),
  language: z.string().optional(),
  maxWidth: pixels.optional(),
  maxHeight: pixels.optional(),
  maxLines: z.int().min(1).optional(),
});

const contrastRequest = z.strictObject({
  kind: z.literal('contrast'),
  foreground: colour,
  background: colour,
});

const colourRequest = z.strictObject({
  kind: z.literal('colour'),
  /** From the bottom up. */
  layers: z.array(colour).min(1),
});

const htmlRequest = z.strictObject({
  kind: z.literal('html'),
  html: z.string().min(1),
  width: z.int().min(1).max(MAX_PX).default(1280),
  height: z.int().min(1).max(MAX_PX).default(800),
  timeout: z.number().min(0.1).max(60).default(5),
});

const modelRequest = z.strictObject({
  kind: z.literal('model'),
  file: z.string().min(1),
  fov: z.number().min(1).max(179).default(50),
  aspect: z.number().min(0.01).max(100).default(1),
});

export const measureRequestSchema = z.discriminatedUnion('kind', [
  textRequest,
  contrastRequest,
  colourRequest,
  htmlRequest,
  modelRequest,
]);

export type MeasureRequest = z.input<typeof measureRequestSchema>;
export type ParsedRequest = z.output<typeof measureRequestSchema>;
export type RequestOf<Kind> = Extract<ParsedRequest, { kind: Kind }>;

const KINDS = measureRequestSchema.options.map(({ shape }) => shape.kind.value);

export function badRequest(message: string): UsageError {
  return new UsageError('bad-measure', message);
}

export function parseRequest(data: unknown): ParsedRequest {
  const kind = (data as { kind?: unknown } | null | undefined)?.kind;
  const schema = measureRequestSchema.options.find(({ shape }) => shape.kind.value === kind);
  if (!schema) {
    const hint = typeof kind === 'string' ? suggest(kind, KINDS) : '';
    throw badRequest(`A request needs a "kind": one of ${KINDS.join(', ')}.${hint}`);
  }
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const problems = explainIssues(result.error.issues, { name: 'the request', schema });
  throw badRequest(`Cannot measure ${kind}: ${problems.map(({ message }) => message).join(' ')}`);
}
