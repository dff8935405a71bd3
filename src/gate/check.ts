import { readBy } from '../config/steps.ts';
import { count } from '../output/plain.ts';
import { UsageError } from '../report/errors.ts';
import type { Outcome, Report, Shard } from '../report/schema.ts';
import { isShard, MAX_SHARDS } from '../report/shard.ts';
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
  /** Checks one share of the pages, counted from 1. The first also runs all that is not a page. */
  shard?: Shard;
}

function requireShardable({ config }: ChangeRun, shard: Shard): void {
  if (!isShard(shard)) {
    const remedy = `Give whole numbers: an index from 1 to the total, and a total up to ${MAX_SHARDS}`;
    throw new UsageError('bad-shard', `${JSON.stringify(shard)} is not a shard. ${remedy}.`);
  }
  const reader = config.steps.find((step) => readBy(step).some((read) => read.step === 'pages'));
  if (!reader) return;
  throw new UsageError(
    'bad-shard',
    `The step ${reader.id} asks about the result of all pages, which no shard knows. Take pages out of its conditions, or run without --shard.`,
  );
}

async function renderPages(run: ChangeRun, allPages?: boolean, shard?: Shard): Promise<Outcome> {
  const contracts = await contractsOf(run.change);
  if (run.config.app === 'off') {
    return withEveryContract(noSite('the config says app: off'), contracts);
  }
  const { renderChange } = await import('./steps/render.ts');
  return withEveryContract(
    await renderChange(run, contracts.scenarios, allPages, shard),
    contracts,
  );
}

/** The gate on a change that is open. */
export function checkRun(
  run: ChangeRun,
  { only, allPages, shard: asked }: Pick<CheckOptions, 'only' | 'allPages' | 'shard'> = {},
): Promise<Report> {
  if (asked) requireShardable(run, asked);
  const shard = asked?.total === 1 ? undefined : asked;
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

  const pages = chosen('pages', [{ id: 'pages', run: () => renderPages(run, allPages, shard) }]);
  if (shard && shard.index > 1) return reportOn(run, pages, shard);
  const steps = [
    ...chosen('review', reviewSteps(run)),
    ...pages,
    ...chosen('posters', [{ id: 'posters', run: () => checkPosters(run) }]),
    ...projectSteps(run).flatMap(({ part, step }) => chosen(part, [step])),
  ];
  return reportOn(run, steps, shard);
}

/** The gate: reviews a change, renders its pages and posters, and runs its steps. Throws a UsageError for bad input. */
export function check(options: CheckOptions = {}): Promise<Report> {
  return withChange(options, (run) => checkRun(run, options));
}
