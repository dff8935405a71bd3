import type { ChangeRun } from './change-run.ts';
import { choosePosters } from './poster-step/step.ts';
import { dueSteps } from './steps/project.ts';
import { findSiteConfig } from './steps/render.ts';

/** Whether the gate would run a command or a browser. This reads git's objects alone. */
export async function runsCode(run: ChangeRun): Promise<boolean> {
  const due = dueSteps(run.change, run.config);
  if (run.config.steps.some((step) => step.run && due.has(step.id))) return true;
  if (run.config.app !== 'off' && (await findSiteConfig(run))) return true;
  return (await choosePosters(run)).chosen.length > 0;
}
