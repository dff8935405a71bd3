import { chromium } from 'playwright-core';
import { findBrowser } from '../../dist/browser/find.js';

/** The browser that Lookgate would use, with none of Lookgate's settings. */
export async function launchPlainBrowser() {
  return chromium.launch({ executablePath: await findBrowser() });
}

/** A page that reaches `origin` only. */
export async function openPlainPage(browser, origin, viewport) {
  const page = await browser.newPage({ viewport, serviceWorkers: 'block' });
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  return page;
}
