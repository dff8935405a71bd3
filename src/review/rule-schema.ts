import { z } from 'zod';
import { type JsonSchema, toJsonSchema } from '../config/json-schema.ts';
import { severitySchema } from '../report/schema.ts';

export const MATCHERS = ['pattern', 'ast', 'regex', 'together', 'prose'] as const;
const LANGUAGES = [
  'javascript',
  'typescript',
  'css',
  'html',
  'python',
  'go',
  'java',
  'rust',
] as const;

const text = z.string().min(1);
const texts = z.array(text).min(1);
const astRule = z.record(z.string(), z.unknown());

const exampleSchema = z.union([
  text,
  texts.describe('For together: the paths that a change touches'),
  z.strictObject({
    path: text.optional().describe('Its extension chooses the language'),
    code: text,
    fixed: z.string().optional().describe('The code after the fix'),
  }),
]);

export const ruleSchema = z.strictObject({
  version: z.literal(1).optional().describe('The version of this format'),
  id: z
    .string()
    .regex(/^\w([\w./-]*\w)?$/, 'use letters, digits and hyphens, as in no-raw-sql')
    .describe('Names the rule in findings and in the config'),
  severity: severitySchema.describe('Of its findings'),
  paths: texts.describe('Globs of the files that it applies to. One with ! is an exception'),
  why: text.describe('What goes wrong when the rule is broken'),
  message: text.optional().describe("The finding's headline. Default: the first sentence of why"),
  advice: text.optional().describe('What to do about it. Default: why'),
  language: z
    .enum(LANGUAGES)
    .optional()
    .describe('Only code in this language, as inside a page. javascript includes TypeScript'),
  keywords: texts.optional().describe('A file with none of these texts is not searched'),
  onlyIf: text.optional().describe('A regular expression. A file with no match is not searched'),
  pattern: text.optional().describe('An ast-grep pattern'),
  ast: z
    .strictObject({
      rule: astRule,
      utils: z.record(z.string(), astRule).optional(),
      constraints: z.record(z.string(), astRule).optional(),
      transform: astRule.optional(),
    })
    .optional()
    .describe('An ast-grep config. A finding points at the node $AT, or else at the match'),
  regex: text
    .optional()
    .describe('In RE2 syntax. A finding points at the group named AT, or else at the match'),
  together: texts.optional().describe('Globs. When paths change, a file of each must change too'),
  prose: text.optional().describe('The rule in words, for the model'),
  fix: z
    .string()
    .optional()
    .describe('Replaces what the finding points at. $NAME, $$$NAME and $1 stand for captures'),
  examples: z
    .strictObject({
      bad: z.array(exampleSchema).min(1).describe('What it must flag'),
      good: z.array(exampleSchema).min(1).describe('What it must leave alone'),
    })
    .describe('Run by lookgate rules --test'),
});

export type RuleFile = z.infer<typeof ruleSchema>;
export type Example = z.infer<typeof exampleSchema>;
export type Language = (typeof LANGUAGES)[number];

export interface Rule extends RuleFile {
  message: string;
  advice: string;
  /** The project's own, not one that Lookgate ships. */
  own: boolean;
}

export function ruleJsonSchema(): JsonSchema {
  const oneOf = MATCHERS.map((matcher) => ({ required: [matcher] }));
  return { title: 'Lookgate rule', ...toJsonSchema(ruleSchema), oneOf };
}
