import { matchGlobs } from '../config/paths.ts';
import type { Rule } from './rule-schema.ts';

/** The globs of a `together` rule under which nothing changed. */
export function findUnchanged({ together = [] }: Rule, changedPaths: string[]): string[] {
  const exceptions = together.filter((glob) => glob.startsWith('!'));
  return together
    .filter((glob) => !exceptions.includes(glob))
    .filter((glob) => !changedPaths.some(matchGlobs([glob, ...exceptions])));
}
