// One route, from its arrival to its defects in every variant.

import { BaseFailure } from '../probe/stage.ts';
import { firstLineOf, UsageError } from '../report/errors.ts';
import { unchanged, unreachable } from '../report/reach.ts';
import type { Coverage } from '../report/schema.ts';
import type { Arrival } from './arrival.ts';
import type { Defect } from './defect.ts';
import type { Lead } from './explore-leads.ts';
import type { PageJob } from './job.ts';
import { look, type VisitContext } from './look.ts';
import type { PageResult } from './page.ts';
import { DARK } from './settings.ts';
import type { Triage } from './triage.ts';
import { LOADS_THE_SAME } from './unchanged.ts';

/** Nobody would leave these on a page that they were repairing. */
const CRASHES = ['page-error', 'blank-page', 'error-screen'];

export interface Difference {
  /** The default one is ''. */
  variant: string;
  /** The page has other words in it than by default. */
  isReworded?: boolean;
}

export interface Visit {
  /** Without a base if the page turned out to have none. */
  job: PageJob;
  defects: Defect[];
  coverage: Coverage;
  extraCoverage?: Coverage[];
  /** On the head. */
  arrival?: Arrival;
  /** Its links on the base. */
  oldLinks?: string[];
  /** It is the same on both sides, so it was not checked. */
  isUnchanged?: boolean;
  /** The variants in which it is not the same. */
  differsIn?: Difference[];
  /** What it can open that the change may have touched. */
  leads?: Lead[];
  /** Another shard answers for it. */
  isForeign?: boolean;
  gone?: { cause: string; isCrash: boolean };
}

/** Where nobody can tell which defects are old, only a crash blocks. */
export function withoutBase(defects: Defect[], blocking: string[] = CRASHES): Defect[] {
  return defects.map((defect) =>
    defect.severity === 'error' && !blocking.includes(defect.rule)
      ? { ...defect, severity: 'warning' }
      : defect,
  );
}

/** Adds to `plain`, and returns the variants in which the page was checked. */
async function addVariants(
  job: PageJob,
  plain: PageResult,
  words: string,
  context: VisitContext,
): Promise<Difference[]> {
  const checked: Difference[] = [];
  const { variants } = context.settings.config;
  const originals = [...plain.defects];
  const addsDark =
    plain.hasDarkStyles && !variants.some(({ colorScheme }) => colorScheme === 'dark');

  for (const variant of addsDark ? [...variants, DARK] : variants) {
    const { verdict, arrival, result, unchangedSince } = await look(job, variant, {
      ...context,
      variant: variant.name,
      follows: false,
      skipsLeads: true,
    });
    if (verdict.action === 'fail' || verdict.action === 'gone') {
      throw new Error(`in the variant ${variant.name}, ${verdict.cause}`);
    }
    if ('cause' in verdict) plain.notes.push(`in the variant ${variant.name}, ${verdict.cause}`);
    if (!result || unchangedSince) continue;
    checked.push({ variant: variant.name, isReworded: arrival.text !== words });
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
  return checked;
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
  const { verdict, arrival, oldLinks, result, unchangedSince, leads } = await look(
    planned,
    {},
    context,
  );
  if (verdict.action === 'new' && planned.base && planned.formerly && result?.defects.length) {
    const moved = { ...planned, base: planned.formerly, formerly: undefined, isMoved: true };
    return visitBothSides(moved, context);
  }
  const isAlone = verdict.action === 'new' || verdict.action === 'blind';
  const job = isAlone ? { ...planned, base: undefined } : planned;
  const isPage = result && verdict.action !== 'unreachable';
  const variants = isPage ? await addVariants(job, result, arrival.text, context) : [];
  if (unchangedSince && variants.length === 0) {
    const coverage = unchanged(job.route, unchangedSince);
    return { job, arrival, leads, defects: [], isUnchanged: true, coverage };
  }
  const { defects = [], notes = [] } = result ?? {};
  return {
    job,
    arrival,
    oldLinks,
    leads,
    defects: verdict.action === 'blind' ? withoutBase(defects) : defects,
    coverage: coverageOf(job, verdict, notes),
    differsIn: isPage && !unchangedSince ? [{ variant: '' }, ...variants] : variants,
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
  if (job.isUntouched && context.selection) {
    const coverage = unchanged(job.route, LOADS_THE_SAME);
    return { job, defects: [], isUnchanged: true, coverage };
  }
  try {
    return await visitBothSides(job, context);
  } catch (error) {
    const cause = error instanceof BaseFailure ? error.cause : error;
    if (cause instanceof UsageError) throw cause;
    const reason = firstLineOf(error);
    if (error instanceof BaseFailure) return visitHeadAlone(job, reason, context);
    return {
      job,
      defects: [],
      coverage: { kind: 'page', subject: job.route, state: 'failed', reason },
    };
  }
}
