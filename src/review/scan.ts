import type { Side } from '../change/change.ts';
import { digest } from '../report/id.ts';
import { openCache } from '../sandbox/cache.ts';
import { decode } from './lines.ts';
import { digestCode, findMatches, type Match } from './match/match.ts';
import { isSecretRule } from './match/secrets.ts';
import type { Occurrence } from './novelty.ts';
import type { Rule } from './rule-schema.ts';
import type { Source } from './sources.ts';

const cache = openCache<Match[]>('rules');
const ruleKeys = new WeakMap<Rule, string>();

/** Covers what decides a rule's matches, so new wording or a new severity repeats no work. */
function keyOf(rule: Rule): string {
  const { id, own, language, keywords, onlyIf, pattern, ast, regex, fix } = rule;
  const key =
    ruleKeys.get(rule) ??
    digest(JSON.stringify([id, own, language, keywords, onlyIf, pattern, ast, regex, fix]));
  ruleKeys.set(rule, key);
  return key;
}

/** Runs rules over one side of a file, unless a result for the same content is stored. */
export async function scan(source: Source, side: Side, wanted: Rule[]): Promise<Occurrence[]> {
  const { file, hunks, contents } = source;
  const rules = wanted.filter(({ prose, together }) => !prose && !together);
  const content = contents[side];
  if (!content || rules.length === 0) return [];
  const pathOnSide = side === 'base' ? (file.oldPath ?? file.path) : file.path;
  const key = [pathOnSide, file.blobs[side], rules.map(keyOf).join()];
  let matches = await cache.get(key);
  if (!matches) {
    matches = await findMatches(pathOnSide, decode(content), rules);
    await cache.set(key, matches);
  }
  return matches.flatMap((match) => {
    const rule = rules.find(({ id }) => id === match.ruleId);
    return rule ? { ...match, rule, path: file.path, hunks } : [];
  });
}

function removedLinesOf({ contents: { base, head }, hunks }: Source): string[] {
  const ranges = hunks.map((hunk) => hunk.base).filter(({ count }) => count > 0);
  if (!base || (head && ranges.length === 0)) return [];
  const lines = decode(base).split('\n');
  return head
    ? ranges.flatMap(({ start, count }) => lines.slice(start - 1, start - 1 + count))
    : lines;
}

/**
 * The base only tells old from new, so a file is searched there only for the rules that it breaks
 * on the head, and for those that a line which left it now breaks elsewhere.
 */
export function planBaseScans(head: Occurrence[]): (source: Source) => Rule[] {
  const marks = new Set(head.map(({ ruleId, path }) => `${ruleId} in ${path}`));
  const rulesByCode = new Map<string, Set<string>>();
  for (const { code, ruleId } of head) {
    rulesByCode.set(code, (rulesByCode.get(code) ?? new Set<string>()).add(ruleId));
  }
  const hasSecret = head.some(({ secret }) => secret);
  return (source) => {
    if (head.length === 0) return [];
    const moved = new Set(
      removedLinesOf(source).flatMap((line) => [...(rulesByCode.get(digestCode(line)) ?? [])]),
    );
    return source.rules.filter((rule) => {
      if (isSecretRule(rule)) return hasSecret;
      return moved.has(rule.id) || marks.has(`${rule.id} in ${source.file.path}`);
    });
  };
}
