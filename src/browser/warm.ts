// When a browser starts and ends: with a run, ahead of it, or once for all runs of a server.

import type { Browser } from 'playwright-core';
import { firstLineOf } from '../report/errors.ts';
import type { Lease } from './lease.ts';
import { openBlank } from './lease.ts';
import { Spares } from './spares.ts';

let holders = 0;
/** By the arguments with which their browser was started. */
const kept = new Map<string, Promise<Spares>>();
/** Started ahead of the lease that will take them. */
const early = new Set<Promise<Browser>>();

async function start(moreArguments: string[]): Promise<Browser> {
  // Only now, so that a server that holds the browser starts without its modules.
  const { launchBrowser } = await import('./launch.ts');
  return launchBrowser(moreArguments).catch((error: unknown) => {
    const cause = firstLineOf(error);
    const message = `the browser did not start (${cause}). Run lookgate doctor for the remedy`;
    throw new Error(message, { cause: error });
  });
}

function findKept(moreArguments: string[]): Promise<Spares> {
  const key = moreArguments.join(' ');
  const known = kept.get(key);
  if (known) return known;
  const forget = (): boolean => kept.get(key) === starting && kept.delete(key);
  const starting: Promise<Spares> = start(moreArguments).then(
    (browser) => new Spares(browser.once('disconnected', forget)),
  );
  starting.catch(forget);
  kept.set(key, starting);
  return starting;
}

function takeEarly(): Promise<Browser> | undefined {
  const [first] = early;
  if (first) early.delete(first);
  return first;
}

/** Has a browser start beside the work, which is sure to lease one. */
export async function withEarlyBrowser<T>(work: () => Promise<T>): Promise<T> {
  if (holders > 0) return work();
  const starting = start([]);
  // Its lease reports the error.
  starting.catch(() => {});
  early.add(starting);
  try {
    return await work();
  } finally {
    if (early.delete(starting)) await starting.then((browser) => browser.close()).catch(() => {});
  }
}

export async function leaseBrowser(moreArguments: string[] = []): Promise<Lease> {
  if (holders > 0) return (await findKept(moreArguments)).lease();
  const started = moreArguments.length === 0 ? takeEarly() : undefined;
  const browser = await (started ?? start(moreArguments));
  return {
    browser,
    newPage: (options) => openBlank(browser, options),
    release: () => browser.close(),
  };
}

/** Until `close`, the runs of this process share their browser. It starts with the first of them. */
export function keepBrowserWarm(): { close(): Promise<void> } {
  let isHeld = true;
  holders++;
  return {
    async close() {
      if (!isHeld) return;
      isHeld = false;
      if (--holders > 0) return;
      const running = [...kept.values()];
      kept.clear();
      await Promise.allSettled(running.map(async (spares) => (await spares).browser.close()));
    },
  };
}
