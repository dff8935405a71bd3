import PQueue from 'p-queue';
import type { Change, Side } from '../change/change.ts';
import type { Config } from '../config/schema.ts';
import { messageOf } from '../report/errors.ts';
import { findingId } from '../report/id.ts';
import type { Coverage, Finding, OnProgress, Outcome } from '../report/schema.ts';
import { packChunks } from './chunks.ts';
import { findMatches } from './match.ts';
import { findIntroduced, type Occurrence } from './novelty.ts';
import { loadBuiltInRules, selectRules } from './rules.ts';
import { readSources, type Source } from './sources.ts';

export { loadBuiltInRules, type Rule } from './rules.ts';

export interface ReviewOptions {
  change: Change;
  config: Pick<Config, 'ignore' | 'rules'>;
  onProgress?: OnProgress;
}

const CHUNKS_AT_ONCE = 10;

async function findOccurrences(source: Source, side: Side): Promise<Occurrence[]> {
  const { file, hunks, rules, contents } = source;
  if (!contents[side]) return [];
  const pathOnSide = side === 'base' ? (file.oldPath ?? file.path) : file.path;
  const matches = await findMatches(pathOnSide, new TextDecoder().decode(contents[side]), rules);
  return matches.map((match) => ({ ...match, path: file.path, hunks }));
}

function toFindings(occurrences: Occurrence[], introduced: Set<Occurrence>): Finding[] {
  // Lookalikes are numbered old ones first, so that a new one never takes an old one's id.
  const oldFirst = occurrences.toSorted(
    (a, b) => Number(introduced.has(a)) - Number(introduced.has(b)),
  );
  const seen = new Map<string, number>();
  return oldFirst.map((occurrence) => {
    const { rule, path, line, endLine, scope, code } = occurrence;
    const identity = JSON.stringify([rule.id, path, scope, code]);
    const ordinal = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, ordinal);
    return {
      id: findingId(rule.id, path, scope, code, String(ordinal)),
      rule: rule.id,
      severity: rule.severity,
      status: introduced.has(occurrence) ? 'new' : 'existing',
      message: rule.message,
      advice: rule.advice,
      location: { path, line, endLine },
      edits: [],
      views: [],
    };
  });
}

/** Runs the rules over the changed files, and accounts for each of them in the coverage. */
export async function reviewChange({
  change,
  config,
  onProgress,
}: ReviewOptions): Promise<Outcome> {
  const rulesFor = selectRules(await loadBuiltInRules(), config.rules);
  const { sources, skipped } = await readSources(change, config.ignore, rulesFor);
  const queue = new PQueue({ concurrency: CHUNKS_AT_ONCE });
  const failed = new Map<string, string>();
  const scan = (source: Source, side: Side): Promise<Occurrence[]> =>
    findOccurrences(source, side).catch((error: unknown) => {
      failed.set(source.file.path, messageOf(error));
      return [];
    });

  // A syntax tree needs the whole file, so the chunks of a big file share one scan.
  const scans = new Map<Source, Promise<Occurrence[]>>();
  const chunks = packChunks(sources);
  let done = 0;
  await queue.addAll(
    chunks.map((chunk) => async () => {
      for (const { source } of chunk.parts) {
        if (!scans.has(source)) scans.set(source, scan(source, 'head'));
        await scans.get(source);
      }
      done += 1;
      onProgress?.({ step: 'review', done, total: chunks.length });
    }),
  );
  const head = (await Promise.all(sources.map((source) => scans.get(source) ?? []))).flat();

  // The base only tells old from new, so a clean change is spared parsing it.
  const baseScans = head.length > 0 ? sources.map((source) => () => scan(source, 'base')) : [];
  const base = (await queue.addAll(baseScans)).flat();

  const coverage = change.files.map(({ path }): Coverage => {
    const entry = { kind: 'file', subject: path } as const;
    if (failed.has(path)) return { ...entry, state: 'failed', reason: failed.get(path) };
    if (skipped.has(path)) return { ...entry, state: 'skipped', reason: skipped.get(path) };
    return { ...entry, state: 'checked' };
  });
  const judged = head.filter(({ path }) => !failed.has(path));
  return { findings: toFindings(judged, findIntroduced(base, judged)), coverage };
}
