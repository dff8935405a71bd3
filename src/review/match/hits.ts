import { isWrittenIn } from '../grammars.ts';
import type { Rule } from '../rule-schema.ts';
import { findAstHits } from './ast.ts';
import type { Hit } from './hit.ts';
import { mayMatch } from './needs.ts';
import { findRegexHits, meetsCondition } from './regex.ts';
import { findSecretHits, isSecretRule } from './secrets.ts';
import { findStretches } from './stretches.ts';

/** Every hit of the rules that search a file's text, from the top down. */
export async function findHits(path: string, text: string, rules: Rule[]): Promise<Hit[]> {
  const likely: Rule[] = [];
  for (const rule of rules) {
    if (mayMatch(rule, text) && (await meetsCondition(rule, text))) likely.push(rule);
  }
  const astRules = likely.filter(({ pattern, ast }) => pattern ?? ast);
  const regexRules = likely.filter(({ regex }) => regex);
  const hits: Hit[][] = [];
  for (const rule of rules.filter(isSecretRule)) hits.push(await findSecretHits(rule, path, text));
  for (const rule of regexRules) {
    if (!rule.language) hits.push(await findRegexHits(rule, text));
  }
  const needsStretches = astRules.length > 0 || regexRules.some(({ language }) => language);
  for (const stretch of needsStretches ? await findStretches(path, text) : []) {
    hits.push(await findAstHits(stretch, astRules));
    for (const rule of regexRules) {
      if (!rule.language || !isWrittenIn(stretch.grammar, rule.language)) continue;
      hits.push(await findRegexHits(rule, stretch.code, stretch.offset));
    }
  }
  return hits.flat().sort((a, b) => a.start - b.start);
}
