import type { Outcome, Report } from '../report/schema.ts';
import { type ChangeRun, type ChangeRunOptions, reportOn, withChange } from './change-run.ts';
import { LEFT_OUT, type Step, skippedStep } from './graph.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import { projectSteps } from './project-steps.ts';
import { reviewSteps } from './review-steps.ts';
import { listHunks } from './sources.ts';

type Part = 'review' | 'pages' | 'steps';

export interface CheckOptions extends ChangeRunOptions {
  only?: Part[];
}

async function renderChange(run: ChangeRun): Promise<Outcome> {
  const { change, config, target, out, onProgress } = run;
  if (config.app === 'off') return noSite('the config says app: off');
  const [{ mayHaveSite }, ...paths] = await Promise.all([
    import('../site/find.ts'),
    change.listFiles('base'),
    change.listFiles('head'),
  ]);
  if (!mayHaveSite(paths.flat(), config)) return noSite(NO_PAGES);

  // The browser's modules take as long to load as git takes to write the files.
  const [base, head, { render }] = await Promise.all([
    change.checkout('base'),
    change.checkout('head'),
    import('./render.ts'),
  ]);
  const renamed = change.files.flatMap(({ path, oldPath }) => (oldPath ? [[path, oldPath]] : []));
  const renames = Object.fromEntries(renamed);
  const changes = await listHunks(change);
  const { withoutAbsentPages } = await import('./absent-pages.ts');
  const served = target ? await withoutAbsentPages(config, target, head) : { config, skipped: [] };
  const request = { folders: { base, head }, renames, changes, config: served.config, out };
  const outcome = await render(request, onProgress);
  return { ...outcome, coverage: [...outcome.coverage, ...served.skipped] };
}

/** The gate: reviews a change, renders its pages and runs its steps. Throws a UsageError for bad input. */
export function check(options: CheckOptions = {}): Promise<Report> {
  const { only } = options;
  const chosen = (part: Part, steps: Step[]): Step[] =>
    !only || only.includes(part) ? steps : steps.map(({ id }) => skippedStep(id, LEFT_OUT));

  return withChange(options, (run) =>
    reportOn(run, [
      ...chosen('review', reviewSteps(run)),
      ...chosen('pages', [{ id: 'pages', run: () => renderChange(run) }]),
      ...chosen('steps', projectSteps(run.change, run.config)),
    ]),
  );
}
