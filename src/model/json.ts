import { z } from 'zod';

export type Parsed<T> = { value: T } | { problem: string };

const MAX_ISSUES = 5;
const REASONING = /^\s*<think>.*?<\/think>/s;
const FENCED = /^```(?:json)?\s*\n(.*?)^```/gims;

/** Without what strict endpoints refuse. */
export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
    },
  });
  return rest;
}

export function withoutReasoning(text: string): string {
  return text.replace(REASONING, '').trim();
}

/** Models wrap JSON in reasoning, fences and courtesies. Two objects are no answer: which counts? */
function findJson(text: string): unknown {
  const answer = withoutReasoning(text);
  const fenced = [...answer.matchAll(FENCED)].map((match) => match[1] ?? '');
  const braced = answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
  for (const candidate of [answer, braced, ...(fenced.length === 1 ? fenced : [])]) {
    try {
      return JSON.parse(candidate);
    } catch {
      // The next reading may be the right one.
    }
  }
  return undefined;
}

export function parseAnswer<T>(text: string, schema: z.ZodType<T>): Parsed<T> {
  const json = findJson(text);
  if (json === undefined) return { problem: 'it is not one JSON object' };
  const result = schema.safeParse(json);
  if (result.success) return { value: result.data };
  const issues = result.error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  return { problem: issues.join('; ') };
}
