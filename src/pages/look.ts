// One route in one variant: opened on both sides, and checked unless there is a reason not to.

import type { Survey } from '../browser/facts.ts';
import type { Variant } from '../config/schema.ts';
import { BaseFailure, type Stage } from '../probe/stage.ts';
import { type Arrival, readArrival } from './arrival.ts';
import { findLeads, type Lead } from './explore-leads.ts';
import { proveByHead } from './head-proof.ts';
import type { PageJob } from './job.ts';
import { checkPage, type PageContext, type PageResult } from './page.ts';
import type { FileCache } from './page-files.ts';
import { firstWidth } from './sweep.ts';
import { type Circumstances, type Triage, triage } from './triage.ts';
import {
  asksForScheme,
  isRestyled,
  LOADS_THE_SAME,
  proveAtAllWidths,
  type Selection,
  SHOWS_THE_SAME,
  showsTheSame,
} from './unchanged.ts';
import { type RecallContext, withRecall, withStage } from './with-stage.ts';

export interface VisitContext extends PageContext, Circumstances, RecallContext {
  /** Without it, a page is checked even where it is the same on both sides. */
  selection?: Selection;
  /** The page is loaded, and not checked. */
  onlyArrives?: boolean;
  files: FileCache;
  /** Nobody asks what the page can open. */
  skipsLeads?: boolean;
}

export interface Look {
  verdict: Triage;
  arrival: Arrival;
  /** Its links on the base. */
  oldLinks?: string[];
  /** Why it needs no check. */
  unchangedSince?: string;
  leads?: Lead[];
  result?: PageResult;
}

/** Leaves the page as it has just loaded, unless it is unchanged. */
async function open(
  job: PageJob,
  stage: Stage,
  context: VisitContext,
): Promise<Look & { survey: Survey }> {
  const width = firstWidth(context.settings);
  const { head: survey, base: onBase = survey } = await stage.load(width);
  const arrivals = await stage.askBoth({
    name: 'arrival',
    ask: (tab) => readArrival(tab, tab === stage.head.tab ? survey : onBase),
  });
  const verdict = triage(job, arrivals, context);
  const explores =
    verdict.action === 'compare' && context.settings.config.explore && !context.skipsLeads;
  const leads = explores ? (await findLeads(stage, context.files)).leads : undefined;
  const seen = { verdict, arrival: arrivals.head, oldLinks: arrivals.base?.links, survey, leads };
  const { selection } = context;
  if (verdict.action !== 'compare' || !selection) return seen;
  const isReworded = arrivals.head.text !== arrivals.base?.text;
  if (isReworded || (await isRestyled(stage, context.files))) return seen;

  const onLoad = { head: survey, base: onBase };
  const { isUnchanged, moved } = await proveAtAllWidths(stage, onLoad, context, () =>
    showsTheSame(stage, selection),
  );
  const scriptQueries = [...survey.scriptQueries, ...onBase.scriptQueries];
  if (isUnchanged)
    return { ...seen, unchangedSince: SHOWS_THE_SAME, survey: { ...survey, scriptQueries } };
  if (!moved) return seen;
  return { ...seen, survey: (await stage.load(width)).head };
}

async function lookOn(stage: Stage, job: PageJob, context: VisitContext): Promise<Look> {
  const opening = (): ReturnType<typeof open> => open(job, stage, context);
  const counts = context.selection && stage.base;
  const { survey, ...seen } = await (counts ? stage.head.tab.countingCalls(opening) : opening());
  const { verdict, unchangedSince } = seen;
  if (unchangedSince) {
    return { ...seen, result: { defects: [], notes: [], hasDarkStyles: asksForScheme(survey) } };
  }
  if (verdict.action === 'base-fails') throw new BaseFailure(verdict.cause);
  if (context.onlyArrives) return seen;
  if (verdict.action === 'compare' || (verdict.action === 'unreachable' && verdict.hasNews)) {
    return { ...seen, result: await checkPage(stage, survey, context) };
  }
  if (verdict.action !== 'new' && verdict.action !== 'blind') return seen;
  return { ...seen, result: await checkPage(stage.alone(), survey, context) };
}

async function lookAtHead(
  job: PageJob,
  variant: Partial<Variant>,
  context: VisitContext,
): Promise<Look | undefined> {
  const { pool, settings, selection } = context;
  const { headProof } = job;
  if (!headProof || !job.base || !selection) return undefined;
  const proved = await withStage({ ...job, base: undefined }, variant, pool, settings, (stage) =>
    proveByHead(stage, job, headProof, context),
  );
  if (!proved) return undefined;
  const { arrival, hasDarkStyles } = proved;
  return {
    verdict: { action: 'compare' },
    arrival,
    oldLinks: arrival.links,
    unchangedSince: LOADS_THE_SAME,
    result: { defects: [], notes: [], hasDarkStyles },
  };
}

export async function look(
  job: PageJob,
  variant: Partial<Variant>,
  context: VisitContext,
): Promise<Look> {
  const proved = await lookAtHead(job, variant, context);
  if (proved) return proved;
  return withRecall({ job, variant }, context, async (stage) => {
    const seen = await lookOn(stage, job, context);
    const isUsual = seen.verdict.action === 'compare';
    return { value: seen, defects: seen.result?.defects ?? [], isUsual };
  });
}
