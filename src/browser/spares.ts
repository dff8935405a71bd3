// Windows that are opened between runs. Each serves one run, so nothing passes from one to the next.

import type { Page } from 'playwright-core';
import type { Chromium } from './chromium/process.ts';
import { BrowserWindow, type WindowOptions } from './chromium/window.ts';
import { type Lease, openPage } from './lease.ts';

/** Both sides of a page, light and dark. Each holds a process. */
const MAX_SPARES = 4;

interface Spare {
  key: string;
  window: Promise<BrowserWindow | undefined>;
}

export class Spares {
  private ready: Spare[] = [];

  constructor(readonly browser: Chromium) {}

  lease(): Lease {
    const taken: { options: WindowOptions; window: Promise<BrowserWindow> }[] = [];
    const pages: Promise<Page>[] = [];
    let isOver = false;
    function refuseIfOver(): void {
      // Nobody would close it.
      if (isOver) throw new Error('the run has ended');
    }
    return {
      browser: this.browser,
      newWindow: async (options) => {
        refuseIfOver();
        const window = this.take(options);
        taken.push({ options, window });
        return window;
      },
      newPage: async (options) => {
        refuseIfOver();
        const page = openPage(this.browser, options);
        pages.push(page);
        return page;
      },
      release: async () => {
        isOver = true;
        const used = taken.splice(0);
        // They may have gone with their browser.
        await Promise.allSettled([
          ...used.map(async ({ window }) => (await window).close()),
          ...pages.splice(0).map(async (page) => (await page).context().close()),
        ]);
        // The next run is most likely this one again.
        for (const { options } of used.slice(0, MAX_SPARES)) this.prepare(options);
      },
    };
  }

  private async take(options: WindowOptions): Promise<BrowserWindow> {
    const spare = this.ready.find(({ key }) => key === JSON.stringify(options));
    this.ready = this.ready.filter((other) => other !== spare);
    return (await spare?.window) ?? BrowserWindow.open(this.browser, options);
  }

  private prepare(options: WindowOptions): void {
    const window = BrowserWindow.open(this.browser, options).catch(() => undefined);
    const spare = { key: JSON.stringify(options), window };
    this.ready.push(spare);
    window.then((opened) => opened?.once('gone', () => this.drop(spare)));
    for (const oldest of this.ready.slice(0, -MAX_SPARES)) this.drop(oldest);
  }

  private drop(spare: Spare): void {
    this.ready = this.ready.filter((other) => other !== spare);
    spare.window.then((window) => window?.close());
  }
}
