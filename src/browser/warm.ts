// When a browser starts and ends: with a run, ahead of it, or once for all runs of a server.

import { firstLineOf } from '../report/errors.ts';
import type { Chromium } from './chromium/process.ts';
import { BrowserWindow } from './chromium/window.ts';
import { type Lease, openPage } from './lease.ts';
import { Spares } from './spares.ts';

let holders = 0;
/** By the arguments with which their browser was started. */
const kept = new Map<string, Promise<Spares>>();
/** Started ahead of the lease that will take them. */
const early = new Set<Promise<Chromium>>();

async function start(moreArguments: string[]): Promise<Chromium> {
  // Only now, so that a server that holds the browser starts without its modules.
  const { startChromium } = await import('./launch.ts');
  return startChromium(moreArguments).catch((error: unknown) => {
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
  const starting: Promise<Spares> = start(moreArguments).then((browser) => {
    browser.connection.once('closed', forget);
    return new Spares(browser);
  });
  starting.catch(forget);
  kept.set(key, starting);
  return starting;
}

function takeEarly(): Promise<Chromium> | undefined {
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
    newWindow: (options) => BrowserWindow.open(browser, options),
    newPage: (options) => openPage(browser, options),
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
