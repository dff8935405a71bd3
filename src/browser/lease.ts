import type { BrowserContextOptions, Page } from 'playwright-core';
import { connectDriver } from './chromium/driver.ts';
import type { Chromium } from './chromium/process.ts';
import type { BrowserWindow, WindowOptions } from './chromium/window.ts';
import { memoise } from './scene.ts';

/** One run's use of a browser. */
export interface Lease {
  browser: Chromium;
  /** Nothing has run in it. */
  newWindow(options: WindowOptions): Promise<BrowserWindow>;
  /** In a context of its own. From then on, Playwright drives the whole browser. */
  newPage(options: BrowserContextOptions): Promise<Page>;
  /** Closes the run's pages, and the browser unless it is kept warm. */
  release(): Promise<void>;
}

const driverOf = memoise((browser: Chromium) => connectDriver(browser, {}));

export async function openPage(browser: Chromium, options: BrowserContextOptions): Promise<Page> {
  const context = await (await driverOf(browser)).newContext(options);
  return context.newPage();
}
