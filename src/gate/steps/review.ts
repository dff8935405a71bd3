// The review as two steps, rules and model, which read the change once between them.

import type { Change } from '../../change/change.ts';
import { hasModel } from '../../model/settings.ts';
import { count } from '../../output/plain.ts';
import type { Coverage, OnProgress, Outcome } from '../../report/schema.ts';
import type { HeadRepository } from '../../review/context/repository.ts';
import type { ModelOutcome } from '../../review/model/review.ts';
import { type Reading, readReview, reviewChange } from '../../review/review.ts';
import type { ReviewTask } from '../../review/task.ts';
import type { Policy } from '../policy/load.ts';
import type { TargetPolicy } from '../policy/target.ts';
import { type Step, skippedStep } from './graph.ts';

const NO_MODEL = 'no model is set, so prose rules did not run';
export const MODEL_LEFT_OUT = 'the model does not review while a fix is proved';

export interface ReviewRun extends Policy {
  change: Change;
  target?: TargetPolicy;
  withoutModel?: boolean;
  onProgress?: OnProgress;
}

/** Gives the chunks' answers from somewhere other than the configured model. */
export type Answer = (tasks: ReviewTask[]) => Promise<ModelOutcome>;

export async function prepareTasks(
  run: ReviewRun,
  reading: Reading,
): Promise<{ tasks: ReviewTask[]; repository: HeadRepository }> {
  const [{ openHead }, { buildTasks }] = await Promise.all([
    import('../../review/context/repository.ts'),
    import('../../review/context/tasks.ts'),
  ]);
  const repository = openHead(run.change);
  return { tasks: await buildTasks({ ...run, reading, repository }), repository };
}

async function askModel(
  run: ReviewRun,
  reading: Reading,
  answer: Answer | undefined,
): Promise<Outcome> {
  const [{ tasks, repository }, { reviewWithModel }] = await Promise.all([
    prepareTasks(run, reading),
    import('../../review/model/review.ts'),
  ]);
  const { findings, failed, usage } = await (answer?.(tasks) ??
    reviewWithModel({ ...run, tasks, repository }));
  const paths = new Set(tasks.flatMap(({ parts }) => parts.map(({ file }) => file.path)));
  const coverage = [...paths].map((subject): Coverage => {
    const reason = failed.get(subject);
    return reason
      ? { kind: 'file', subject, state: 'failed', reason }
      : { kind: 'file', subject, state: 'checked' };
  });
  return { findings, coverage, usage };
}

async function applyRules(run: ReviewRun, reading: Reading): Promise<Outcome> {
  const outcome = await reviewChange({ ...run, reading });
  if (!run.target) return outcome;
  const { findPolicyFindings } = await import('../loosening/findings.ts');
  const findings = await findPolicyFindings(run.change, run.target, reading);
  return { ...outcome, findings: [...outcome.findings, ...findings] };
}

export function reviewSteps(run: ReviewRun, answer?: Answer): Step[] {
  let reading: Promise<Reading> | undefined;
  const read = (): Promise<Reading> => {
    reading ??= readReview(run);
    return reading;
  };
  const model: Step = { id: 'model', run: async () => askModel(run, await read(), answer) };
  const rules: Step = {
    id: 'review',
    inputs: [count(run.rules.length, 'rule')],
    run: async () => applyRules(run, await read()),
  };
  if (!answer && !hasModel(run.config)) return [rules, skippedStep('model', NO_MODEL)];
  return [rules, run.withoutModel ? skippedStep('model', MODEL_LEFT_OUT) : model];
}
