// Files that `.gitattributes` marks as generated or vendored are not reviewed.

import { posix } from 'node:path';
import { type Change, type Side, touchedPaths } from '../../change/change.ts';
import { parseLine } from '../../review/attributes.ts';
import { decode } from '../../review/lines.ts';
import type { Loosening } from './loosening.ts';

interface Mark {
  pattern: string;
  kind: string;
  /** False for an exception, which says that the files are not so. */
  isSet: boolean;
  line: number;
}

async function listMarks(change: Change, side: Side, path: string): Promise<Mark[]> {
  const content = await change.readFile(side, path);
  const lines = content ? decode(content).split('\n') : [];
  return lines.flatMap((text, index) =>
    parseLine(text, posix.dirname(path)).flatMap(({ pattern, marks }) =>
      Object.entries(marks).map(([kind, isSet = false]) => ({
        pattern,
        kind,
        isSet,
        line: index + 1,
      })),
    ),
  );
}

/** Of two that are alike, the later has the last word. */
function findAlike(marks: Mark[], { pattern, kind, isSet }: Mark): Mark | undefined {
  return marks.findLast(
    (mark) => mark.pattern === pattern && mark.kind === kind && mark.isSet === isSet,
  );
}

/** An exception is lost when it is gone, or when a mark that stood above it now stands below. */
function isLost(exception: Mark, before: Mark[], after: Mark[]): boolean {
  const kept = findAlike(after, exception);
  if (!kept) return true;
  return after
    .filter(({ isSet, kind, line }) => isSet && kind === kept.kind && line > kept.line)
    .some((mark) => (findAlike(before, mark)?.line ?? Infinity) < exception.line);
}

async function compareFile(change: Change, path: string): Promise<Loosening[]> {
  const [before, after] = await Promise.all([
    listMarks(change, 'base', path),
    listMarks(change, 'head', path),
  ]);
  const added = after.filter((mark) => mark.isSet && !findAlike(before, mark));
  const lost = before.filter((mark) => !mark.isSet && isLost(mark, before, after));
  return [...added, ...lost].map(({ pattern, kind, isSet, line }) => ({
    subject: ['mark', path, pattern, kind, String(isSet)],
    value: isSet,
    message: isSet
      ? `${path} marks ${pattern} as ${kind}, so those files are no longer reviewed`
      : `${path} no longer says that ${pattern} is not ${kind}, so those files may go unreviewed`,
    place: isSet ? { path, line } : undefined,
  }));
}

export async function findMarkLoosenings(change: Change): Promise<Loosening[]> {
  const paths = touchedPaths(change).filter((path) => posix.basename(path) === '.gitattributes');
  return (await Promise.all(paths.map((path) => compareFile(change, path)))).flat();
}
