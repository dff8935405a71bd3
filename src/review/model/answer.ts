import { z } from 'zod';
import { severitySchema } from '../../report/schema.ts';

// A refinement, because several endpoints refuse `minLength` in a schema.
const filled = z.string().refine((text) => text.trim() !== '', 'must not be empty');

const claimSchema = z.object({
  file: filled,
  line: z.number().nullable().default(null),
  endLine: z.number().nullable().default(null),
  quote: filled,
  failure: filled,
  fix: filled,
  severity: severitySchema,
  rule: z.string().nullable().default(null),
});

export const answerSchema = z.object({ findings: z.array(claimSchema) });

/** A finding in the model's words, before anything in it is believed. */
export type Claim = z.infer<typeof claimSchema>;

// The reason comes first so that the model has thought before it decides.
const verdictSchema = z.object({ claim: z.number(), reason: z.string(), holds: z.boolean() });

/** A claim left without a verdict must neither pass nor vanish. */
export function verdictsSchema(claims: number) {
  const numbers = Array.from({ length: claims }, (_, index) => index + 1);
  const complete = (verdicts: { claim: number }[]): boolean =>
    numbers.every((number) => verdicts.filter(({ claim }) => claim === number).length === 1);
  return z.object({
    verdicts: z.array(verdictSchema).refine(complete, `needs one for each claim, 1 to ${claims}`),
  });
}
