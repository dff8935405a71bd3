import { digest } from '../../report/id.ts';
import { indexLines, type Lines } from '../lines.ts';
import type { Rule } from '../rule-schema.ts';
import { maskSecrets } from '../secrets.ts';
import { isSuppressed } from '../suppress.ts';
import type { Hit } from './hit.ts';
import { findHits } from './hits.ts';

/**
 * A place that breaks a rule, with what it takes to recognise it after it has moved. Matches are
 * cached and any line may hold a secret, so code is kept as digests.
 */
export interface Match {
  ruleId: string;
  line: number;
  endLine: number;
  /** Its first line, and the nearest filled lines around that. */
  code: string;
  before: string;
  after: string;
  /** Short digests of the words that matched, to tell an edit of it from another match. */
  words: string[];
  /** The names of the functions and classes around it. */
  scope: string;
  isSuppressed: boolean;
  /** Its lines after the rule's fix. */
  fixed?: string;
  secret?: Hit['secret'];
}

const MAX_WORDS = 40;

/** Ignores what formatters change. A line with no word in it is its own digest. */
export function digestCode(line: string): string {
  const bare = line.replace(/[\s;]/g, '');
  return /\w/.test(bare) ? digest(bare) : bare;
}

function wordsOf(code: string): string[] {
  const words = [...new Set(code.match(/\w+/g))].slice(0, MAX_WORDS);
  return words.map((word) => digestCode(word).slice(0, 4));
}

function nearestFilled(lines: string[], from: number, step: 1 | -1): string {
  let index = from + step;
  while (lines[index] !== undefined && /^[\s;]*$/.test(lines[index] ?? '')) index += step;
  return lines[index] ?? '';
}

function toMatch(hit: Hit, text: string, { all, lineAt, startOf }: Lines): Match {
  const { rule, start, end, scope, replacement, secret } = hit;
  const [line, endLine] = [lineAt(start), lineAt(Math.max(start, end - 1))];
  const match: Match = {
    ruleId: rule.id,
    line,
    endLine,
    code: secret?.fingerprint ?? digestCode(all[line - 1] ?? ''),
    before: digestCode(nearestFilled(all, line - 1, -1)),
    after: digestCode(nearestFilled(all, line - 1, 1)),
    words: secret ? [] : wordsOf(text.slice(start, end)),
    scope: digestCode(scope),
    isSuppressed: isSuppressed(all, line, rule.id),
    secret,
  };
  if (replacement === undefined) return match;
  const [above, below] = [
    text.slice(startOf(line), start),
    text.slice(end, startOf(endLine + 1) - 1),
  ];
  return { ...match, fixed: above + replacement + below };
}

/** Every match of `rules` in one version of a file, from the top down. */
export async function findMatches(path: string, text: string, rules: Rule[]): Promise<Match[]> {
  const hits = await findHits(path, text, rules);
  if (hits.length === 0) return [];
  const lines = indexLines(text);
  // An edit repeats code, so a file that may hold a secret gets none.
  const hasFix = hits.some(({ replacement }) => replacement !== undefined);
  const mayFix = hasFix && (await maskSecrets(path, text)) === text;
  return hits.map((hit) => toMatch(mayFix ? hit : { ...hit, replacement: undefined }, text, lines));
}
