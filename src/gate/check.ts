import { count } from '../output/plain.ts';
import type { Outcome, Report } from '../report/schema.ts';
import { type ChangeRun, type ChangeRunOptions, reportOn, withChange } from './change-run.ts';
import { contractsOf, withEveryContract } from './policy/contracts.ts';
import { checkPosters } from './poster-step/step.ts';
import { noSite } from './render/no-site.ts';
import { LEFT_OUT, type Step, skippedStep } from './steps/graph.ts';
import { projectSteps } from './steps/project.ts';
import { reviewSteps } from './steps/review.ts';

type Part = 'review' | 'pages' | 'posters' | 'steps';

export interface CheckOptions extends ChangeRunOptions {
  only?: Part[];
  /** Checks the pages that the change cannot have touched too, and so lists their old defects. */
  allPages?: boolean;
}

async function renderPages(run: ChangeRun, allPages?: boolean): Promise<Outcome> {
  const contracts = await contractsOf(run.change);
  if (run.config.app === 'off') {
    return withEveryContract(noSite('the config says app: off'), contracts);
  }
  const { renderChange } = await import('./steps/render.ts');
  return withEveryContract(await renderChange(run, contracts.scenarios, allPages), contracts);
}

/** The gate on a change that is open. */
export function checkRun(
  run: ChangeRun,
  { only, allPages }: Pick<CheckOptions, 'only' | 'allPages'> = {},
): Promise<Report> {
  const files = count(run.change.files.length, 'changed file');
  const chosen = (part: Part, steps: Step[]): Step[] =>
    steps.map((step) =>
      !only || only.includes(part)
        ? { ...step, inputs: [files, ...(step.inputs ?? [])] }
        : {
            ...skippedStep(step.id, LEFT_OUT),
            after: [...(step.needs ?? []), ...(step.after ?? [])],
          },
    );

  return reportOn(run, [
    ...chosen('review', reviewSteps(run)),
    ...chosen('pages', [{ id: 'pages', run: () => renderPages(run, allPages) }]),
    ...chosen('posters', [{ id: 'posters', run: () => checkPosters(run) }]),
    ...projectSteps(run).flatMap(({ part, step }) => chosen(part, [step])),
  ]);
}

/** The gate: reviews a change, renders its pages and posters, and runs its steps. Throws a UsageError for bad input. */
export function check(options: CheckOptions = {}): Promise<Report> {
  return withChange(options, (run) => checkRun(run, options));
}
