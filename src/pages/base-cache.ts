// Keeps what the base's pages showed for the next run against the same base.

import { hash, randomUUID } from 'node:crypto';
import { describeMachine } from '../browser/machine.ts';
import type { Outside, OutsideAnswer, OutsideRequest } from '../browser/outside.ts';
import { type Answer, Memory, StaleMemory } from '../probe/memory.ts';
import { VERSION } from '../report/version.ts';
import { openFileCache } from '../sandbox/file-cache.ts';

const FORMAT = 1;
const files = openFileCache('bases', 512 * 1024 ** 2);

interface Entry {
  /** Each run serves the base on another port. */
  host: string;
  answers: [string, Answer][];
  /** A live base has contradicted the cache, so the key does not determine this page. */
  isUnsteady?: boolean;
}

export interface BaseCache {
  /** For all tabs. What other hosts answer is part of what a page shows. */
  outside: Outside;
  /** Works with what is known of a page, and once more without where that proves stale. */
  use<T>(
    page: { url: string; visitor: unknown },
    work: (memory?: Memory) => Promise<T>,
    isWorthKeeping: (result: T) => boolean,
  ): Promise<T>;
  close(): Promise<void>;
}

function digestOf({ method }: OutsideRequest, answer: OutsideAnswer): string {
  if (answer.state !== 'answered') return answer.state;
  // The address alone does not tell which answer this is.
  if (method !== 'GET') return randomUUID();
  const location = answer.headers.find(([name]) => name === 'location');
  return `${answer.status} ${location} ${hash('sha256', answer.body)}`;
}

async function readEntry(key: unknown, host: string): Promise<Entry> {
  try {
    const text = (await files.read(key)) ?? '';
    const [, oldHost = host] = /^\{"host":"([^"]+)"/.exec(text) ?? [];
    const entry: Entry = JSON.parse(text.replaceAll(oldHost, host));
    return { ...entry, answers: [...entry.answers] };
  } catch {
    return { host, answers: [] };
  }
}

/** `describe` gives all that the base's pages depend on besides this machine and other hosts. */
export function openBaseCache(describe: () => Promise<unknown>, outside: Outside): BaseCache {
  const digests = new Map<string, string>();
  let shared: Promise<string> | undefined;
  const sharedKey = async (): Promise<string> => {
    const conditions = await Promise.all([describe(), describeMachine()]);
    return hash('sha256', JSON.stringify([FORMAT, VERSION, conditions]));
  };

  return {
    async outside(request) {
      const answer = await outside(request);
      const isKnown = request.method === 'GET' && digests.has(request.url);
      if (!isKnown) digests.set(request.url, digestOf(request, answer));
      return answer;
    },
    async use({ url, visitor }, work, isWorthKeeping) {
      shared ??= sharedKey();
      const site = await shared.catch(() => undefined);
      if (!site) return work();
      const { host, origin } = new URL(url);
      const key = [site, url.slice(origin.length), visitor];
      const save = (entry: Omit<Entry, 'host'>): Promise<void> =>
        files.write(key, JSON.stringify({ host, ...entry }));

      const { answers, isUnsteady } = await readEntry(key, host);
      if (isUnsteady) return work();
      const memory = new Memory(new Map(answers), (address) => digests.get(address) ?? '');
      try {
        const result = await work(memory);
        if (memory.isLive && !memory.hadMishap && isWorthKeeping(result)) {
          await save({ answers: [...memory.answers] });
        }
        return result;
      } catch (error) {
        if (!(error instanceof StaleMemory)) throw error;
        await save({ answers: [], isUnsteady: true });
        return work();
      }
    },
    close: async () => shared && files.prune(),
  };
}
