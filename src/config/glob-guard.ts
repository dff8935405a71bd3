// A glob becomes a regular expression that backtracks, and a pull request can bring both glob and path.

import { createContext, Script } from 'node:vm';
import { UsageError } from '../report/errors.ts';

type Matcher = (path: string) => boolean;

const LIMIT_MS = 3000;
/** A timer costs far more than an ordinary match, so one that surely takes fewer steps has none. */
const HARMLESS_STEPS = 1e9;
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

/** At most how many ways there are to try a path of this length. */
function stepsOf(glob: string): (length: number) => number {
  if (REPEAT.test(glob)) return () => Number.POSITIVE_INFINITY;
  const stars = glob.match(/\*+/g)?.length ?? 0;
  const branches = glob.split('{').reduce((ways, part) => ways * part.split(/[,|]/).length, 1);
  return (length) => {
    let steps = branches;
    for (let star = 1; star <= stars; star++) steps *= (length + star) / star;
    return steps;
  };
}

/** The same matcher, but it throws a UsageError where it would hold up the process. */
export function guardGlobs(globs: string[], matches: Matcher): Matcher {
  const costs = globs.map(stepsOf);
  return (path) => {
    if (costs.every((steps) => steps(path.length) < HARMLESS_STEPS)) return matches(path);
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
