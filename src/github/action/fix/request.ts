// How a request for a fix travels from the command job to the jobs that carry it out.

import { type FixRequest, fixRequestSchema } from '../../fix/request.ts';
import { runnerVariable } from '../runner.ts';

export function readRequest(): FixRequest {
  return fixRequestSchema.parse(JSON.parse(runnerVariable('LOOKGATE_REQUEST')));
}

/** A pull request has one fix branch, so requests that waited together are one. No ids means all. */
export function joinRequests(requests: FixRequest[]): FixRequest | undefined {
  const newest = requests.at(-1);
  const wantsAll = requests.some(({ ids }) => ids.length === 0);
  const ids = wantsAll ? [] : [...new Set(requests.flatMap((request) => request.ids))];
  return newest && { ...newest, ids };
}

/** Whether an earlier job's folder was downloaded. */
export const isResumed = (): boolean => Boolean(process.env.LOOKGATE_RESUME);
