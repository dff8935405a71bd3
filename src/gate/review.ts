import { resolve } from 'node:path';
import type { Report } from '../report/schema.ts';
import { readResults, writeTasks } from '../review/model/review.ts';
import { readReview } from '../review/review.ts';
import { type ChangeRunOptions, reportOn, withChange } from './change-run.ts';
import { type Answer, prepareTasks, reviewSteps } from './review-steps.ts';

export interface ReviewOptions extends ChangeRunOptions {
  /** A folder with the answers to `writeReviewTasks`, which then stand in for the model. */
  results?: string;
}

/** The review alone: rules, and the model or the answers of an agent or a person. */
export function review(options: ReviewOptions = {}): Promise<Report> {
  return withChange(options, (run) => {
    const dir = options.results && resolve(options.cwd ?? '', options.results);
    const answer: Answer | undefined = dir
      ? (tasks) => readResults({ tasks, dir, config: run.config })
      : undefined;
    return reportOn(run, reviewSteps(run, answer));
  });
}

/** Writes each chunk's prompt into a folder, and returns the files. */
export function writeReviewTasks(dir: string, options: ChangeRunOptions = {}): Promise<string[]> {
  return withChange(options, async (run) => {
    const { tasks } = await prepareTasks(run, await readReview(run));
    return writeTasks(tasks, resolve(options.cwd ?? '', dir));
  });
}
