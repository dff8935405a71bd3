// What a team wants to last, and what Lookgate offers for it.

import { z } from 'zod';
import { commitSchema } from '../change/commit-id.ts';
import { UsageError } from '../report/errors.ts';
import { findingSchema } from '../report/schema.ts';

export const lessonSchema = z.object({
  /** The remark, or the reason for an exception. */
  text: z.string(),
  /** The rule that is to get an exception. Without it, the lesson is a new rule. */
  except: z.string().optional(),
  finding: findingSchema.optional(),
  /** What was said before, in the thread of the remark. */
  remarks: z.array(z.string()).optional(),
  /** The code that the remark was made on. */
  code: z.object({ path: z.string(), text: z.string() }).optional(),
  bad: z.array(z.string()).optional(),
  good: z.array(z.string()).optional(),
  /** Globs of the files that the rule or the exception is for. */
  paths: z.array(z.string()).optional(),
  id: z.string().optional(),
});

export type Lesson = z.infer<typeof lessonSchema>;

/** One file under `.lookgate/`, whose examples have passed. */
export const offerSchema = z.object({
  kind: z.enum(['rule', 'exception']),
  rule: z.string().regex(/^\w[\w./-]*$/),
  /** The commit that it amends. */
  parent: commitSchema,
  path: z.string(),
  content: z.string(),
  why: z.string(),
  bad: z.array(z.string()),
  good: z.array(z.string()),
  /** Sentences: how the examples were run, and how often it would fire. */
  facts: z.array(z.string()),
  /** The first few places where a rule fires, or that an exception silences. */
  places: z.array(z.string()),
});

export type Offer = z.infer<typeof offerSchema>;

export const MAX_PLACES = 5;

/** It holds no user's text, which in a commit's message could be obeyed. */
export function titleOf({ kind, rule }: Offer): string {
  return kind === 'rule' ? `Add the rule ${rule}` : `Add an exception to ${rule}`;
}

export const notLearned = (message: string): UsageError => new UsageError('not-learned', message);
