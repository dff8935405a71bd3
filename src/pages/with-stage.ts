import type { TabPool } from '../browser/pool.ts';
import type { Variant } from '../config/schema.ts';
import type { Memory } from '../probe/memory.ts';
import { Stage } from '../probe/stage.ts';
import type { PageJob } from './job.ts';
import type { Settings } from './settings.ts';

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
