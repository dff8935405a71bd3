import type { Change, LineRange } from '../../change/change.ts';
import { findingId } from '../../report/id.ts';
import type { Finding } from '../../report/schema.ts';
import { linesOf } from '../context/excerpt.ts';
import { isSuppressed } from '../suppress.ts';
import type { ToolResult } from './sarif.ts';

const bare = (line: string | undefined): string => (line ?? '').replace(/\s/g, '');

/** A line with the one before and the one after, so that a common line alone proves no move. */
const neighbourhoods = (lines: string[], index: number): string[] =>
  [index - 1, index + 1]
    .filter((other) => /\w/.test(lines[other] ?? ''))
    .map((other) => `${other - index} ${bare(lines[index])} ${bare(lines[other])}`);

const covers = ({ start, count }: LineRange, first: number, last: number): boolean =>
  count > 0 && first < start + count && last >= start;

/** A tool's results on the lines that the change wrote. Code that only moved is old. */
export async function findingsOnChange(
  step: string,
  results: ToolResult[],
  change: Change,
): Promise<Finding[]> {
  const files = change.files.filter(({ kind }) => kind === 'file');
  const byPath = new Map(files.map((file) => [file.path, file]));
  const relevant = results.filter(({ path }) => path === undefined || byPath.get(path)?.blobs.head);
  if (relevant.length === 0) return [];

  const ids = files.flatMap(({ blobs }) => [blobs.base ?? [], blobs.head ?? []].flat());
  const [blobs, hunks] = await Promise.all([change.readBlobs(ids), change.readHunks(files)]);
  const texts = new Map(
    [...blobs].map(([id, bytes]) => [id, linesOf(new TextDecoder().decode(bytes))]),
  );
  const removed = new Set(
    files.flatMap(({ path, blobs }) => {
      const lines = texts.get(blobs.base ?? '') ?? [];
      const indexes = (hunks.get(path) ?? []).flatMap(({ base }) =>
        Array.from({ length: base.count }, (_, offset) => base.start - 1 + offset),
      );
      return indexes.flatMap((index) => neighbourhoods(lines, index));
    }),
  );

  const counts = new Map<string, number>();
  return relevant.flatMap(
    ({ ruleId, severity, message, helpUri, path, line, endLine = 1 }): Finding[] => {
      const lines = texts.get(byPath.get(path ?? '')?.blobs.head ?? '') ?? [];
      const written = hunks.get(path ?? '') ?? [];
      if (line && !written.some(({ head }) => covers(head, line, endLine))) return [];

      const rule = `${step}/${ruleId}`;
      const identity = `${rule} ${path} ${line ? bare(lines[line - 1]) : message}`;
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
      const isMoved = line && neighbourhoods(lines, line - 1).some((key) => removed.has(key));
      const status = isMoved ? 'existing' : 'new';
      // One that names no line, or starts on an old one, may have been there before.
      const isSure = line !== undefined && written.some(({ head }) => covers(head, line, line));
      return [
        {
          id: findingId(rule, identity, String(counts.get(identity))),
          rule,
          severity: severity === 'error' && !isSure ? 'warning' : severity,
          status: line && isSuppressed(lines, line, rule) ? 'dismissed' : status,
          message,
          advice: helpUri ? `See ${helpUri}` : `Fix what ${step} reports`,
          ...(path && { location: { path, line: line ?? 1, endLine } }),
          edits: [],
          views: [],
        },
      ];
    },
  );
}
