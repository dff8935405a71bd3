import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

/** One run's use of a browser. */
export interface Lease {
  browser: Browser;
  /** A page in a context of its own, in which nothing has run. */
  newPage(options: BrowserContextOptions): Promise<Page>;
  /** Closes the run's pages, and the browser unless it is kept warm. */
  release(): Promise<void>;
}

export async function openBlank(browser: Browser, options: BrowserContextOptions): Promise<Page> {
  return (await browser.newContext(options)).newPage();
}
