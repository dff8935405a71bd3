// One browser for all runs of a process that serves many, such as the MCP server.

import type { Browser } from 'playwright-core';

/** The use of a browser by one run. Its contexts are the run's to close. */
export interface Lease {
  browser: Browser;
  release(): Promise<void>;
}

let holders = 0;
/** By the arguments that they were started with. */
const browsers = new Map<string, Promise<Browser>>();

/** Until `close`, the runs of this process share their browser. It starts with the first of them. */
export function keepBrowserWarm(): { close(): Promise<void> } {
  let isHeld = true;
  holders++;
  return {
    async close() {
      if (!isHeld) return;
      isHeld = false;
      if (--holders > 0) return;
      const running = [...browsers.values()];
      browsers.clear();
      await Promise.allSettled(running.map(async (browser) => (await browser).close()));
    },
  };
}
