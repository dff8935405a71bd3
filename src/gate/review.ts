import { resolve } from 'node:path';
import type { Report } from '../report/schema.ts';
import { readResults, writeTasks } from '../review/model/review.ts';
import { readReview } from '../review/review.ts';
import { type ChangeRunOptions, reportOn, withChange } from './change-run.ts';
import { type Answer, prepareTasks, reviewSteps } from './steps/review.ts';

export interface ReviewOptions extends ChangeRunOptions {
  /** A folder into which each chunk's prompt is written, in place of a review. */
  tasks?: string;
  /** A folder with the answers to those prompts, which then stand in for the model. */
  results?: string;
}

export interface WrittenTasks {
  written: string[];
}

/** The review alone: rules, and the model or the answers of an agent or a person. */
export function review(options: ReviewOptions & { tasks: string }): Promise<WrittenTasks>;
export function review(options?: ReviewOptions & { tasks?: undefined }): Promise<Report>;
export function review(options: ReviewOptions): Promise<Report | WrittenTasks>;
export function review(options: ReviewOptions = {}): Promise<Report | WrittenTasks> {
  const { cwd = process.cwd(), tasks: tasksDir, results } = options;
  return withChange<Report | WrittenTasks>(options, async (run) => {
    if (tasksDir) {
      const { tasks } = await prepareTasks(run, await readReview(run));
      return { written: await writeTasks(tasks, resolve(cwd, tasksDir)) };
    }
    const answer: Answer | undefined = results
      ? (tasks) => readResults({ tasks, dir: resolve(cwd, results), config: run.config })
      : undefined;
    return reportOn(run, reviewSteps(run, answer));
  });
}
