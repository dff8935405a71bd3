import { blobIdsOf, filesWithin } from '../../change/blob-samples.ts';
import type { Change, LineRange } from '../../change/change.ts';
import { findingId } from '../../report/id.ts';
import { LIMITS, MEGABYTE } from '../../report/limits.ts';
import type { Finding } from '../../report/schema.ts';
import { linesOf } from '../context/excerpt.ts';
import { bare, findMoves, type Versions } from '../moved.ts';
import { isSuppressed } from '../suppress.ts';
import type { ToolResult } from './sarif.ts';

const covers = ({ start, count }: LineRange, first: number, last: number): boolean =>
  count > 0 && first < start + count && last >= start;

/** A tool that ran in a subfolder names files from there. Throws if no result's file is known. */
export async function resolvePaths(results: ToolResult[], change: Change): Promise<ToolResult[]> {
  const named = [...new Set(results.flatMap(({ path }) => path ?? []))];
  const files = new Set(await change.listFiles('head'));
  if (named.length === 0 || named.some((path) => files.has(path))) return results;

  const suffix = `/${named[0]}`;
  const folders = [...files]
    .filter((path) => path.endsWith(suffix))
    .map((path) => path.slice(0, -suffix.length));
  const fitting = folders.filter((folder) => named.every((path) => files.has(`${folder}/${path}`)));
  if (fitting.length !== 1) {
    throw new Error(
      `its SARIF names files such as ${named[0]}, which do not say where in the repository they are. Make it print paths from the root, or absolute ones`,
    );
  }
  return results.map((result) => ({
    ...result,
    path: result.path && `${fitting[0]}/${result.path}`,
  }));
}

/** A tool's results on the lines that the change wrote. Code that only moved is old. */
export async function findingsOnChange(
  step: string,
  results: ToolResult[],
  change: Change,
): Promise<Finding[]> {
  const changed = change.files.filter(({ kind }) => kind === 'file');
  const byPath = new Map(changed.map((file) => [file.path, file]));
  const relevant = results.filter(({ path }) => path === undefined || byPath.get(path)?.blobs.head);
  if (relevant.length === 0) return [];

  // A file that no result names only tells where code moved from, so a large one is left unread.
  const named = new Set(relevant.map(({ path }) => path));
  const small = new Set(await filesWithin(change.store, changed, LIMITS.codeMegabytes * MEGABYTE));
  const files = changed.filter((file) => named.has(file.path) || small.has(file));
  const ids = files.flatMap(blobIdsOf);
  const [blobs, hunks] = await Promise.all([change.readBlobs(ids), change.readHunks(files)]);
  const texts = new Map(
    [...blobs].map(([id, bytes]) => [id, linesOf(new TextDecoder().decode(bytes))]),
  );
  const versions = new Map(
    files.map(({ path, blobs }): [string, Versions] => {
      const [base = [], head = []] = [texts.get(blobs.base ?? ''), texts.get(blobs.head ?? '')];
      return [path, { base, head, hunks: hunks.get(path) ?? [] }];
    }),
  );
  const movedIn = findMoves([...versions.values()]);
  const moved = new Map([...versions].map(([path, file]) => [path, movedIn(file)]));

  const counts = new Map<string, number>();
  return relevant.flatMap(
    ({ ruleId, severity, message, helpUri, path, line, endLine = 1 }): Finding[] => {
      const lines = texts.get(byPath.get(path ?? '')?.blobs.head ?? '') ?? [];
      const written = hunks.get(path ?? '') ?? [];
      if (line && !written.some(({ head }) => covers(head, line, endLine))) return [];

      const rule = `${step}/${ruleId}`;
      const identity = `${rule} ${path} ${line ? bare(lines[line - 1]) : message}`;
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
      const isMoved = line && moved.get(path ?? '')?.has(line);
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
