// Which of the two jobs runs a step: the one with the model's key, or the one with the project's code.

import { readBy, type StepConfig } from '../../config/steps.ts';

export function partOf(id: string, steps: StepConfig[]): 'review' | 'steps' {
  const step = steps.find((candidate) => candidate.id === id);
  if (!step) return id === 'review' || id === 'model' ? 'review' : 'steps';
  if (step.run) return 'steps';
  // A bare approval goes where its condition can be decided.
  const readsReview = readBy(step).some((read) => partOf(read.step, steps) === 'review');
  return step.prompt || readsReview ? 'review' : 'steps';
}

/** What a step's condition reads, and cannot know where the jobs run apart. */
export function unreadableBy(step: StepConfig, steps: StepConfig[]): string[] {
  // The job that runs the project's code is not trusted to lift an approval.
  const own = step.approval && !step.run ? 'review' : partOf(step.id, steps);
  const ids = new Set(readBy(step).map((read) => read.step));
  return [...ids].filter((id) => partOf(id, steps) !== own);
}
