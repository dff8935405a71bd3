// Shows that the cases are what they claim to be, with plain screenshots and without Lookgate.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { serveFolder } from '../dist/site/serve.js';
import { loadCases } from './lib/cases.js';
import { launchPlainBrowser } from './lib/plain-browser.js';
import { createRepository } from './lib/repository.js';
import { createFigure, writeSheet } from './lib/sheet.js';
import { chooseSites, routeOf } from './lib/sites.js';
import { takeSnapshot } from './lib/snapshot.js';

const FIGURES_PER_SHEET = 10;
const HARMLESS_WIDTHS = [320, 1280];
const VIEWPORTS = [375, 768, 1280];

const options = new Command('bench:preview')
  .description('Writes contact sheets of the cases, before and after, and lists their new errors.')
  .requiredOption('--sites <dir>', 'the folder that holds the unpacked corpus sites')
  .requiredOption('--out <dir>', 'the folder for the sheets')
  .option('--only <kinds>', 'comma-separated', 'faults,harmless')
  .option('--site <names>', 'only these sites, comma-separated')
  .option('--case <regex>', 'only the cases whose site/name matches', '.')
  .parse()
  .opts();

function widthsOf({ width, between }) {
  if (!width) return HARMLESS_WIDTHS;
  return between ? [width, ...VIEWPORTS] : [width];
}

async function previewCase(entry, { browser, base, head, baseSnapshots }) {
  const baseRoute = routeOf(entry.site, entry.copyOf ?? entry.renamedFrom ?? entry.page);
  const figures = [];
  for (const width of widthsOf(entry)) {
    const key = `${baseRoute} ${width}`;
    const [before, after] = await Promise.all([
      baseSnapshots.get(key) ?? takeSnapshot(browser, base.origin, baseRoute, width),
      takeSnapshot(browser, head.origin, entry.route, width),
    ]);
    baseSnapshots.set(key, before);
    const errors = after.errors.filter((error) => !before.errors.includes(error));
    for (const error of errors) console.log(`${entry.id} at ${width} px: ${error}`);
    // A viewport at which an in-between fault changes nothing needs no look.
    const isControl = entry.between && width !== entry.width;
    if (isControl && before.picture.equals(after.picture)) continue;
    const caption = `${entry.name}, ${width} px${isControl ? ' (must look right)' : ''}`;
    figures.push(await createFigure(caption, before.picture, after.picture));
  }
  return figures;
}

async function previewSite(browser, site, root) {
  const repository = await createRepository(site, options.sites, root);
  const base = await serveFolder(resolve(options.sites, site.folder, site.webRoot));
  const head = await serveFolder(join(root, site.webRoot));
  const stage = { browser, base, head, baseSnapshots: new Map() };
  try {
    for (const kind of options.only.split(',')) {
      const figures = [];
      for (const entry of await loadCases(kind, [site], new RegExp(options.case))) {
        await repository.prepare(entry);
        figures.push(...(await previewCase(entry, stage)));
      }
      for (let number = 1; figures.length > 0; number++) {
        const path = join(options.out, `${site.name}-${kind}-${number}.png`);
        await writeSheet(browser, figures.splice(0, FIGURES_PER_SHEET), path);
      }
    }
  } finally {
    await Promise.all([base.close(), head.close()]);
  }
}

const scratch = await mkdtemp(join(tmpdir(), 'lookgate-preview-'));
const browser = await launchPlainBrowser();
try {
  for (const site of chooseSites(options.site)) {
    await previewSite(browser, site, join(scratch, site.name));
  }
} finally {
  await browser.close();
  await rm(scratch, { recursive: true, force: true });
}
