// An app's contracts, and the pages that only they name.

import { type Scenario, withOwnServer } from '../../contract/contract.ts';
import { type ContractExtra, contractExtra } from '../../contract/extra.ts';
import type { PageJob, PagesRequest } from '../../pages/pages.ts';
import { identityOf } from '../../site/route-kinds.ts';
import type { Sides } from './app-coverage.ts';
import type { Pair } from './pairs.ts';
import { rooted, visitOptionsOf } from './plan.ts';
import type { RenderRequest } from './request.ts';
import { withBasePath } from './side.ts';

type Visits = Pick<PagesRequest, 'jobs' | 'follow'>;

/** A route is `name:/path` for one of several apps. Without a known name it is the first app's. */
export function contractsFor(pair: Pair, pairs: Pair[], scenarios: Scenario[] = []): Scenario[] {
  const apps = pairs.filter(({ head }) => head);
  return scenarios.flatMap((scenario) => {
    const { route = '/' } = scenario;
    const named = apps.find(({ head }) => route.startsWith(`${head?.name}:/`));
    if ((named ?? apps[0]) !== pair) return [];
    return { ...scenario, route: rooted(named ? route.slice(route.indexOf(':/') + 1) : route) };
  });
}

export const hasEditedContract = ({ contracts = [] }: RenderRequest): boolean =>
  contracts.some(({ isEdited }) => isEdited);

export function withContracts(
  { jobs, follow }: Visits,
  { head, base }: Sides,
  request: RenderRequest,
): Visits & { extra: ContractExtra } {
  const { basePath } = head;
  const planned = new Set(jobs.map(({ route }) => identityOf(route)));
  const added = new Map<string, PageJob>();
  const scenarios = (request.contracts ?? []).map(({ route: written = '/', ...scenario }) => {
    const route = withBasePath(basePath, written);
    if (!planned.has(identityOf(route))) {
      added.set(identityOf(route), {
        ...visitOptionsOf(route, head, request),
        isRequired: false,
        route,
        head: head.running.origin + route,
        base: base && base.running.origin + base.basePath + route.slice(basePath.length),
      });
    }
    return withOwnServer({ ...scenario, route });
  });
  return {
    jobs: [...jobs, ...added.values()],
    follow:
      follow && ((visit) => follow(visit).filter(({ route }) => !added.has(identityOf(route)))),
    extra: contractExtra(scenarios),
  };
}
