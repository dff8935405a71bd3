import { openPlainPage } from './plain-browser.js';

// Long enough for the charts to finish and for the cases' own timers to fire.
const PAGE_TIME_MS = 3000;

/** A full-page picture of a fresh load, with the errors that the page raised and the paths it asked for. */
export async function takeSnapshot(browser, origin, route, width) {
  const page = await openPlainPage(browser, origin, { width, height: 667 });
  const errors = new Set();
  const paths = new Set();
  page.on('request', (request) => {
    if (request.url().startsWith(`${origin}/`)) paths.add(request.url().slice(origin.length));
  });
  page.on('pageerror', ({ message }) => errors.add(`exception: ${message}`));
  page.on('console', (message) => {
    if (message.type() !== 'error' || message.text().startsWith('Failed to load resource')) return;
    errors.add(`console: ${message.text().split('\n')[0]}`);
  });
  page.on('response', (response) => {
    if (response.status() < 400) return;
    errors.add(`${response.status()}: ${new URL(response.url()).pathname}`);
  });
  // A full-page screenshot fires `resize`, on which some pages change their layout.
  await page.addInitScript(() => {
    addEventListener('resize', (event) => event.stopImmediatePropagation(), true);
  });
  await page.clock.install();
  await page.goto(origin + route, { waitUntil: 'networkidle' });
  await page.clock.runFor(PAGE_TIME_MS).catch(({ message }) => {
    errors.add(`timer: ${message.split('\n')[0]}`);
  });
  const picture = await page.screenshot({ fullPage: true, animations: 'disabled' });
  await page.close();
  return { picture, errors: [...errors], paths: [...paths] };
}
