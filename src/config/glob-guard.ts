// A glob becomes a regular expression that backtracks, and a pull request can bring both glob and path.

import { createContext, Script } from 'node:vm';
import { UsageError } from '../report/errors.ts';

type Matcher = (path: string) => boolean;

const LIMIT_MS = 3000;
/** A timer costs far more than an ordinary match, so one that surely takes fewer steps has none. */
const HARMLESS_STEPS = 1e9;
const CHOICE = /\*+|\{/g;
/** Picomatch passes a regular expression's groups and repeats through. */
const REPEAT = /[(+]/;

let timed: ((work: () => boolean) => boolean) | undefined;

function createTimed(): (work: () => boolean) => boolean {
  const [script, context] = [new Script('work()'), createContext()];
  return (work) => {
    context.work = work;
    return script.runInContext(context, { timeout: LIMIT_MS });
  };
}

/** The same matcher, but it throws a UsageError where it would hold up the process. */
export function guardGlobs(globs: string[], matches: Matcher): Matcher {
  const choices = globs.reduce((most, glob) => Math.max(most, glob.match(CHOICE)?.length ?? 0), 0);
  const longest = globs.reduce((most, glob) => Math.max(most, glob.length), 0);
  const repeats = globs.some((glob) => REPEAT.test(glob));
  return (path) => {
    const steps = Math.max(path.length, longest) ** choices;
    if (!repeats && steps < HARMLESS_STEPS) return matches(path);
    timed ??= createTimed();
    try {
      return timed(() => matches(path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new UsageError(
        'slow-glob',
        `Matching ${path} against ${globs.join(', ')} takes too long. Use fewer wildcards in one glob.`,
      );
    }
  };
}
