import { z } from 'zod';
import { configSchema } from './schema.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A file as it is written, in which every key with a default is optional. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}

export function configJsonSchema(): JsonSchema {
  return { title: 'Lookgate config', ...toJsonSchema(configSchema) };
}
