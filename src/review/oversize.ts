// Keeps what is too large out of a review, before any of it is read whole.

import PQueue from 'p-queue';
import { measureFiles, readSample } from '../change/blob-samples.ts';
import type { Change, ChangedFile, Hunk } from '../change/change.ts';
import { formatCount, LIMITS, MEGABYTE } from '../report/limits.ts';
import type { Marks } from './attributes.ts';
import { grammarOf } from './grammars.ts';
import { BINARY, findSkipReason, isLikelySkipped } from './skip.ts';
import { countChanged } from './split.ts';

export interface Unread {
  reason: string;
  /** Had it been smaller, it would have been reviewed. */
  isFailure: boolean;
}

const SAMPLES_AT_ONCE = 4;
/** Under this, to read a picture whole costs less than a process for its start. */
const SAMPLED_FROM_BYTES = 256 * 1024;
const NEXT_STEP = 'Split the change, or list what needs no review under ignore';

export function assertFewFiles(files: ChangedFile[]): void {
  if (files.length <= LIMITS.changedFiles) return;
  throw new RangeError(
    `${formatCount(files.length)} files changed, and the limit is ${formatCount(LIMITS.changedFiles)}. ${NEXT_STEP}`,
  );
}

export function assertFewLines(sources: { hunks: Hunk[] }[]): void {
  const lines = countChanged(sources.flatMap(({ hunks }) => hunks));
  if (lines <= LIMITS.diffLines) return;
  throw new RangeError(
    `${formatCount(lines)} lines changed, and the limit is ${formatCount(LIMITS.diffLines)}. ${NEXT_STEP}`,
  );
}

function tooLarge(megabytes: number): Unread {
  const reason = `it is larger than the limit of ${megabytes} MB. On the target branch, list it under ignore, or mark it linguist-generated in .gitattributes`;
  return { reason, isFailure: true };
}

const UNCHANGED: Unread = { reason: 'its content is unchanged', isFailure: false };

/** For a file that would be reviewed: why it cannot be, if it is code that is too large to parse. */
export function findUnparsed(file: ChangedFile, head?: Buffer): Unread | undefined {
  const { path, oldPath = path, blobs } = file;
  if (!head || head.length <= LIMITS.codeMegabytes * MEGABYTE || !grammarOf(path)) return undefined;
  // Text that a new name turns into code has never been reviewed as such.
  const wasCode = grammarOf(oldPath) !== undefined;
  return blobs.base === blobs.head && wasCode ? UNCHANGED : tooLarge(LIMITS.codeMegabytes);
}

interface Weighed {
  /** What may be read whole. */
  wanted: ChangedFile[];
  /** Large binary files and those past the limit, by path. */
  unread: Map<string, Unread>;
}

/** Judges a large file by its start. Undefined if it is to be read after all. */
async function judgeBySample(
  { store }: Change,
  file: ChangedFile,
  isPastLimit: boolean,
  marksOf: (path: string) => Marks,
): Promise<Unread | undefined> {
  const { base, head } = file.blobs;
  if (!head) return isPastLimit ? { reason: 'deleted', isFailure: false } : undefined;
  const sample = async (id?: string): Promise<Buffer | undefined> =>
    id ? readSample(store, id) : undefined;
  const samples = { base: await sample(base), head: await sample(head) };
  const reason = findSkipReason(file, samples, marksOf);
  if (reason === BINARY) return { reason, isFailure: false };
  if (!isPastLimit) return undefined;
  if (base === head) return UNCHANGED;
  // A lockfile's name or a minified start is the change's own doing, and must hide no secret.
  const { generated, vendored } = marksOf(file.path);
  if (!reason || !(generated || vendored)) return tooLarge(LIMITS.fileMegabytes);
  return { reason: `${reason}, and too large to search for secrets`, isFailure: false };
}

export async function weighFiles(
  change: Change,
  files: ChangedFile[],
  marks: Promise<(path: string) => Marks>,
): Promise<Weighed> {
  const [sizesOf, marksOf] = await Promise.all([measureFiles(change.store, files), marks]);
  const limit = LIMITS.fileMegabytes * MEGABYTE;
  // A file that comes back under the limit, as by a move to Git LFS, is read as a new one.
  const readable = files.map((file) => {
    const { base, head } = sizesOf(file);
    const hasShrunk = file.blobs.head && base > limit && head <= limit;
    return hasShrunk ? { ...file, blobs: { head: file.blobs.head } } : file;
  });

  const unread = new Map<string, Unread>();
  const tasks = readable.flatMap((file) => {
    const bytes = Math.max(...Object.values(sizesOf(file)));
    const isSampled = bytes > limit || (bytes >= SAMPLED_FROM_BYTES && isLikelySkipped(file));
    if (!isSampled) return [];
    return async () => {
      const verdict = await judgeBySample(change, file, bytes > limit, marksOf);
      if (verdict) unread.set(file.path, verdict);
    };
  });
  await new PQueue({ concurrency: SAMPLES_AT_ONCE }).addAll(tasks);
  return { wanted: readable.filter(({ path }) => !unread.has(path)), unread };
}
