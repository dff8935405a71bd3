// One app: both sides started, their pages checked, and everything stopped again.

import { checkPages } from '../../pages/pages.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { isUnreachable } from '../../report/reach.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import type { App } from '../../site/app.ts';
import { NO_PAGES, noSite } from '../no-site.ts';
import { readSources } from '../sources.ts';
import { headFailure, stepOf } from './failures.ts';
import type { Pair } from './pairs.ts';
import { planApp } from './plan.ts';
import { planPlain } from './plan-plain.ts';
import { type OpenSide, openFirst, openSide, type SideContext } from './side.ts';

interface Sides {
  head: OpenSide;
  base?: OpenSide;
  /** Why the base has the app and does not run it. */
  baseFailure?: string;
}

/** What is to be said of the app as a whole. */
function describeApp({ head, base, baseFailure }: Sides, pages: Coverage[]): Coverage[] {
  const step = { kind: 'step', subject: stepOf(head.app) } as const;
  const died = head.running.failure() ?? base?.running.failure();
  if (died) return [{ ...step, state: 'failed', reason: died }];
  if (pages.some(isUnreachable) && pages.every(({ state }) => state === 'skipped')) {
    return [{ ...step, state: 'failed', reason: 'not one page could be reached' }];
  }
  const reason = head.running.notes.join('; ');
  const notes: Coverage[] = reason ? [{ ...step, state: 'checked', reason }] : [];
  if (!baseFailure) return notes;
  const blind = `it does not run, so the head's defects are warnings, but for crashes: ${baseFailure}`;
  return [
    ...notes,
    { kind: 'step', subject: `base ${step.subject}`, state: 'skipped', reason: blind },
  ];
}

async function checkSides(sides: Sides, { sites }: Pair, context: SideContext): Promise<Outcome> {
  const { request, outside, onProgress } = context;
  const { folders, changes, config, out, sample } = request;
  const { head, base } = sides;
  const plan = sites?.head
    ? await planPlain(sides, { ...sites, head: sites.head }, request)
    : await planApp(head, base, request);
  const { findings, coverage } = await checkPages({
    ...plan,
    ...(sample && { jobs: plan.jobs.slice(0, sample), follow: undefined }),
    config,
    out,
    outside,
    access: { head: head.access, base: base?.access },
    lacksBase: sides.baseFailure !== undefined,
    readSources: () => readSources(folders, changes),
    onProgress,
  });
  const pages = [...coverage, ...plan.leftOut()];
  const isApi =
    head.app.isGuessed && pages.every((page) => page.state === 'skipped' && !isUnreachable(page));
  if (isApi) return { findings, coverage: noSite(NO_PAGES).coverage };
  return { findings, coverage: [...pages, ...describeApp(sides, pages)] };
}

export async function renderApp(app: App, pair: Pair, context: SideContext): Promise<Outcome> {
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
    const baseFailure = base.status === 'rejected' ? messageOf(base.reason) : undefined;
    return await checkSides({ head: headSide, base: baseSide, baseFailure }, pair, context);
  } finally {
    await Promise.all(opened.map((side) => side?.running.close()));
  }
}
