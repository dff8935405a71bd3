// A fix takes turns between proving, which runs the project's code, and asking a model.

import { MAX_MODEL_ATTEMPTS } from '../../fix/model/ask.ts';
import type { FixOutcome, Report } from '../../report/schema.ts';

const outcomesOf = (report: Report): FixOutcome[] => report.fix?.outcomes ?? [];

export const isAnyOpen = (report: Report): boolean =>
  outcomesOf(report).some(({ isOpen }) => isOpen);

export const isAnyUntried = (report: Report): boolean =>
  outcomesOf(report).some(({ untried }) => untried);

function wasCutShort({ untried, isOpen, refused }: FixOutcome): boolean {
  const attempts = refused.filter(({ by }) => by === 'model').length;
  return untried !== undefined || (isOpen && attempts < MAX_MODEL_ATTEMPTS);
}

/** Gives a reason to the findings that the rounds left half done. Tells whether there were any. */
export function markCutShort(report: Report, reason: string): boolean {
  const unfinished = outcomesOf(report).filter(wasCutShort);
  for (const outcome of unfinished) outcome.reason = reason;
  return unfinished.length > 0;
}

/** Why a round that has no outcomes failed. */
export function failureOf({ coverage }: Report): string | undefined {
  return coverage.find(({ state }) => state === 'failed')?.reason;
}
