// What a report says where a run is spread over several jobs.

import type { Coverage, Shard } from './schema.ts';

export const MAX_SHARDS = 256;
export const SHARDS_STEP = 'shards';
const IN_ANOTHER_SHARD = 'another shard checks it';

export const nameOfShard = ({ index, total }: Shard): string => `${index}/${total}`;

export function isShard({ index, total }: Shard): boolean {
  return (
    [index, total].every(Number.isInteger) && index >= 1 && index <= total && total <= MAX_SHARDS
  );
}

/** Stands in until the merge, which fails it unless another shard has the result. */
export function inAnotherShard(kind: Coverage['kind'], subject: string): Coverage {
  return { kind, subject, state: 'skipped', reason: IN_ANOTHER_SHARD };
}

export const isInAnotherShard = ({ reason }: Coverage): boolean => reason === IN_ANOTHER_SHARD;

/** Keeps one shard's report from passing for the whole. */
export function awaitingShards(shard: Shard): Coverage {
  const reason = `this is only shard ${nameOfShard(shard)}. For the verdict, join all ${shard.total} with lookgate merge`;
  return { kind: 'step', subject: SHARDS_STEP, state: 'failed', reason };
}

/** The coverage of what a shard had to do itself. */
export function ownCoverage(coverage: Coverage[], shard: Shard): Coverage[] {
  const { reason } = awaitingShards(shard);
  return coverage.filter((entry) => entry.reason !== reason);
}
