// One route, from its arrival to its defects in every variant.

import type { TabPool } from '../browser/pool.ts';
import type { Variant } from '../config/schema.ts';
import { BaseFailure, Stage } from '../probe/stage.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { unreachable } from '../report/reach.ts';
import type { Coverage } from '../report/schema.ts';
import { type Arrival, readArrival } from './arrival.ts';
import type { Defect } from './defect.ts';
import type { PageJob } from './job.ts';
import { checkPage, type PageContext, type PageResult } from './page.ts';
import type { Settings } from './settings.ts';
import { firstWidth } from './sweep.ts';
import { type Circumstances, type Triage, triage } from './triage.ts';

export const DARK: Variant = { name: 'dark', colorScheme: 'dark' };

/** Nobody would leave these on a page that they were repairing. */
const CRASHES = ['page-error', 'blank-page', 'error-screen'];

export interface VisitContext extends PageContext, Circumstances {
  pool: TabPool;
}

export interface Visit {
  /** Without a base if the page turned out to have none. */
  job: PageJob;
  defects: Defect[];
  coverage: Coverage;
  /** On the head. */
  arrival?: Arrival;
  gone?: { cause: string; isCrash: boolean };
}

export function withStage<T>(
  job: PageJob,
  variant: Partial<Variant>,
  pool: TabPool,
  { sizeAt }: Settings,
  work: (stage: Stage) => Promise<T>,
): Promise<T> {
  const { route, base } = job;
  const visitor = job.isAnonymous ? { ...variant, anonymous: true as const } : variant;
  return pool.use('head', visitor, (tab) => {
    const head = { tab, url: job.head };
    if (!base) return work(new Stage(route, head, undefined, sizeAt));
    return pool.use('base', visitor, (other) =>
      work(new Stage(route, head, { tab: other, url: base }, sizeAt)),
    );
  });
}

interface Look {
  verdict: Triage;
  arrival: Arrival;
  result?: PageResult;
}

function look(job: PageJob, variant: Partial<Variant>, context: VisitContext): Promise<Look> {
  const { pool, settings } = context;
  return withStage(job, variant, pool, settings, async (stage) => {
    const surveys = await stage.load(firstWidth(settings));
    const arrivals = await stage.both(({ tab }) =>
      readArrival(tab, (tab === stage.head.tab ? surveys.head : surveys.base) ?? surveys.head),
    );
    const verdict = triage(job, arrivals, context);
    const seen = { verdict, arrival: arrivals.head };
    if (verdict.action === 'base-fails') throw new BaseFailure(verdict.cause);
    if (verdict.action === 'compare' || (verdict.action === 'unreachable' && verdict.hasNews)) {
      return { ...seen, result: await checkPage(stage, surveys.head, context) };
    }
    if (verdict.action !== 'new' && verdict.action !== 'blind') return seen;
    return { ...seen, result: await checkPage(stage.alone(), surveys.head, context) };
  });
}

/** Where nobody can tell which defects are old, only a crash blocks. */
export function withoutBase(defects: Defect[], blocking: string[] = CRASHES): Defect[] {
  return defects.map((defect) =>
    defect.severity === 'error' && !blocking.includes(defect.rule)
      ? { ...defect, severity: 'warning' }
      : defect,
  );
}

async function addVariants(job: PageJob, plain: PageResult, context: VisitContext): Promise<void> {
  const { variants } = context.settings.config;
  const originals = [...plain.defects];
  const addsDark =
    plain.hasDarkStyles && !variants.some(({ colorScheme }) => colorScheme === 'dark');

  for (const variant of addsDark ? [...variants, DARK] : variants) {
    const { verdict, result } = await look(job, variant, { ...context, follows: false });
    if (verdict.action === 'fail' || verdict.action === 'gone') {
      throw new Error(`in the variant ${variant.name}, ${verdict.cause}`);
    }
    if ('cause' in verdict) plain.notes.push(`in the variant ${variant.name}, ${verdict.cause}`);
    if (!result) continue;
    const defects = verdict.action === 'blind' ? withoutBase(result.defects) : result.defects;
    for (const defect of defects) {
      const outcomes = defect.outcomes?.map((outcome) => `${variant.name} ${outcome}`);
      const original = originals.find(
        ({ rule, key, status, severity }) =>
          rule === defect.rule &&
          key === defect.key &&
          status === defect.status &&
          severity === defect.severity,
      );
      if (original) original.outcomes?.push(...(outcomes ?? []));
      else plain.defects.push({ ...defect, outcomes, variant: variant.name });
    }
    plain.notes.push(...result.notes);
  }
}

function coverageOf({ route, isRequired }: PageJob, verdict: Triage, notes: string[]): Coverage {
  const page = { kind: 'page', subject: route } as const;
  switch (verdict.action) {
    case 'unreachable':
      if (!isRequired) return unreachable(route, verdict.cause);
      return { ...page, state: 'failed', reason: verdict.cause };
    case 'fail':
      return { ...page, state: 'failed', reason: verdict.cause };
    case 'elsewhere':
      return { ...page, state: 'skipped', reason: verdict.cause };
    case 'gone':
      return verdict.isCrash || isRequired
        ? { ...page, state: 'checked', reason: verdict.cause }
        : { ...page, state: 'skipped', reason: 'the change removes it' };
    default: {
      const blind =
        'cause' in verdict ? [`on the base ${verdict.cause}, so only a crash blocks`] : [];
      const reason = [...new Set([...blind, ...notes])].join('; ');
      return { ...page, state: 'checked', ...(reason && { reason }) };
    }
  }
}

async function visitBothSides(planned: PageJob, context: VisitContext): Promise<Visit> {
  const { verdict, arrival, result } = await look(planned, {}, context);
  const isAlone = verdict.action === 'new' || verdict.action === 'blind';
  const job = isAlone ? { ...planned, base: undefined } : planned;
  if (result && verdict.action !== 'unreachable') await addVariants(job, result, context);
  const { defects = [], notes = [] } = result ?? {};
  return {
    job,
    arrival,
    defects: verdict.action === 'blind' ? withoutBase(defects) : defects,
    coverage: coverageOf(job, verdict, notes),
    gone: verdict.action === 'gone' ? verdict : undefined,
  };
}

/** The change may be the repair. It passes if the head is sound, and else nobody can tell. */
async function visitHeadAlone(job: PageJob, cause: string, context: VisitContext): Promise<Visit> {
  const alone = await visit({ ...job, base: undefined }, context);
  if (alone.coverage.state !== 'checked') return alone;
  const isSound = !alone.defects.some(({ severity }) => context.settings.wouldBlock(severity));
  const told = isSound
    ? 'so the head was checked alone'
    : "so it is unknown whether the head's defects are new";
  const state = isSound ? 'checked' : 'failed';
  return {
    ...alone,
    defects: withoutBase(alone.defects, []),
    coverage: { ...alone.coverage, state, reason: `on the base ${cause}, ${told}` },
  };
}

export async function visit(job: PageJob, context: VisitContext): Promise<Visit> {
  try {
    return await visitBothSides(job, context);
  } catch (error) {
    const cause = error instanceof BaseFailure ? error.cause : error;
    if (cause instanceof UsageError) throw cause;
    const [reason = ''] = messageOf(error).split('\n');
    if (error instanceof BaseFailure) return visitHeadAlone(job, reason, context);
    return {
      job,
      defects: [],
      coverage: { kind: 'page', subject: job.route, state: 'failed', reason },
    };
  }
}
