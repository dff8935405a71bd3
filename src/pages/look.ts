// One route in one variant: opened on both sides, and checked unless there is a reason not to.

import type { Survey } from '../browser/facts.ts';
import type { Variant } from '../config/schema.ts';
import { BaseFailure, type Stage } from '../probe/stage.ts';
import { type Arrival, readArrival } from './arrival.ts';
import { findLeads, type Lead } from './explore-leads.ts';
import type { PageJob } from './job.ts';
import { checkPage, type PageContext, type PageResult } from './page.ts';
import type { FileCache } from './page-files.ts';
import { firstWidth } from './sweep.ts';
import { type Circumstances, type Triage, triage } from './triage.ts';
import { isRestyled, proveUnchanged, type Selection } from './unchanged.ts';
import { type RecallContext, withRecall } from './with-stage.ts';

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
  isUnchanged?: boolean;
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
  if (verdict.action !== 'compare' || !context.selection) return seen;
  const isReworded = arrivals.head.text !== arrivals.base?.text;
  if (isReworded || (await isRestyled(stage, context.files))) return seen;

  const onLoad = { head: survey, base: onBase };
  const { isUnchanged, moved } = await proveUnchanged(stage, onLoad, context, context.selection);
  const scriptQueries = [...survey.scriptQueries, ...onBase.scriptQueries];
  if (isUnchanged) return { ...seen, isUnchanged, survey: { ...survey, scriptQueries } };
  if (!moved) return seen;
  return { ...seen, survey: (await stage.load(width)).head };
}

async function lookOn(stage: Stage, job: PageJob, context: VisitContext): Promise<Look> {
  const opening = (): ReturnType<typeof open> => open(job, stage, context);
  const counts = context.selection && stage.base;
  const { survey, ...seen } = await (counts ? stage.head.tab.countingCalls(opening) : opening());
  const { verdict, isUnchanged } = seen;
  if (isUnchanged) {
    // The styles for the dark have been compared with the rest. Only a script could add to them.
    const hasDarkStyles = survey.scriptQueries.some((query) => query.includes('color-scheme'));
    return { ...seen, result: { defects: [], notes: [], hasDarkStyles } };
  }
  if (verdict.action === 'base-fails') throw new BaseFailure(verdict.cause);
  if (context.onlyArrives) return seen;
  if (verdict.action === 'compare' || (verdict.action === 'unreachable' && verdict.hasNews)) {
    return { ...seen, result: await checkPage(stage, survey, context) };
  }
  if (verdict.action !== 'new' && verdict.action !== 'blind') return seen;
  return { ...seen, result: await checkPage(stage.alone(), survey, context) };
}

export function look(
  job: PageJob,
  variant: Partial<Variant>,
  context: VisitContext,
): Promise<Look> {
  return withRecall({ job, variant }, context, async (stage) => {
    const seen = await lookOn(stage, job, context);
    const isUsual = seen.verdict.action === 'compare';
    return { value: seen, defects: seen.result?.defects ?? [], isUsual };
  });
}
