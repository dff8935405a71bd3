// Holds every page that is skipped as unchanged against plain screenshots of its two sides.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { check } from '../../dist/index.js';
import { serveFolder } from '../../dist/site/serve.js';
import { unchangedRoutes } from '../lib/audit.js';
import { loadCases } from '../lib/cases.js';
import { countCheckedPages } from '../lib/cli.js';
import { launchPlainBrowser } from '../lib/plain-browser.js';
import { BASE_BRANCH, createRepository } from '../lib/repository.js';
import { count, progress, share } from '../lib/results.js';
import { takeSnapshot } from '../lib/snapshot.js';

const WIDTHS = [375, 768, 1280];
/** A difference counts only if this many loads of each side have no look in common. */
const TRIES = 3;

async function lookOf(browser, { origin }, route, width) {
  const { picture, errors, paths } = await takeSnapshot(browser, origin, route, width);
  const trouble = errors.toSorted().join().replaceAll(origin, '');
  return { hash: createHash('sha1').update(picture).update(trouble).digest('hex'), paths };
}

async function answersAlike(servers, paths) {
  for (const path of paths) {
    const [first, second] = await Promise.all(
      servers.map(async ({ origin }) =>
        Buffer.from(await (await fetch(origin + path)).arrayBuffer()),
      ),
    );
    if (!first.equals(second)) return false;
  }
  return true;
}

/** The base is the same for all of a site's faults, so its looks are kept. */
function createJudge(browser, base) {
  const known = new Map();
  return async function judge(head, route, width) {
    const name = `${route} ${width}`;
    if (!known.has(name)) known.set(name, []);
    const [before, after] = [known.get(name), []];
    for (let index = 0; index < TRIES; index++) {
      before[index] ??= await lookOf(browser, base, route, width);
      // A browser that is given the same bytes has nothing else to draw.
      if (await answersAlike([base, head], before[index].paths)) return 'sameFiles';
      after.push((await lookOf(browser, head, route, width)).hash);
      if (before.some(({ hash }) => after.includes(hash))) return 'same';
    }
    return new Set(before.map(({ hash }) => hash)).size === 1 ? 'changed' : 'unsteady';
  };
}

async function auditFault(context, fault, judge) {
  const { root, prepare } = await context.repositoryOf(fault.site);
  await prepare(fault);
  const out = join(context.out, 'selection', fault.id);
  const report = await check({ cwd: root, base: BASE_BRANCH, out, only: ['pages'] });
  const head = await serveFolder(join(root, fault.site.webRoot));
  const skipped = [];
  try {
    for (const route of unchangedRoutes(report)) {
      const widths = { sameFiles: [], same: [], changed: [], unsteady: [] };
      for (const width of new Set([...WIDTHS, fault.width])) {
        widths[await judge(head, route, width)].push(width);
      }
      skipped.push({ id: fault.id, route, ...widths });
    }
  } finally {
    await head.close();
  }
  const checked = countCheckedPages(report);
  const wrong = count(skipped, ({ changed }) => changed.length > 0);
  progress(
    `selection: ${fault.id}: ${checked} checked, ${skipped.length} skipped, ${wrong} wrongly`,
  );
  return { checked, skipped };
}

async function auditSite(context, site, browser) {
  const faults = await loadCases('faults', [site], context.pattern);
  if (faults.length === 0) return [];
  const folder = join(context.scratch, `${site.name}-base`);
  await createRepository(site, context.sitesFolder, folder);
  const base = await serveFolder(join(folder, site.webRoot));
  const judge = createJudge(browser, base);
  const results = [];
  try {
    for (const fault of faults) results.push(await auditFault(context, fault, judge));
  } finally {
    await base.close();
  }
  return results;
}

export async function selection(context) {
  const browser = await launchPlainBrowser();
  const results = [];
  try {
    for (const site of context.sites) results.push(...(await auditSite(context, site, browser)));
  } finally {
    await browser.close();
  }
  if (results.length === 0) return undefined;
  const skipped = results.flatMap((result) => result.skipped);
  const list = (kind, label) =>
    skipped
      .filter((page) => page[kind].length > 0)
      .map((page) => `${label}: ${page.id}, ${page.route} at ${page[kind].join(', ')} px`);
  const wrong = list('changed', 'wrongly skipped');
  const unsteady = list('unsteady', 'not compared, since loads of the base differ');
  const alone = count(results, ({ checked }) => checked === 1);
  return {
    title: 'Page selection',
    figure: `${wrong.length} of ${skipped.length} skipped pages changed; ${unsteady.length} not compared`,
    target: 'no skipped page has other pixels or errors',
    met: skipped.length > 0 && wrong.length + unsteady.length === 0,
    details: [
      `faults that checked one page alone: ${share(alone, results.length)}`,
      `skipped pages that load a changed file: ${count(skipped, ({ sameFiles }) => sameFiles.length === 0)}`,
      ...wrong,
      ...unsteady,
    ],
  };
}
