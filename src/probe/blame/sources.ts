// The change's own files, which is all that blame knows of the repository.

import type { Hunk } from '../../change/diff.ts';
import type { Location } from '../../report/schema.ts';
import { oneLine } from './difference.ts';
import { MAX_LINE_LENGTH } from './lines.ts';

/** A pull request shows this many lines around a hunk, and takes comments on them. */
export const CONTEXT_LINES = 3;
export const BUILD_FOLDER = /(^|\/)(dist|build|out|_site|\.next|\.output)\//;
/** Matching text takes time that no timer can cut short. */
const MAX_CHANGED_LINES = 10_000;
const NEVER_ON_A_PAGE =
  /\.(map|txt|lock|snap)$|-lock\.|\.(test|spec|stories)\.|(^|\/)(readme|changelog)/i;

export interface ChangedSource {
  path: string;
  /** The text on each side. Empty on the base for an added file. */
  base: string;
  head: string;
  hunks: Hunk[];
}

export interface Sources {
  changed: ChangedSource[];
  /** Every file of the head, for finding the one that a source map means. */
  paths: string[];
  /** The head's text of one of them. */
  read(path: string): Promise<string>;
}

/** One side of a hunk. Its lines share the object, so that it is parsed once. */
export interface HunkSide {
  text: string;
}

/** A line that the change adds or deletes. */
export interface ChangedLine {
  side: 'base' | 'head';
  text: string;
  /** For a deleted line, the head's nearest. */
  location: Location;
  /** What stands in its place on the other side. */
  opposite: HunkSide;
  /** Its side's text up to the line. */
  before(): string;
}

export function isChanged({ changed }: Sources, place: Location, reach: number = 0): boolean {
  const hunks = changed.find(({ path }) => path === place.path)?.hunks ?? [];
  return hunks.some(
    ({ head }) =>
      place.endLine >= head.start - reach && place.line < head.start + head.count + reach,
  );
}

/** The changed lines that a person wrote and that may reach a page. */
export function changedLinesOf(sources: ChangedSource[]): ChangedLine[] {
  const written = sources.filter(({ path }) => !NEVER_ON_A_PAGE.test(path));
  const sizes = written.flatMap(({ hunks }) =>
    hunks.map(({ base, head }) => base.count + head.count),
  );
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_CHANGED_LINES) return [];
  return written.flatMap((source) => {
    const lines = { base: source.base.split('\n'), head: source.head.split('\n') };
    return source.hunks.flatMap((hunk) => {
      const textsOn = (side: ChangedLine['side']): string[] =>
        lines[side].slice(hunk[side].start - 1, hunk[side].start - 1 + hunk[side].count);
      const nearest = (step: number): number =>
        Math.max(1, hunk.head.start + Math.min(step, hunk.head.count - 1));
      return (['base', 'head'] as const).flatMap((side) => {
        const opposite = { text: textsOn(side === 'base' ? 'head' : 'base').join('\n') };
        return textsOn(side)
          .map((text, step) => ({
            side,
            text,
            opposite,
            location: oneLine(source.path, nearest(step)),
            before: () => lines[side].slice(0, hunk[side].start - 1 + step).join('\n'),
          }))
          .filter(({ text }) => text.length <= MAX_LINE_LENGTH);
      });
    });
  });
}

/** How many names at their ends two paths share. */
export function sharedEnding(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((path) => path.split('/').reverse());
  const shared = first.findIndex((name, index) => name !== second[index]);
  return shared < 0 ? first.length : shared;
}

/** The one item that scores highest, and above nothing. */
export function soleBest<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  const [best, next] = items
    .map((item) => ({ item, score: scoreOf(item) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > (next?.score ?? 0) ? best.item : undefined;
}
