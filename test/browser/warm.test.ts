import { expect, onTestFinished, test } from 'vitest';
import { keepBrowserWarm, leaseBrowser } from '../../src/browser/warm.ts';
import { startServer } from '../support/server.ts';

const WINDOW = { locale: 'en-US', colorScheme: 'light', hasTouch: false } as const;

test('runs share a browser and nothing else, and outlive its crash', async () => {
  let loads = 0;
  const origin = await startServer((_, response) => {
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'max-age=999' });
    response.end(`<title>${++loads}</title><link rel="icon" href="data:,">`);
  });
  const warm = keepBrowserWarm();
  onTestFinished(() => warm.close());

  const first = await leaseBrowser();
  const used = await (await first.newWindow(WINDOW)).page();
  await used.goto(origin);
  await used.evaluate(`localStorage.seen = 1; document.cookie = 'seen=1'`);
  await first.release();
  expect(used.isClosed()).toBe(true);

  const second = await leaseBrowser();
  expect(second.browser).toBe(first.browser);
  const page = await (await second.newWindow(WINDOW)).page();
  await page.goto(origin);
  const found = await page.evaluate('[document.title, localStorage.length, document.cookie]');
  expect(found).toEqual(['2', 0, '']);

  await second.browser.close();
  await second.release();
  const third = await leaseBrowser();
  expect(third.browser.connection.isOpen).toBe(true);
  await warm.close();
  expect(third.browser.connection.isOpen).toBe(false);
});
