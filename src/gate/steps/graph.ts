import { messageOf, UsageError } from '../../report/errors.ts';
import type { Outcome, Trace } from '../../report/schema.ts';
import { traceOf } from './trace.ts';

export interface Step {
  id: string;
  /** Steps that must be done first. They stand earlier in the list, so there is no cycle. */
  needs?: string[];
  /** Steps that it only waits for, however they end. */
  after?: string[];
  /** For the trace. */
  inputs?: string[];
  run(earlier: Earlier): Promise<Outcome>;
}

/** The steps that one has waited for, by id. */
export type Earlier = Map<string, StepResult>;

export interface StepResult {
  outcome: Outcome;
  trace: Trace;
  mistake?: UsageError;
}

export function failedStep(id: string, reason: string): Outcome {
  return { findings: [], coverage: [{ kind: 'step', subject: id, state: 'failed', reason }] };
}

export function haltedStep(id: string, reason: string): Outcome {
  return { ...failedStep(id, reason), halts: true };
}

/** Why a step is skipped in one part of a split run. Another part's report may hold its result. */
export const LEFT_OUT = 'left out by --only';

export function skippedOutcome(id: string, reason: string): Outcome {
  return { findings: [], coverage: [{ kind: 'step', subject: id, state: 'skipped', reason }] };
}

export function skippedStep(id: string, reason: string): Step {
  return { id, run: async () => skippedOutcome(id, reason) };
}

async function runStep(
  step: Step,
  waits: Promise<StepResult>[],
  zero: number,
): Promise<StepResult> {
  const earlier = new Map((await Promise.all(waits)).map((result) => [result.trace.step, result]));
  const start = performance.now();
  const resultOf = (outcome: Outcome): StepResult => {
    const times = { startMs: Math.round(start - zero), ms: Math.round(performance.now() - start) };
    const { id, inputs } = step;
    const facts = { needs: [...earlier.keys()], ...times, ...(inputs && { inputs }) };
    return { outcome, trace: { step: id, ...traceOf(id, outcome), ...facts } };
  };

  const failed = step.needs?.find((id) => earlier.get(id)?.outcome.halts);
  if (failed !== undefined) {
    const { outcome, trace } = resultOf(haltedStep(step.id, `it needs ${failed}, which failed`));
    return { outcome, trace: { ...trace, state: 'skipped' } };
  }
  try {
    return resultOf(await step.run(earlier));
  } catch (error) {
    const mistake = error instanceof UsageError ? error : undefined;
    return { ...resultOf(haltedStep(step.id, messageOf(error))), mistake };
  }
}

/** Starts each step when what it needs is done. A crash fails that step and those that need it. */
export async function runSteps(steps: Step[]): Promise<{ outcomes: Outcome[]; trace: Trace[] }> {
  const zero = performance.now();
  const started = new Map<string, Promise<StepResult>>();
  for (const step of steps) {
    const waits = [...(step.needs ?? []), ...(step.after ?? [])].map((id) => {
      const result = started.get(id);
      if (!result) throw new Error(`Step ${step.id} needs ${id}, which does not stand before it`);
      return result;
    });
    started.set(step.id, runStep(step, waits, zero));
  }
  const results = await Promise.all(started.values());
  // Only now, so that no step is still at work when the caller cleans up.
  const mistake = results.find((result) => result.mistake)?.mistake;
  if (mistake) throw mistake;
  return {
    outcomes: results.map(({ outcome }) => outcome),
    trace: results.map(({ trace }) => trace),
  };
}
