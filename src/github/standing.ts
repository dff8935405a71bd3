import type { Finding, Report, Verdict } from '../report/schema.ts';
import { blocks } from '../report/verdict.ts';
import { createSettler, type Decision } from './decisions.ts';
import type { RunRecord } from './run-record.ts';

/** Where a commit stands: what its run found, less what people have decided. */
export interface Standing {
  record: RunRecord;
  blocking: Finding[];
  warnings: Finding[];
  settled: { finding: Finding; decision: Decision }[];
  verdict: Verdict;
  override?: Decision;
  isAdvisory: boolean;
  passes: boolean;
  /** Of a fix pull request: the one that it is for. This changes words, and never the verdict. */
  fixedPull?: number;
}

interface Circumstances {
  decisions: Decision[];
  /** The pull request's head, which in a merge queue is not the commit that was checked. */
  head: string;
  /** Takes the place of the config's. */
  mode?: Report['mode'];
}

export function standingOf(record: RunRecord, { decisions, head, mode }: Circumstances): Standing {
  const settle = createSettler(decisions);
  const blocking: Finding[] = [];
  const warnings: Finding[] = [];
  const settled: Standing['settled'] = [];
  for (const finding of record.findings) {
    const decision = settle(finding);
    if (decision) settled.push({ finding, decision });
    else if (blocks(finding, record.failOn)) blocking.push(finding);
    else warnings.push(finding);
  }

  let verdict: Verdict = 'pass';
  if (record.failed.length > 0) verdict = 'incomplete';
  if (blocking.length + record.unlisted > 0) verdict = 'fail';
  const override = decisions.findLast(
    ({ act, head: bound }) => act === 'override' && bound === head,
  );
  const isAdvisory = (mode ?? record.mode) === 'advisory';
  const passes = verdict === 'pass' || isAdvisory || override !== undefined;
  return { record, blocking, warnings, settled, verdict, override, isAdvisory, passes };
}
