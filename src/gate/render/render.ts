import { createOutside } from '../../browser/outside.ts';
import type { OnProgress, Outcome } from '../../report/schema.ts';
import { NO_PAGES, noSite } from '../no-site.ts';
import { renderApp } from './app.ts';
import { findPairs } from './pairs.ts';
import { skippedPage } from './plan-plain.ts';
import type { RenderRequest } from './request.ts';

/** Two apps each have a `/`. */
function withName(name: string, { findings, coverage }: Outcome): Outcome {
  const named = (route: string): string => (name ? `${name}:${route}` : route);
  return {
    findings: findings.map((finding) => ({
      ...finding,
      views: finding.views.map((view) => ({ ...view, route: named(view.route) })),
    })),
    coverage: coverage.map((entry) =>
      entry.kind === 'page' ? { ...entry, subject: named(entry.subject) } : entry,
    ),
  };
}

/** Builds and serves both sides of every app on loopback, and checks their pages. */
export async function render(request: RenderRequest, onProgress?: OnProgress): Promise<Outcome> {
  const pairs = await findPairs(request);
  const context = { request, onProgress, outside: createOutside(request.config.network.block) };
  const outcomes: Outcome[] = [];
  // One app at a time: its two sides and the browser are work enough for a runner.
  for (const pair of pairs) {
    const { head, sites } = pair;
    const outcome = head ? await renderApp(head, pair, context) : noSite(NO_PAGES);
    const files = (sites?.leftOut ?? []).map(({ path, reason }) => skippedPage(path, reason));
    outcomes.push(withName(pairs.length > 1 ? (head?.name ?? '') : '', outcome));
    outcomes.push({ findings: [], coverage: files });
  }
  return {
    findings: outcomes.flatMap(({ findings }) => findings),
    coverage: outcomes.flatMap(({ coverage }) => coverage),
  };
}
