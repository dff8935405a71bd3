import type { Change } from '../change/change.ts';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { orderSteps } from '../config/steps.ts';
import { type Step, skippedStep } from './graph.ts';

/** The ids of the steps that the change sets off. */
export function dueSteps(change: Change, config: Config): Set<string> {
  const { ordered } = orderSteps(config.steps);
  const changed = change.files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const due = new Set<string>();
  for (const { id, paths, needs } of ordered.toReversed()) {
    // A step that another needs runs for that one's sake.
    if (!due.has(id) && paths && !changed.some(matchGlobs(paths))) continue;
    for (const name of [id, ...needs]) due.add(name);
  }
  return due;
}

/** The config's commands, as steps of the graph. */
export function projectSteps(change: Change, config: Config): Step[] {
  const due = dueSteps(change, config);
  let workspace: Promise<string> | undefined;
  return orderSteps(config.steps).ordered.map((step) => {
    if (!due.has(step.id)) return skippedStep(step.id, 'none of its paths changed');
    return {
      id: step.id,
      needs: step.needs,
      async run() {
        const { prepareWorkspace, runStep } = await import('../review/steps/run.ts');
        workspace ??= prepareWorkspace(change);
        return runStep(step, await workspace, change, config);
      },
    };
  });
}
