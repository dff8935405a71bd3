// The part of JSON Schema in which a model step's answer is described.

import { z } from 'zod';
import { messageOf } from '../report/errors.ts';

export interface Shape {
  type?: string | string[];
  enum?: unknown[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  anyOf?: Shape[];
}

const count = z.int().nonnegative();
const type = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** Any other keyword is refused: unchecked it would let a wrong answer pass, and a pattern can hang. */
const shapeSchema: z.ZodType = z.lazy(() =>
  z
    .strictObject({
      $schema: z.string(),
      title: z.string(),
      description: z.string(),
      type: z.union([type, z.array(type)]),
      enum: z.array(scalar).min(1),
      const: scalar,
      anyOf: z.array(shapeSchema),
      properties: z.record(z.string(), shapeSchema),
      required: z.array(z.string()),
      additionalProperties: z.boolean(),
      items: shapeSchema,
      minimum: z.number(),
      maximum: z.number(),
      exclusiveMinimum: z.number(),
      exclusiveMaximum: z.number(),
      minLength: count,
      maxLength: count,
      minItems: count,
      maxItems: count,
    })
    .partial()
    .refine((shape) => ['type', 'enum', 'const', 'anyOf'].some((key) => key in shape), {
      message: 'it needs a type',
    })
    .refine(({ required = [], properties = {} }) => required.every((key) => key in properties), {
      message: 'all that is required must be among its properties',
    }),
);

export function validatorOf(shape: Shape): z.ZodType {
  return z.fromJSONSchema(shape as z.core.JSONSchema.JSONSchema);
}

export function findShapeProblem(shape: Shape): string | undefined {
  const [issue] = shapeSchema.safeParse(shape).error?.issues ?? [];
  if (issue) {
    const place = issue.path.length > 0 ? `at ${issue.path.join('.')}, ` : '';
    if (issue.code !== 'unrecognized_keys') return `${place}${issue.message}`;
    return `${place}the keyword "${issue.keys[0]}" is not supported. Remove it`;
  }
  if (shape.type !== 'object' || !shape.properties) {
    return 'it must have type: object, and properties';
  }
  try {
    validatorOf(shape);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
