// Keeps what is too large out of a review, before any of it is read whole.

import PQueue from 'p-queue';
import { readSample, readSizes } from '../change/blob-samples.ts';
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
  const reason = `it is larger than the limit of ${megabytes} MB. List it under ignore, or mark it linguist-generated in .gitattributes`;
  return { reason, isFailure: true };
}

const UNCHANGED: Unread = { reason: 'its content is unchanged', isFailure: false };

/** For a file that would be reviewed: why it cannot be, if it is code that is too large to parse. */
export function findUnparsed({ path, blobs }: ChangedFile, head?: Buffer): Unread | undefined {
  if (!head || head.length <= LIMITS.codeMegabytes * MEGABYTE || !grammarOf(path)) return undefined;
  return blobs.base === blobs.head ? UNCHANGED : tooLarge(LIMITS.codeMegabytes);
}

/** The files that are not to be read whole, by path: large binary ones, and those past a limit. */
export async function findUnread(
  { store }: Change,
  files: ChangedFile[],
  marks: Promise<(path: string) => Marks>,
): Promise<Map<string, Unread>> {
  const idsOf = ({ blobs }: ChangedFile): string[] => [blobs.base ?? [], blobs.head ?? []].flat();
  const [sizes, marksOf] = await Promise.all([readSizes(store, files.flatMap(idsOf)), marks]);
  const sample = async (id?: string): Promise<Buffer | undefined> =>
    id ? readSample(store, id) : undefined;

  async function judge(file: ChangedFile, bytes: number): Promise<Unread | undefined> {
    const isPastLimit = bytes > LIMITS.fileMegabytes * MEGABYTE;
    if (!isPastLimit && !isLikelySkipped(file)) return undefined;
    const { base, head } = file.blobs;
    const samples = { base: await sample(base), head: await sample(head) };
    const reason = findSkipReason(file, samples, marksOf);
    if (reason === BINARY) return { reason, isFailure: false };
    if (!isPastLimit) return undefined;
    if (!head) return { reason: 'deleted', isFailure: false };
    if (base === head) return UNCHANGED;
    if (reason)
      return { reason: `${reason}, and too large to search for secrets`, isFailure: false };
    return tooLarge(LIMITS.fileMegabytes);
  }

  const unread = new Map<string, Unread>();
  const tasks = files.flatMap((file) => {
    const bytes = Math.max(...idsOf(file).map((id) => sizes.get(id) ?? 0));
    if (!(bytes >= SAMPLED_FROM_BYTES)) return [];
    return async () => {
      const verdict = await judge(file, bytes);
      if (verdict) unread.set(file.path, verdict);
    };
  });
  await new PQueue({ concurrency: SAMPLES_AT_ONCE }).addAll(tasks);
  return unread;
}
