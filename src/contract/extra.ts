// Runs contracts as more work on the pages that a run visits.

import { CONTRACT } from '../checks/ids.ts';
import type { ExtraResult, PageExtra } from '../pages/extras.ts';
import type { PageJob } from '../pages/job.ts';
import type { VisitContext } from '../pages/look.ts';
import type { Visit } from '../pages/visit.ts';
import { withStage } from '../pages/with-stage.ts';
import { BaseFailure } from '../probe/stage.ts';
import { firstLineOf } from '../report/errors.ts';
import type { ContractRun, Coverage } from '../report/schema.ts';
import { identityOf } from '../site/route-kinds.ts';
import { coverageOf, partsOf, type Scenario } from './contract.ts';
import { tell } from './defects.ts';
import { type Performance, play } from './play.ts';

export interface ContractExtra extends PageExtra {
  /** What was played. Complete only once every page has been visited. */
  runs(): ContractRun[];
}

const MEND_ROUTE = 'Correct the route, bring the page back, or remove the contract';

/** Why it is not played on this page, if so. */
function findObstacle(
  scenario: Scenario,
  visit: Visit,
  context: VisitContext,
): Coverage | undefined {
  const { job, gone, arrival, coverage } = visit;
  if (context.settings.config.rules[CONTRACT] === 'off') {
    return coverageOf(scenario, 'skipped', 'the config turns contract off');
  }
  const parts = partsOf(scenario);
  if (parts.length === 0) return coverageOf(scenario, 'skipped', 'it has no action or assertion');
  // Any action may lead to another page, and that one may have changed.
  const mayDiffer = scenario.isEdited || scenario.steps.some(({ action }) => action);
  if (job.isUntouched && context.selection) {
    return mayDiffer
      ? undefined
      : coverageOf(scenario, 'skipped', 'nothing that its page loads changed');
  }
  if (!gone && arrival?.route !== undefined && arrival.status < 400) return undefined;
  const cause = `its page ${job.route} does not open: ${gone?.cause ?? coverage.reason}`;
  const isNews = gone || scenario.isEdited || coverage.state === 'failed';
  return isNews && !scenario.isSuperseded
    ? coverageOf(scenario, 'failed', `${cause}. ${MEND_ROUTE}`)
    : coverageOf(scenario, 'skipped', cause);
}

async function playOn(
  job: PageJob,
  scenario: Scenario,
  width: number,
  context: VisitContext,
): Promise<Performance> {
  try {
    return await withStage(job, {}, context.pool, context.settings, (stage) =>
      play(stage, scenario, width, context),
    );
  } catch (error) {
    // The base cannot play it, and the change may be what repairs that, so the head plays alone.
    if (!(error instanceof BaseFailure)) throw error;
    return playOn({ ...job, base: undefined }, scenario, width, context);
  }
}

function noteOn({ checks }: ContractRun): string | undefined {
  const left = checks.filter(({ result }) => result === 'not run').length;
  return left > 0 ? `an action failed, so ${left} of its checks did not run` : undefined;
}

/** Each scenario's route must be that of a job, in any spelling. */
export function contractExtra(scenarios: Scenario[]): ContractExtra {
  const runs = new Map<Scenario, ContractRun[]>(scenarios.map((scenario) => [scenario, []]));
  const waiting = new Set(scenarios);
  const scenariosOf = ({ route }: PageJob): Scenario[] =>
    [...waiting].filter((scenario) => identityOf(scenario.route ?? '/') === identityOf(route));

  async function run(
    scenario: Scenario,
    visit: Visit,
    context: VisitContext,
  ): Promise<ExtraResult> {
    const obstacle = findObstacle(scenario, visit, context);
    if (obstacle) return { defects: [], coverage: [obstacle] };
    const { job, defects: atRest } = visit;
    const { settings } = context;
    const result: ExtraResult = { defects: [], coverage: [] };
    for (const width of scenario.viewports) {
      try {
        const performance = await playOn(job, scenario, width, context);
        const told = tell(performance, { scenario, route: job.route, width, settings, atRest });
        result.defects.push(...told.defects);
        result.coverage.push(coverageOf(scenario, 'checked', noteOn(told.run)));
        runs.get(scenario)?.push(told.run);
      } catch (error) {
        result.coverage.push(coverageOf(scenario, 'failed', firstLineOf(error)));
      }
    }
    return result;
  }

  return {
    runs: () => [...runs.values()].flat(),
    wants: (job) => scenariosOf(job).length > 0,
    async run(job, context, visit) {
      const own = scenariosOf(job);
      for (const scenario of own) waiting.delete(scenario);
      const results: ExtraResult[] = [];
      for (const scenario of own) results.push(await run(scenario, visit, context));
      return {
        defects: results.flatMap(({ defects }) => defects),
        coverage: results.flatMap(({ coverage }) => coverage),
      };
    },
  };
}
