import PQueue from 'p-queue';
import type { ModelConfig } from '../../config/model.ts';
import { type Model, openModel } from '../../model/client.ts';
import type { Tool } from '../../model/conversation.ts';
import { endpointSettings, modelSettings } from '../../model/settings.ts';
import { messageOf } from '../../report/errors.ts';
import type { OnProgress } from '../../report/schema.ts';
import { openCache } from '../../sandbox/cache.ts';
import type { ReadOnlyRepository, ReviewTask, TaskPart } from '../task.ts';
import { answerSchema } from './answer.ts';
import { dropDisproved } from './disprove.ts';
import type { ModelPolicy } from './findings.ts';
import { REVIEW_INSTRUCTIONS } from './instructions.ts';
import { type ModelOutcome, type PartResult, toOutcome } from './outcome.ts';
import { contentOf, describeTask } from './prompt.ts';
import { makeSafe, placeClaims, type Remark, type ReviewedPart } from './remarks.ts';
import { repositoryTools } from './tools.ts';

export type { ModelOutcome } from './outcome.ts';
export { readResults, writeTasks } from './task-files.ts';

export interface ModelReviewOptions {
  tasks: ReviewTask[];
  repository: ReadOnlyRepository;
  config: ModelPolicy;
  onProgress?: OnProgress;
}

interface Reviewer {
  model: Model;
  settings: ModelConfig;
  tools: Tool[];
}

const cache = openCache<Remark[]>('model');

/** Two endpoints may serve different models under one name. */
function cacheKey(part: TaskPart, { command, name }: ModelConfig): unknown {
  return [command ?? { name, url: endpointSettings().url }, contentOf(part)];
}

async function askModel(task: ReviewTask, reviewer: Reviewer): Promise<ReviewedPart[]> {
  const { model, settings, tools } = reviewer;
  const { findings } = await model.ask({
    instructions: REVIEW_INSTRUCTIONS,
    prompt: describeTask(task),
    answer: answerSchema,
    tools,
  });
  const placed = await placeClaims(findings, task.parts, settings);
  return dropDisproved(placed, task.changedFiles, model, tools);
}

async function reviewChunk(task: ReviewTask, reviewer: Reviewer): Promise<PartResult[]> {
  const { settings } = reviewer;
  const known: ReviewedPart[] = [];
  const parts: TaskPart[] = [];
  for (const part of task.parts) {
    const remarks = await cache.get(cacheKey(part, settings));
    if (Array.isArray(remarks)) known.push({ part, remarks });
    else parts.push(part);
  }
  if (parts.length === 0) return known;

  try {
    const fresh = await askModel({ ...task, parts }, reviewer);
    await Promise.all(
      fresh.map(({ part, remarks }) => cache.set(cacheKey(part, settings), remarks)),
    );
    return [...known, ...fresh];
  } catch (error) {
    const reason = await makeSafe(messageOf(error), settings);
    return [...known, ...parts.map((part) => ({ part, reason }))];
  }
}

/** Every part ends up reviewed, or failed with a reason. */
export async function reviewWithModel(options: ModelReviewOptions): Promise<ModelOutcome> {
  const { tasks, repository, config, onProgress } = options;
  const settings = modelSettings(config);
  const model = openModel(settings);
  const reviewer = { model, settings, tools: repositoryTools(repository) };
  const queue = new PQueue({ concurrency: settings.concurrency });
  let done = 0;
  try {
    onProgress?.({ step: 'model', done, total: tasks.length });
    const results = await queue.addAll(
      tasks.map((task) => async () => {
        const result = await reviewChunk(task, reviewer);
        done += 1;
        onProgress?.({ step: 'model', done, total: tasks.length });
        return result;
      }),
    );
    return toOutcome(results.flat(), config, model.usage());
  } finally {
    model.close();
  }
}
