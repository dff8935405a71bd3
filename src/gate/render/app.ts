// One app: both sides started, their pages checked, and everything stopped again.

import { checkPages } from '../../pages/pages.ts';
import { UsageError } from '../../report/errors.ts';
import { isAccountedFor, isUnreachable } from '../../report/reach.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import { inAnotherShard } from '../../report/shard.ts';
import type { App } from '../../site/app.ts';
import { mayReach } from '../../site/reach.ts';
import { isUnder } from '../../site/routes.ts';
import { skippedOutcome } from '../steps/graph.ts';
import { describeApp, type Sides } from './app-coverage.ts';
import { contentOf } from './base-content.ts';
import { createBudget, createTrialBudget, refusePlan } from './budget.ts';
import { hasEditedContract, withContracts } from './contracts.ts';
import { isDesignChanged, withDesigns } from './designs.ts';
import { headFailure, stepOf } from './failures.ts';
import { listUnrendered, withLanguages } from './languages.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import type { Pair } from './pairs.ts';
import { planApp } from './plan.ts';
import { planPlain } from './plan-plain.ts';
import { compareSides, markUntouched } from './selection.ts';
import { logsIn, openFirst, openSide, type SideContext } from './side.ts';
import { readSources } from './sources.ts';

async function checkSides(sides: Sides, { sites }: Pair, context: SideContext): Promise<Outcome> {
  const { request, outside, onProgress } = context;
  const { folders, changes, changedPaths, out, sample } = request;
  const { head, base } = sides;
  const { changedNames, served, isIdentical } = await compareSides(head, base, request);
  // Only a visit tells whether listed pages, and those behind a login, can be reached.
  const needsVisit = head.app.config.pages || logsIn(head.app) || hasEditedContract(request);
  if (isIdentical && !needsVisit && !sites && !request.photograph?.length) {
    return skippedOutcome(stepOf(head.app), 'both sides build the same files');
  }
  const plan = sites?.head
    ? await planPlain(sides, { ...sites, head: sites.head }, request)
    : await planApp(head, base, request, served);
  if (sites && served) await markUntouched(plan.jobs, sides, served);
  const refusal = refusePlan(plan.jobs.slice(0, sample));
  if (refusal) throw new Error(refusal);
  const budget = sample ? createTrialBudget(2 * sample) : createBudget(changedPaths);
  const config = withLanguages(request.config, changedPaths);
  const { follow } = plan;
  const { extra, ...visits } = withContracts(
    {
      jobs: budget.afford(plan.jobs.slice(0, sample)),
      follow: follow && ((visit) => budget.afford(follow(visit))),
    },
    sides,
    request,
  );
  const checked = await checkPages({
    ...plan,
    ...visits,
    extras: [extra],
    room: budget.room,
    config,
    out,
    outside,
    changedNames,
    access: { head: head.access, base: base?.access },
    baseContent: contentOf(base),
    lacksBase: sides.baseFailure !== undefined,
    repair: request.repair,
    repairUntil: request.repairUntil,
    cdp: request.cdp,
    shard: request.shard,
    readSources: () => readSources(folders, changes),
    inventory: request.inventory
      ? { app: head.app.name ?? '', photograph: request.photograph }
      : undefined,
    onProgress,
  });
  const { findings, coverage, differing, foreign } = checked;
  const pages = [...coverage, ...plan.leftOut(), ...budget.exceeded];
  const isPage = (page: Coverage): boolean =>
    page.state === 'failed' || isAccountedFor(page) || isUnreachable(page);
  if (head.app.isGuessed && !pages.some(isPage)) return { ...noSite(NO_PAGES), findings };
  const ownPaths = changedPaths.filter((path) => isUnder(head.app.root, path));
  const unrendered = listUnrendered(ownPaths, config, differing);
  const own = pages.map((entry) =>
    entry.kind === 'page' && foreign.has(entry.subject)
      ? inAnotherShard('page', entry.subject)
      : entry,
  );
  const contracts = request.shard ? (request.contracts ?? []) : [];
  return {
    findings,
    coverage: [
      ...own,
      ...describeApp(sides, checked),
      ...unrendered,
      // A contract that was played here has its result above, which outranks this.
      ...contracts.map(({ path }) => inAnotherShard('contract', path)),
    ],
    contracts: extra.runs(),
  };
}

/** A page may repeat a key that it was built with, in an error or in an address. */
function masked(
  { findings, coverage, contracts }: Outcome,
  mask: (text: string) => string,
): Outcome {
  return {
    contracts: contracts?.map((run) => ({
      ...run,
      checks: run.checks.map((one) => ({ ...one, measured: one.measured && mask(one.measured) })),
    })),
    findings: findings.map((finding) => ({ ...finding, message: mask(finding.message) })),
    coverage: coverage.map((entry) =>
      entry.reason ? { ...entry, reason: mask(entry.reason) } : entry,
    ),
  };
}

export async function renderApp(app: App, pair: Pair, context: SideContext): Promise<Outcome> {
  const { folders, changedPaths, allPages } = context.request;
  const isOld = pair.bases.length > 0;
  const isAskedFor =
    allPages ||
    hasEditedContract(context.request) ||
    context.designs?.some((one) => isDesignChanged(one, context.request));
  if (isOld && !isAskedFor && !app.isPlain && !(await mayReach(app, folders.head, changedPaths))) {
    return skippedOutcome(stepOf(app), 'no changed file reaches the app');
  }
  const [head, base] = await Promise.allSettled([
    openSide(app, 'head', context),
    openFirst(pair.bases, context),
  ]);
  const opened = [head, base].map((side) => (side.status === 'fulfilled' ? side.value : undefined));
  const [headSide, baseSide] = opened;
  try {
    if (head.status === 'rejected') {
      if (head.reason instanceof UsageError) throw head.reason;
      const onBase = baseSide ? 'runs' : 'absent';
      return headFailure(
        app,
        head.reason,
        base.status === 'rejected' ? 'fails' : onBase,
        context.request,
      );
    }
    if (!headSide && baseSide) throw new Error('the base builds a site, and the head builds none');
    if (!headSide) return noSite(NO_PAGES);
    const baseFailure = base.status === 'rejected' ? base.reason : undefined;
    const sides = { head: headSide, base: baseSide, baseFailure };
    const pages = await checkSides(sides, pair, context);
    return masked(await withDesigns(pages, sides, context), headSide.running.mask);
  } finally {
    await Promise.all(opened.map((side) => side?.running.close()));
  }
}
