import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createOutside } from '../../browser/outside.ts';
import { withEarlyBrowser } from '../../browser/warm.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { OnProgress, Outcome } from '../../report/schema.ts';
import type { App } from '../../site/app.ts';
import { failedStep, skippedOutcome } from '../steps/graph.ts';
import { renderApp } from './app.ts';
import { contractsFor } from './contracts.ts';
import { assignDesigns, listUncompared } from './designs.ts';
import { hasEditedPage } from './edited-page.ts';
import { stepOf } from './failures.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import { findPairs, type Pair } from './pairs.ts';
import { skippedPage } from './plan-plain.ts';
import type { RenderRequest } from './request.ts';
import type { SideContext } from './side.ts';

/** Puts the app's name before each route, since two apps may have the same routes. */
function withName(name: string, { findings, coverage, contracts }: Outcome): Outcome {
  const named = (route: string): string => (name ? `${name}:${route}` : route);
  return {
    contracts: contracts?.map((run) => ({ ...run, route: named(run.route) })),
    findings: findings.map((finding) => ({
      ...finding,
      ...(finding.part && { part: { ...finding.part, app: name } }),
      views: finding.views.map((view) => ({ ...view, route: named(view.route) })),
    })),
    coverage: coverage.map((entry) =>
      entry.kind === 'page' ? { ...entry, subject: named(entry.subject) } : entry,
    ),
  };
}

function describeLost({ name, root }: App, { folders }: RenderRequest): Outcome {
  const subject = `pages of ${name || root || '.'}`;
  if (existsSync(join(folders.head, root, 'package.json'))) {
    const reason = `the base has a site in ${root || '.'} and the head has none. If that is meant, list the other apps under app in .lookgate/config.yml`;
    return failedStep(subject, reason);
  }
  return skippedOutcome(subject, 'the change removes it');
}

async function renderPair(pair: Pair, context: SideContext): Promise<Outcome> {
  const { head, lost } = pair;
  if (!head) return lost ? describeLost(lost, context.request) : noSite(NO_PAGES);
  try {
    const work = (): Promise<Outcome> => renderApp(head, pair, context);
    return await (hasEditedPage(pair, context.request) ? withEarlyBrowser(work) : work());
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // The other apps' findings still count.
    return failedStep(stepOf(head), messageOf(error));
  }
}

/** Builds and serves both sides of every app on loopback, and checks their pages. */
export async function render(request: RenderRequest, onProgress?: OnProgress): Promise<Outcome> {
  const pairs = await findPairs(request);
  const context = { request, onProgress, outside: createOutside(request.config.network.block) };
  const outcomes: Outcome[] = [];
  const designs = assignDesigns(
    request,
    pairs.flatMap(({ head }) => head ?? []),
  );
  const byApp = new Map<App, Outcome>();
  // One app at a time: its two sides and the browser are work enough for a runner.
  for (const pair of pairs) {
    const { head, sites } = pair;
    const contracts = contractsFor(pair, pairs, request.contracts);
    const outcome = await renderPair(pair, {
      ...context,
      request: { ...request, contracts },
      designs: head && designs.get(head),
    });
    if (head) byApp.set(head, outcome);
    const files = (sites?.leftOut ?? []).map(({ path, reason }) => skippedPage(path, reason));
    outcomes.push(withName(pairs.length > 1 ? (head?.name ?? '') : '', outcome));
    outcomes.push({ findings: [], coverage: files });
  }
  outcomes.push({ findings: [], coverage: listUncompared(request, designs, byApp) });
  return {
    findings: outcomes.flatMap(({ findings }) => findings),
    coverage: outcomes.flatMap(({ coverage }) => coverage),
    contracts: outcomes.flatMap(({ contracts = [] }) => contracts),
  };
}
