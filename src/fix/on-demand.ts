// For the library: fixing needs as many modules again as checking, so they load with the first call.

import type { CheckOptions } from '../gate/check.ts';
import type { Report } from '../report/schema.ts';
import type { FixOptions } from './round.ts';

/** Runs the gate, and commits its proved fixes on a new branch. Throws a UsageError for bad input. */
export async function fix(options?: FixOptions): Promise<Report> {
  return (await import('./fix.ts')).fix(options);
}

/** Runs the gate, and puts each fix that it can prove on its finding. */
export async function checkAndSuggest(options?: CheckOptions): Promise<Report> {
  return (await import('./suggest.ts')).checkAndSuggest(options);
}
