import { messageOf, UsageError } from '../report/errors.ts';
import type { Outcome, Trace } from '../report/schema.ts';

export interface Step {
  id: string;
  /** Steps that must be done first. They stand earlier in the list, so there is no cycle. */
  needs?: string[];
  run(): Promise<Outcome>;
}

interface StepResult {
  outcome: Outcome;
  trace: Trace;
  mistake?: UsageError;
}

export function failedStep(id: string, reason: string): Outcome {
  return { findings: [], coverage: [{ kind: 'step', subject: id, state: 'failed', reason }] };
}

/** The reason of a step that another run may hold. */
export const LEFT_OUT = 'left out by --only';

export function skippedStep(id: string, reason: string): Step {
  const coverage = { kind: 'step', subject: id, state: 'skipped', reason } as const;
  return { id, run: async () => ({ findings: [], coverage: [coverage] }) };
}

async function runStep({ id, run }: Step, needed: Promise<StepResult>[]): Promise<StepResult> {
  const missing = (await Promise.all(needed)).find(({ trace }) => trace.state !== 'done');
  if (missing) {
    const outcome = failedStep(id, `it needs ${missing.trace.step}, which failed`);
    return { outcome, trace: { step: id, state: 'skipped', ms: 0 } };
  }
  const start = performance.now();
  const traced = (state: Trace['state']): Trace => ({
    step: id,
    state,
    ms: Math.round(performance.now() - start),
  });
  try {
    const outcome = await run();
    return { outcome, trace: { ...traced(outcome.halts ? 'failed' : 'done'), ...outcome.usage } };
  } catch (error) {
    const mistake = error instanceof UsageError ? error : undefined;
    return { outcome: failedStep(id, messageOf(error)), trace: traced('failed'), mistake };
  }
}

/** Starts each step when what it needs is done. A crash fails that step and those that need it. */
export async function runSteps(steps: Step[]): Promise<{ outcomes: Outcome[]; trace: Trace[] }> {
  const started = new Map<string, Promise<StepResult>>();
  for (const step of steps) {
    const needed = (step.needs ?? []).map((id) => {
      const result = started.get(id);
      if (!result) throw new Error(`Step ${step.id} needs ${id}, which does not stand before it`);
      return result;
    });
    started.set(step.id, runStep(step, needed));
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
