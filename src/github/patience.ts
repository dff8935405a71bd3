// Octokit's own retry plugin repeats any POST after a 502, which would post a comment twice.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Octokit } from '@octokit/rest';
import PQueue from 'p-queue';

const MAX_TRIES = 5;
const REQUEST_TIMEOUT_MS = 60_000;
/** What GitHub asks for when a rate limit names no time. */
const LIMIT_WAIT_MS = 60_000;
/** A job that waited longer would be killed with nothing said. */
const MAX_WAIT_MS = 5 * 60_000;
/** These make the same thing however often they are sent. */
const REPEATABLE_POST = /\/(graphql|reactions|git\/(blobs|trees|commits))$/;

type Headers = Record<string, string | number | undefined>;

interface Refusal {
  status?: number;
  message?: string;
  response?: { headers: Headers };
}

export function statusOf(error: unknown): number | undefined {
  return (error as Refusal | undefined)?.status;
}

/** Octokit reports a lost connection as 500 too. */
export function isServerError(error: unknown): boolean {
  return (statusOf(error) ?? 0) >= 500;
}

/** Undefined where the error is no rate limit. */
export function limitWaitMs(error: unknown): number | undefined {
  const { status, message = '', response } = error as Refusal;
  if (status !== 403 && status !== 429) return undefined;
  const headers = response?.headers ?? {};
  if (headers['retry-after'] !== undefined) return Number(headers['retry-after']) * 1000;
  if (headers['x-ratelimit-remaining'] === '0') {
    return Math.max(0, Number(headers['x-ratelimit-reset']) * 1000 - Date.now()) + 1000;
  }
  return status === 429 || /rate limit/i.test(message) ? LIMIT_WAIT_MS : undefined;
}

/** GraphQL tells of a rate limit in an answer with status 200. */
function refuseIfLimited(response: { data?: { errors?: { type?: string }[] } }): void {
  if (!response.data?.errors?.some(({ type }) => type === 'RATE_LIMITED')) return;
  throw Object.assign(new Error('API rate limit exceeded'), { status: 429, response });
}

/** Writes one at a time, waits out rate limits, and repeats what is safe to repeat. */
export function addPatience(octokit: Octokit, pauseMs: number): void {
  const writes = new PQueue({ concurrency: 1, interval: pauseMs, intervalCap: 1 });
  octokit.hook.wrap('request', async (request, options) => {
    const isRead = options.method === 'GET' || /^\s*query\b/.test(String(options.query));
    const isRepeatable = options.method !== 'POST' || REPEATABLE_POST.test(options.url);
    const send = async (): Promise<Awaited<ReturnType<typeof request>>> => {
      // The hook's `request` is bound to this very object.
      options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
      const response = await request(options);
      refuseIfLimited(response);
      return response;
    };
    for (let tries = 1; ; tries++) {
      try {
        return await (isRead ? send() : writes.add(send));
      } catch (error) {
        const backOffMs = isRepeatable && isServerError(error) ? pauseMs * 2 ** tries : undefined;
        const waitMs = limitWaitMs(error) ?? backOffMs;
        if (waitMs === undefined || !(waitMs <= MAX_WAIT_MS) || tries === MAX_TRIES) throw error;
        await sleep(waitMs);
      }
    }
  });
}

const jobEnders = new WeakSet<object>();

/** For a job that is run again: all but GitHub's own refusals then end it, and lose no part. */
export function endJobOnOutage(octokit: Octokit): void {
  octokit.hook.error('request', (error) => {
    const isRefusal = statusOf(error) && !isServerError(error) && limitWaitMs(error) === undefined;
    if (!isRefusal) jobEnders.add(Object(error));
    throw error;
  });
}

/** For a caller that would note the error and go on. */
export function rethrowOutage(error: unknown): void {
  if (jobEnders.has(Object(error))) throw error;
}

/** A write that ends in a server error may have happened, so this looks before it tries again. */
export async function createOnce(
  { pauseMs }: { pauseMs: number },
  create: () => Promise<unknown>,
  exists: () => Promise<boolean>,
): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await create();
      return;
    } catch (error) {
      if (!isServerError(error)) throw error;
      await sleep(pauseMs * 2 ** tries);
      if (await exists()) return;
      if (tries === MAX_TRIES) throw error;
    }
  }
}
