// The least that any screenshot test does. Usage: node bare-loop.js <web root>...
import { readdir } from 'node:fs/promises';
import PQueue from 'p-queue';
import { serveFolder } from '../../dist/site/serve.js';
import { launchPlainBrowser, openPlainPage } from './plain-browser.js';

const VIEWPORTS = [
  { width: 375, height: 667 },
  { width: 768, height: 1024 },
  { width: 1280, height: 800 },
];

async function photograph(browser, origin, name) {
  const page = await openPlainPage(browser, origin, VIEWPORTS[0]);
  await page.goto(`${origin}/${name}`);
  for (const viewport of VIEWPORTS) {
    await page.setViewportSize(viewport);
    await page.screenshot({ fullPage: true });
  }
  await page.close();
}

const browser = await launchPlainBrowser();
const queue = new PQueue({ concurrency: 2 });
for (const root of process.argv.slice(2)) {
  const server = await serveFolder(root);
  const pages = (await readdir(root)).filter((name) => name.endsWith('.html'));
  await queue.addAll(pages.map((name) => () => photograph(browser, server.origin, name)));
  await server.close();
}
await browser.close();
