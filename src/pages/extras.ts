// More work on a page than looking at it at rest.

import { firstLineOf, UsageError } from '../report/errors.ts';
import type { Coverage } from '../report/schema.ts';
import type { Defect } from './defect.ts';
import type { PageJob } from './job.ts';
import type { VisitContext } from './look.ts';
import type { Visit } from './visit.ts';

export interface ExtraResult {
  defects: Defect[];
  coverage: Coverage[];
}

export interface PageExtra {
  /** It is asked about every page, also one that is unchanged or loads nothing that differs. */
  wants(job: PageJob): boolean;
  /** The job has no base if the page turned out to have none. */
  run(job: PageJob, context: VisitContext, visit: Visit): Promise<ExtraResult>;
}

function failure(job: PageJob, error: unknown): ExtraResult {
  if (error instanceof UsageError) throw error;
  const reason = firstLineOf(error);
  const subject = `states of ${job.route}`;
  return { defects: [], coverage: [{ kind: 'step', subject, state: 'failed', reason }] };
}

export async function runExtras(
  extras: PageExtra[],
  visit: Visit,
  context: VisitContext,
): Promise<ExtraResult> {
  const { job } = visit;
  const all: ExtraResult = { defects: [], coverage: [] };
  for (const extra of extras.filter((one) => one.wants(job))) {
    const result = await extra.run(job, context, visit).catch((error) => failure(job, error));
    all.defects.push(...result.defects);
    all.coverage.push(...result.coverage);
  }
  return all;
}
