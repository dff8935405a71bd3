import { readdir, readFile } from 'node:fs/promises';
import type { NapiConfig } from '@ast-grep/napi';
import { parse } from 'yaml';
import { z } from 'zod';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { severitySchema } from '../report/schema.ts';

const BUILT_IN_FOLDER = new URL('../../rules/', import.meta.url);

const text = z.string().min(1);

const ruleSchema = z.strictObject({
  id: text,
  severity: severitySchema,
  /** Globs of the files that it applies to. */
  paths: z.array(text).min(1),
  why: text,
  message: text,
  advice: text,
  /** An ast-grep config. A finding points at the node captured as `$AT`, or else at the match. */
  ast: z.custom<NapiConfig>((value) => z.object({ rule: z.object({}) }).safeParse(value).success),
  examples: z.strictObject({ bad: z.array(text).min(1), good: z.array(text).min(1) }),
});

export type Rule = z.infer<typeof ruleSchema>;

export async function loadBuiltInRules(): Promise<Rule[]> {
  const names = (await readdir(BUILT_IN_FOLDER)).filter((name) => name.endsWith('.yml')).sort();
  const texts = names.map((name) => readFile(new URL(name, BUILT_IN_FOLDER), 'utf8'));
  return (await Promise.all(texts)).map((yaml) => ruleSchema.parse(parse(yaml)));
}

/** Gives the rules for a path, at the config's severities and without those that it turns off. */
export function selectRules(rules: Rule[], settings: Config['rules']): (path: string) => Rule[] {
  const active = rules.flatMap((rule) => {
    const severity = settings[rule.id] ?? rule.severity;
    if (severity === 'off') return [];
    return { rule: { ...rule, severity }, appliesTo: matchGlobs(rule.paths) };
  });
  return (path) => active.filter(({ appliesTo }) => appliesTo(path)).map(({ rule }) => rule);
}
