// Pages that are opened between runs. Each serves one run, so nothing passes from one to the next.

import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Lease } from './lease.ts';
import { openBlank } from './lease.ts';

/** Both sides of a page, light and dark. Each holds a process. */
const MAX_SPARES = 4;

interface Spare {
  key: string;
  page: Promise<Page | undefined>;
}

async function discard(opening: Promise<Page | undefined>): Promise<void> {
  // It may have gone with its browser.
  await opening.then((page) => page?.context().close()).catch(() => {});
}

export class Spares {
  private ready: Spare[] = [];

  constructor(readonly browser: Browser) {}

  lease(): Lease {
    const taken: { options: BrowserContextOptions; page: Promise<Page> }[] = [];
    let isOver = false;
    return {
      browser: this.browser,
      newPage: async (options) => {
        // Nobody would close it.
        if (isOver) throw new Error('the run has ended');
        const page = this.take(options);
        taken.push({ options, page });
        return page;
      },
      release: async () => {
        isOver = true;
        const used = taken.splice(0);
        await Promise.all(used.map(({ page }) => discard(page)));
        // The next run is most likely this one again. A proxy ends with its run.
        const wanted = used.filter(({ options }) => !options.proxy).slice(0, MAX_SPARES);
        for (const { options } of wanted) this.prepare(options);
      },
    };
  }

  private async take(options: BrowserContextOptions): Promise<Page> {
    const spare = this.ready.find(({ key }) => key === JSON.stringify(options));
    this.ready = this.ready.filter((other) => other !== spare);
    return (await spare?.page) ?? openBlank(this.browser, options);
  }

  private prepare(options: BrowserContextOptions): void {
    const page = openBlank(this.browser, options).catch(() => undefined);
    const spare = { key: JSON.stringify(options), page };
    this.ready.push(spare);
    page.then((opened) => opened?.once('crash', () => this.drop(spare)));
    for (const oldest of this.ready.slice(0, -MAX_SPARES)) this.drop(oldest);
  }

  private drop(spare: Spare): void {
    this.ready = this.ready.filter((other) => other !== spare);
    discard(spare.page);
  }
}
