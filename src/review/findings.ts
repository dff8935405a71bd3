import type { ChangedFile } from '../change/change.ts';
import { findingId } from '../report/id.ts';
import type { Finding, Status } from '../report/schema.ts';
import { decode } from './lines.ts';
import type { Occurrence } from './novelty.ts';
import type { Rule } from './rule-schema.ts';
import type { Source } from './sources.ts';
import { isSuppressed } from './suppress.ts';
import { findUnchanged } from './together.ts';

export function toFindings(occurrences: Occurrence[], introduced: Set<Occurrence>): Finding[] {
  // Lookalikes are numbered old ones first, so that a new one never takes an old one's id.
  const oldFirst = occurrences.toSorted(
    (a, b) => Number(introduced.has(a)) - Number(introduced.has(b)),
  );
  const seen = new Map<string, number>();
  return oldFirst.map((occurrence) => {
    const { rule, path, line, endLine, scope, code, fixed, secret } = occurrence;
    const identity = JSON.stringify([rule.id, path, scope, code]);
    const ordinal = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, ordinal);
    const age: Status = introduced.has(occurrence) ? 'new' : 'existing';
    const location = { path, line, endLine };
    return {
      id: findingId(rule.id, path, scope, code, String(ordinal)),
      rule: rule.id,
      severity: rule.severity,
      status: occurrence.isSuppressed ? 'dismissed' : age,
      message: secret ? `${rule.message}: ${secret.kind}` : rule.message,
      advice: rule.advice,
      location,
      edits: fixed === undefined ? [] : [{ ...location, replacement: fixed }],
      views: [],
    };
  });
}

/** The first changed line, and whether a directive on a changed line, or above one, excuses the rule. */
function readTrigger(
  { contents, hunks }: Source,
  rule: Rule,
): { line: number; isExcused: boolean } {
  const lines = contents.head ? decode(contents.head).trimEnd().split('\n') : [];
  const changed = hunks.flatMap(({ head }) =>
    Array.from({ length: head.count }, (_, index) => head.start + index),
  );
  return {
    line: Math.max(1, Math.min(hunks[0]?.head.start ?? 1, lines.length)),
    isExcused: changed.some((line) => isSuppressed(lines, line, rule.id)),
  };
}

/** One finding for a `together` rule whose `paths` changed alone. */
export function judgeTogether(
  rule: Rule,
  triggers: ChangedFile[],
  changedPaths: string[],
  sources: Source[],
): Finding[] {
  const unchanged = findUnchanged(rule, changedPaths);
  const shown = triggers.find(({ status }) => status !== 'deleted') ?? triggers[0];
  if (!shown || unchanged.length === 0) return [];
  const read = new Map(
    sources
      .filter(({ file }) => triggers.includes(file))
      .map((source) => [source.file, readTrigger(source, rule)]),
  );
  const line = read.get(shown)?.line ?? 1;
  const finding: Finding = {
    id: findingId(rule.id, ...unchanged),
    rule: rule.id,
    severity: rule.severity,
    status: [...read.values()].some(({ isExcused }) => isExcused) ? 'dismissed' : 'new',
    message: `${rule.message}: ${shown.path} changed, and ${unchanged.join(' and ')} did not`,
    advice: rule.advice,
    location: shown.status === 'deleted' ? undefined : { path: shown.path, line, endLine: line },
    edits: [],
    views: [],
  };
  return [finding];
}
