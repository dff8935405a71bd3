import { z } from 'zod';
import type { Reply } from '../../model/backend.ts';
import { type Parsed, parseAnswer } from '../../model/json.ts';

const MAX_REPLACEMENTS = 20;
const MAX_TEXT_CHARACTERS = 20_000;
const PATCH = /^(@@ |diff --git |--- .*\n\+\+\+ |\*\*\* Begin Patch|<{7} SEARCH)/m;

const text = z
  .string()
  .max(MAX_TEXT_CHARACTERS)
  .transform((value) => value.replace(/\r\n?/g, '\n'));

const answerSchema = z.object({
  summary: z.string().catch(''),
  edits: z
    .array(z.object({ path: z.string().max(1000), find: text, replace: text }))
    .max(MAX_REPLACEMENTS),
});

export type Answer = z.infer<typeof answerSchema>;
export type Replacement = Answer['edits'][number];

export function readAnswer(reply: Reply): Parsed<Answer> {
  if (reply.ending === 'refused') return { value: { summary: reply.text, edits: [] } };
  if (reply.ending === 'cut-off') {
    return { problem: 'The answer was cut off at the limit of model.maxOutputTokens.' };
  }
  const parsed = parseAnswer(reply.text, answerSchema);
  if ('value' in parsed) return parsed;
  if (PATCH.test(reply.text)) {
    return { problem: 'The answer is a patch, where a JSON object of edits was asked for.' };
  }
  return { problem: `The answer holds no usable edits: ${parsed.problem}.` };
}
