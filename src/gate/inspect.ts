import { resolve } from 'node:path';
import { findRepositoryRoot } from '../change/repository.ts';
import type { Inspection, InspectOptions } from './inspect/inspection.ts';
import { loadPolicy } from './policy/load.ts';
import { DEFAULT_OUT } from './run.ts';

export type { InspectedElement, Inspection, InspectOptions } from './inspect/inspection.ts';

/** A page's elements, log and notes. Throws a UsageError for bad input, or a page that does not load. */
export async function inspect(options: InspectOptions): Promise<Inspection> {
  const cwd = resolve(options.cwd ?? '.');
  const project = (await findRepositoryRoot(cwd)) ?? cwd;
  const { config } = await loadPolicy(project);
  const out = resolve(cwd, options.out ?? DEFAULT_OUT);
  // Only now, so that the library loads without the browser's modules.
  const { visit } = await import('./inspect/visit.ts');
  return visit(options, { cwd, project, config, out });
}
