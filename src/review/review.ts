import PQueue from 'p-queue';
import type { ChangedFile, Side } from '../change/change.ts';
import { matchGlobs } from '../config/paths.ts';
import { messageOf } from '../report/errors.ts';
import type { Coverage, Finding, OnProgress, Outcome } from '../report/schema.ts';
import { judgeTogether, toFindings } from './findings.ts';
import { findIntroduced, type Occurrence } from './novelty.ts';
import { type Rule, selectRules } from './rules.ts';
import { planBaseScans, scan } from './scan.ts';
import type { Reading, ReadOptions, Source } from './sources.ts';

export { type Reading, readReview, type Source } from './sources.ts';

export interface ReviewOptions extends ReadOptions {
  reading: Reading;
  onProgress?: OnProgress;
}

type Scan = (source: Source, side: Side, rules: Rule[]) => Promise<Occurrence[]>;

interface Scanned {
  /** The head's occurrences, in the files that could be searched. */
  judged: Occurrence[];
  introduced: Set<Occurrence>;
  /** Why a file could not be searched, by path. */
  failed: Map<string, string>;
}

const CHUNKS_AT_ONCE = 10;

async function scanHead(
  { reading, onProgress }: ReviewOptions,
  scanFile: Scan,
): Promise<Occurrence[]> {
  const { sources, chunks, bystanders } = reading;
  // A syntax tree needs the whole file, so the chunks of a big file share one scan.
  const scans = new Map<Source, Promise<Occurrence[]>>();
  const scanOnce = (source: Source): Promise<Occurrence[]> => {
    const started = scans.get(source) ?? scanFile(source, 'head', source.rules);
    scans.set(source, started);
    return started;
  };
  let done = 0;
  await new PQueue({ concurrency: CHUNKS_AT_ONCE }).addAll([
    ...chunks.map((chunk) => async () => {
      for (const { source } of chunk.parts) await scanOnce(source);
      done += 1;
      onProgress?.({ step: 'review', done, total: chunks.length });
    }),
    ...bystanders.map((source) => async () => void (await scanOnce(source))),
  ]);
  return (await Promise.all([...sources, ...bystanders].map(scanOnce))).flat();
}

async function scanBase(
  reading: Reading,
  head: Occurrence[],
  scanFile: Scan,
): Promise<Occurrence[]> {
  const rulesOf = planBaseScans(head);
  const scans = [...reading.sources, ...reading.bystanders].map(
    (source) => () => scanFile(source, 'base', rulesOf(source)),
  );
  return (await new PQueue({ concurrency: CHUNKS_AT_ONCE }).addAll(scans)).flat();
}

function applyTogetherRules({ change, config, rules, reading }: ReviewOptions): Finding[] {
  const togetherRules = rules.filter(({ together }) => together);
  const rulesFor = selectRules(togetherRules, config.rules);
  const isIgnored = matchGlobs(config.ignore);
  // A deleted file counts as a companion only of another deletion: to delete a migration is not to
  // write the one that a changed schema needs.
  const companionsOf = (files: ChangedFile[]): string[] =>
    change.files
      .filter(
        ({ status }) => status !== 'deleted' || files.some((file) => file.status === 'deleted'),
      )
      .flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const triggers = new Map<Rule, ChangedFile[]>();
  for (const file of change.files.filter(({ path }) => !isIgnored(path))) {
    for (const rule of new Set([...rulesFor(file.path), ...rulesFor(file.oldPath ?? file.path)])) {
      const files = triggers.get(rule) ?? [];
      files.push(file);
      triggers.set(rule, files);
    }
  }
  return [...triggers].flatMap(([rule, files]) =>
    judgeTogether(rule, files, companionsOf(files), reading.sources),
  );
}

function listCoverage({ change, reading }: ReviewOptions, failed: Map<string, string>): Coverage[] {
  const skipped = new Map(reading.skipped);
  for (const { file, rules } of reading.sources) {
    if (rules.every(({ prose }) => prose)) skipped.set(file.path, 'no rule applies');
  }
  return change.files.map(({ path }) => {
    const entry = { kind: 'file', subject: path } as const;
    if (failed.has(path)) return { ...entry, state: 'failed', reason: failed.get(path) };
    const state = reading.tooLarge.has(path) ? 'failed' : 'skipped';
    if (skipped.has(path)) return { ...entry, state, reason: skipped.get(path) };
    return { ...entry, state: 'checked' };
  });
}

async function scanChange(options: ReviewOptions): Promise<Scanned> {
  const failed = new Map<string, string>();
  const scanFile: Scan = (source, side, rules) =>
    scan(source, side, rules).catch((error: unknown) => {
      failed.set(source.file.path, messageOf(error));
      return [];
    });
  const head = await scanHead(options, scanFile);
  const base = await scanBase(options.reading, head, scanFile);
  const judged = head.filter(({ path }) => !failed.has(path));
  return { judged, introduced: findIntroduced(base, judged), failed };
}

/** Runs every rule that needs no model, and accounts for each changed file in the coverage. */
export async function reviewChange(options: ReviewOptions): Promise<Outcome> {
  const { judged, introduced, failed } = await scanChange(options);
  return {
    findings: [...toFindings(judged, introduced), ...applyTogetherRules(options)],
    coverage: listCoverage(options, failed),
  };
}

/** The findings of those rules that would be new, were it not for a `lookgate-ignore` comment. */
export async function findSuppressed(options: ReviewOptions): Promise<Finding[]> {
  const { introduced } = await scanChange(options);
  const findings = [...toFindings([...introduced], introduced), ...applyTogetherRules(options)];
  return findings
    .filter(({ status }) => status === 'dismissed')
    .map((finding) => ({ ...finding, status: 'new' }));
}
