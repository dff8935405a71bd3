import { blobIdsOf } from '../change/blob-samples.ts';
import type { Change, ChangedFile, Hunk, Side } from '../change/change.ts';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { readMarks } from './attributes.ts';
import { type Chunk, packChunks } from './chunks.ts';
import { isSecretRule } from './match/secrets.ts';
import {
  assertFewFiles,
  assertFewLines,
  findUnparsed,
  type Unread,
  weighFiles,
} from './oversize.ts';
import { type Rule, selectRules } from './rules.ts';
import { BINARY, findSkipReason, isLikelySkipped } from './skip.ts';

/** A changed text file. */
export interface Source {
  file: ChangedFile;
  /** Those for its path, prose rules included, at the config's severities. */
  rules: Rule[];
  /** Absent on a side that lacks the file. `decode` gives the text that line numbers refer to. */
  contents: Partial<Record<Side, Buffer>>;
  hunks: Hunk[];
}

export interface Reading {
  /** The files to review. Each has a head. */
  sources: Source[];
  chunks: Chunk<Source>[];
  /** Why a file is not reviewed, by path. */
  skipped: Map<string, string>;
  /** Those of the skipped paths that needed a review, and are too large for one. */
  tooLarge: Set<string>;
  /** Skipped files that may still hold a secret, and deleted ones, out of which code may have moved. */
  bystanders: Source[];
}

export interface ReadOptions {
  change: Change;
  config: Pick<Config, 'ignore' | 'rules'>;
  rules: Rule[];
}

/** Reads what is to be reviewed, through the same few git processes however many files changed. */
export async function readReview({ change, config, rules }: ReadOptions): Promise<Reading> {
  const rulesFor = selectRules(rules, config.rules);
  const isIgnored = matchGlobs(config.ignore);
  const skipped = new Map<string, string>();
  for (const { path, oldPath = path, kind } of change.files) {
    if (kind !== 'file') skipped.set(path, `a ${kind}`);
    // To move a file into an ignored folder does not exempt what changes with the move.
    else if (isIgnored(path) && isIgnored(oldPath)) skipped.set(path, 'ignored by the config');
  }

  const tooLarge = new Set<string>();
  const leaveOut = (path: string, { reason, isFailure }: Unread): void => {
    skipped.set(path, reason);
    if (isFailure) tooLarge.add(path);
  };
  const candidates = change.files.filter(({ path }) => !skipped.has(path));
  assertFewFiles(candidates);
  const marks = readMarks(change);
  const { wanted, unread } = await weighFiles(change, candidates, marks);
  for (const [path, why] of unread) leaveOut(path, why);

  // The diff is git's slowest job, so it starts before the contents have said which files need it.
  const [hunks, blobs, marksOf] = await Promise.all([
    change.readHunks(wanted.filter((file) => !isLikelySkipped(file))),
    change.readBlobs(wanted.flatMap(blobIdsOf)),
    marks,
  ]);
  const sources: Source[] = [];
  const bystanders: Source[] = [];
  for (const file of wanted) {
    const { base = '', head = '' } = file.blobs;
    const contents = { base: blobs.get(base), head: blobs.get(head) };
    const source: Source = { file, rules: rulesFor(file.path), contents, hunks: [] };
    const reason = findSkipReason(file, contents, marksOf);
    if (reason) skipped.set(file.path, reason);
    const unparsed = reason ? undefined : findUnparsed(file, contents.head);
    if (unparsed) leaveOut(file.path, unparsed);
    if (!reason && !unparsed) sources.push(source);
    else if (!contents.head) bystanders.push(source);
    else if (reason !== BINARY)
      bystanders.push({ ...source, rules: source.rules.filter(isSecretRule) });
  }

  const late = await change.readHunks(sources.map(({ file }) => file).filter(isLikelySkipped));
  for (const source of sources) {
    source.hunks = hunks.get(source.file.path) ?? late.get(source.file.path) ?? [];
  }
  assertFewLines(sources);
  return { sources, chunks: packChunks(sources), skipped, tooLarge, bystanders };
}
