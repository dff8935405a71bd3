import type { TabPool } from '../browser/pool.ts';
import type { Variant } from '../config/schema.ts';
import type { Memory } from '../probe/memory.ts';
import { Stage } from '../probe/stage.ts';
import type { BaseCache } from './base-cache.ts';
import type { PageJob } from './job.ts';
import type { Settings } from './settings.ts';
import { type Claims, type VerifyContext, verifyRecalled } from './verify.ts';

/** Borrows a tab for the head, and one for the base if the job has one, while the work lasts. */
export function withStage<T>(
  job: PageJob,
  variant: Partial<Variant>,
  pool: TabPool,
  { sizeAt }: Settings,
  work: (stage: Stage) => Promise<T>,
  memory?: Memory,
): Promise<T> {
  const { route, base } = job;
  const visitor = job.isAnonymous ? { ...variant, anonymous: true as const } : variant;
  return pool.use('head', visitor, (tab) => {
    const head = { tab, url: job.head };
    if (!base) return work(new Stage(route, head, undefined, sizeAt));
    return pool.use('base', visitor, (other) =>
      work(new Stage(route, head, { tab: other, url: base }, sizeAt, memory)),
    );
  });
}

export interface RecallContext extends VerifyContext {
  pool: TabPool;
  cache?: BaseCache;
}

interface Subject {
  job: PageJob;
  variant: Partial<Variant>;
  /** The width at which the page's menus are opened, which is kept apart from its sweep. */
  exploredAt?: number;
}

/** With what the cache knows of the base. If that proves stale, the work runs a second time. */
export async function withRecall<T>(
  { job, variant, exploredAt }: Subject,
  context: RecallContext,
  work: (stage: Stage) => Promise<Claims & { value: T }>,
): Promise<T> {
  const { pool, settings, cache } = context;
  async function workAndVerify(stage: Stage): ReturnType<typeof work> {
    const result = await work(stage);
    await verifyRecalled(stage, result, context);
    return result;
  }
  const workWith = (memory?: Memory): ReturnType<typeof work> =>
    withStage(job, variant, pool, settings, workAndVerify, memory);
  if (!cache || !job.base) return (await workWith()).value;
  const visitor = [job.route, job.isAnonymous, variant, exploredAt];
  return (await cache.use({ url: job.base, visitor }, workWith, ({ isUsual }) => isUsual)).value;
}
