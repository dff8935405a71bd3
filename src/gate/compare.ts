import type { Outcome, Report } from '../report/schema.ts';
import type { CompareOptions } from './compare/options.ts';
import { loadProject } from './project.ts';
import { runToReport } from './run.ts';

/** A page against its design. Throws a UsageError for bad input. */
export async function compare(options: CompareOptions): Promise<Report> {
  const { cwd, config, out } = await loadProject(options);
  // Only now, so that the library loads without the browser's modules.
  const { comparePage } = await import('./compare/page.ts');
  const run = (): Promise<Outcome> => comparePage({ ...options, cwd, out }, config);
  return runToReport([{ id: 'design', run }], config, out);
}
