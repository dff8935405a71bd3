import type { Change, ChangedFile, Hunk, Side } from '../change/change.ts';
import { matchGlobs } from '../config/paths.ts';
import type { Rule } from './rules.ts';
import { skipByContent, skipByPath } from './skip.ts';

/** A changed file that rules apply to. A deleted one counts, as code may have moved out of it. */
export interface Source {
  file: ChangedFile;
  rules: Rule[];
  /** Absent on a side that lacks the file. */
  contents: Partial<Record<Side, Buffer>>;
  hunks: Hunk[];
}

export interface Reading {
  sources: Source[];
  /** Why a file is not reviewed, by path. */
  skipped: Map<string, string>;
}

/** Reads what is to be reviewed, through the same few git processes however many files changed. */
export async function readSources(
  change: Change,
  ignore: string[],
  rulesFor: (path: string) => Rule[],
): Promise<Reading> {
  const isIgnored = matchGlobs(ignore);
  const skipped = new Map<string, string>();
  const wanted: ChangedFile[] = [];
  for (const file of change.files) {
    const reason = isIgnored(file.path) ? 'ignored by the config' : skipByPath(file);
    if (reason) skipped.set(file.path, reason);
    else if (rulesFor(file.path).length === 0) skipped.set(file.path, 'no rule applies');
    else wanted.push(file);
    if (file.status === 'deleted') skipped.set(file.path, 'deleted');
  }

  const ids = wanted.flatMap(({ blobs }) => [blobs.base ?? [], blobs.head ?? []].flat());
  const [blobs, hunks] = await Promise.all([change.readBlobs(ids), change.readHunks(wanted)]);
  const sources: Source[] = [];
  for (const file of wanted) {
    const { path } = file;
    const base = blobs.get(file.blobs.base ?? '');
    const head = blobs.get(file.blobs.head ?? '');
    const reason = head && skipByContent(path, head, base);
    if (reason) {
      skipped.set(path, reason);
      continue;
    }
    const contents = { base, head };
    sources.push({ file, rules: rulesFor(path), contents, hunks: hunks.get(path) ?? [] });
  }
  return { sources, skipped };
}
