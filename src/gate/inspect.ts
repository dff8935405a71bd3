import type { Inspection, InspectOptions } from './inspect/inspection.ts';
import { loadProject } from './project.ts';

export type { Inspection, InspectOptions } from './inspect/inspection.ts';

/** A page's elements, log and notes. Throws a UsageError for bad input, or a page that does not load. */
export async function inspect(options: InspectOptions): Promise<Inspection> {
  const { cwd, root: project, config, out } = await loadProject(options);
  // Only now, so that the library loads without the browser's modules.
  const { visit } = await import('./inspect/visit.ts');
  return visit(options, { cwd, project, config, out });
}
