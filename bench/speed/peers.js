// The two screenshot testers, each as its own manual sets it up, on the browser that Lookgate uses.

import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { findBrowser } from '../../dist/browser/find.js';

const HOME = fileURLToPath(new URL('../peers/', import.meta.url));
const VIEWPORTS = [
  { width: 375, height: 667 },
  { width: 768, height: 1024 },
  { width: 1280, height: 800 },
];
const WORKERS = 2;

const launchOptions = async () => ({
  executablePath: await findBrowser(),
  // Outside hosts fail at once, as they do for Lookgate.
  args: ['--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});

const playwright = {
  name: 'Playwright Test',
  async configure(folder, origin, routes) {
    const config = {
      workers: WORKERS,
      fullyParallel: true,
      reporter: 'dot',
      outputDir: 'results',
      use: { baseURL: origin, launchOptions: await launchOptions() },
      projects: VIEWPORTS.map((viewport) => ({ name: `w${viewport.width}`, use: { viewport } })),
    };
    const spec = `import { expect, test } from '@playwright/test';
      for (const route of ${JSON.stringify(routes)}) {
        test(route, async ({ page }) => {
          await page.goto(route);
          await expect(page).toHaveScreenshot({ fullPage: true });
        });
      }`;
    await writeFile(
      join(folder, 'playwright.config.js'),
      `export default ${JSON.stringify(config)}`,
    );
    await writeFile(join(folder, 'pages.spec.js'), spec);
  },
  base: ['playwright', 'test', '--update-snapshots'],
  head: ['playwright', 'test'],
  references: '*-snapshots/*.png',
};

const backstop = (engine, engineOptions) => ({
  name: `BackstopJS on ${engine}`,
  async configure(folder, origin, routes) {
    const config = {
      id: 'site',
      viewports: VIEWPORTS.map((viewport) => ({ label: `w${viewport.width}`, ...viewport })),
      scenarios: routes.map((route) => ({ label: route, url: origin + route })),
      paths: { bitmaps_reference: 'references', bitmaps_test: 'tests', html_report: 'report' },
      report: ['browser'],
      openReport: false,
      engine,
      engineOptions: { ...engineOptions, ...(await launchOptions()) },
      asyncCaptureLimit: 5,
      asyncCompareLimit: 50,
    };
    await writeFile(join(folder, 'backstop.json'), JSON.stringify(config));
  },
  base: ['backstop', 'reference'],
  head: ['backstop', 'test'],
  references: 'references/*.png',
});

export const PEERS = [
  playwright,
  // Its default, which starts a browser for each screenshot.
  backstop('puppeteer', { headless: 'shell' }),
  backstop('playwright', { browser: 'chromium' }),
];

export function requirePeers() {
  if (existsSync(join(HOME, 'node_modules'))) return;
  throw new Error('The peers are missing. Run: npm install --prefix bench/peers --ignore-scripts');
}

/** `run` takes the base's pictures or compares the head's with them, and times that. */
export async function openPeer(peer, routes) {
  // Inside, so that the test file finds its package.
  const folder = await mkdtemp(join(HOME, 'run-'));
  return {
    async run(side, origin) {
      await peer.configure(folder, origin, routes);
      const [program, ...args] = peer[side];
      const options = { cwd: folder, reject: false, all: true };
      const ran = await execa(join(HOME, 'node_modules', '.bin', program), args, options);
      const pictures = (await glob(peer.references, { cwd: folder })).length;
      // Playwright keeps no picture of a page that never comes to rest.
      if (pictures < routes.length) throw new Error(`${peer.name} took no pictures:\n${ran.all}`);
      return { ms: ran.durationMs, outcome: ran.failed ? 'fail' : 'pass' };
    },
    close: () => rm(folder, { recursive: true, force: true }),
  };
}
