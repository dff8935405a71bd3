import type { Usage } from '../../model/ledger.ts';
import type { Finding } from '../../report/schema.ts';
import type { TaskPart } from '../task.ts';
import { type ModelPolicy, toFindings } from './findings.ts';
import type { ReviewedPart } from './remarks.ts';

export interface ModelOutcome {
  findings: Finding[];
  /** Why a file, or some of it, was not reviewed, by path. */
  failed: Map<string, string>;
  usage: Usage;
}

export type PartResult = ReviewedPart | { part: TaskPart; reason: string };

export function toOutcome(results: PartResult[], config: ModelPolicy, usage: Usage): ModelOutcome {
  const reviewed = results.filter((result) => 'remarks' in result);
  const failures = results.filter((result) => 'reason' in result);
  const failed = new Map(failures.map(({ part, reason }) => [part.file.path, reason]));
  return { findings: toFindings(reviewed, config), failed, usage };
}
