// Seeds small deviations in disguised copies of real pages, and scores what `compare` says of them.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import * as lookgate from '../dist/index.js';
import { openWorkshop } from './lib/design-copies.js';
import { expectedPairs, tellsDeviation } from './lib/design-score.js';
import { launchPlainBrowser } from './lib/plain-browser.js';
import { chooseSites } from './lib/sites.js';

const TARGET_SHARE = 0.9;

const options = new Command('bench:design')
  .description('Measures `compare` on deviations seeded in real pages.')
  .requiredOption('--sites <dir>', 'the folder that holds the unpacked corpus sites')
  .option('--site <names>', 'only these sites, comma-separated', 'sb-admin-2,gentelella')
  .option('--case <regex>', 'only the cases whose site/page/width/name matches', '.')
  .option('--keep <dir>', 'keep the pages and the reports in this folder')
  .option('--prove', 'only prove the cases in a plain browser, without `compare`')
  .parse()
  .opts();

const folder = resolve(options.keep ?? (await mkdtemp(join(tmpdir(), 'lookgate-design-'))));
const isChosen = (id) => new RegExp(options.case).test(id);
const results = { deviated: [], undeviated: [], broken: [] };

async function findMismatches(id, design, page, width) {
  const report = await lookgate.compare({ design, page, width, out: join(folder, 'reports', id) });
  const failure = report.coverage.find(({ state }) => state === 'failed');
  if (failure) throw new Error(`compare failed: ${failure.reason}`);
  return report.findings;
}

function print(verdict, text, findings = []) {
  console.log(`${verdict.padEnd(6)} ${text}`);
  for (const { message, views } of findings) {
    console.log(`         ${message} (${views[0]?.selector})`);
  }
}

async function runUndeviated(id, copy, width) {
  const label = `${id}, ${copy.wrappers} wrappers`;
  if (options.prove) return print('proved', label);
  const findings = await findMismatches(id, copy.design, copy.undeviated, width);
  results.undeviated.push({ falseFindings: findings.length });
  print(findings.length === 0 ? 'clean' : 'FALSE', label, findings);
}

async function findRight(findings, copy, entry, pairs) {
  for (const finding of findings) {
    const selector = finding.views[0]?.selector;
    if (!selector || !tellsDeviation(finding.message, entry, pairs)) continue;
    if (await copy.isNear(selector)) return finding;
  }
  return undefined;
}

async function runDeviated(id, copy, width, entry) {
  const { url, drawn } = await copy.deviate(entry);
  const pairs = expectedPairs(entry, drawn);
  const label = `${id} ${pairs.map((pair) => pair.join(' to ')).join(', drawn ')}`;
  if (options.prove) return print('proved', label);
  const findings = await findMismatches(id, copy.design, url, width);
  const right = await findRight(findings, copy, entry, pairs);
  const others = findings.filter((finding) => finding !== right);
  results.deviated.push({ isRight: right !== undefined, others: others.length });
  print(right ? 'right' : 'MISSED', label, others);
}

/** A case that cannot be run fails the benchmark, but not the cases after it. */
async function attempt(id, run) {
  try {
    await run();
  } catch (error) {
    results.broken.push(id);
    print('BROKEN', `${id}: ${error.message.split('\n')[0]}`);
  }
}

async function runPage(workshop, prefix, { page, width, cases }) {
  const chosen = cases.filter(({ name }) => isChosen(`${prefix}/${name}`));
  const controlId = `${prefix}/undeviated`;
  if (chosen.length === 0 && !isChosen(controlId)) return;
  const copy = await workshop.prepare(page, width);
  await attempt(controlId, () => runUndeviated(controlId, copy, width));
  for (const entry of chosen) {
    const id = `${prefix}/${entry.name}`;
    await attempt(id, () => runDeviated(id, copy, width, entry));
  }
  await copy.close();
}

async function runSite(browser, site) {
  const { pages } = await import(`./cases/${site.name}/design.js`);
  const workshop = await openWorkshop(browser, site, options.sites, join(folder, site.name));
  try {
    for (const entry of pages) {
      const prefix = `${site.name}/${entry.page.replace('.html', '')}/${entry.width}`;
      await attempt(prefix, () => runPage(workshop, prefix, entry));
    }
  } finally {
    await workshop.close();
  }
}

/** Returns whether the targets are met. */
function summarise({ deviated, undeviated }) {
  const sum = (rows, field) => rows.reduce((total, row) => total + Number(row[field]), 0);
  const right = sum(deviated, 'isRight');
  const falseFindings = sum(undeviated, 'falseFindings');
  console.log(`\nRight: ${right} of ${deviated.length} (target ${TARGET_SHARE * 100}%)`);
  console.log(`Other findings on deviated pages: ${sum(deviated, 'others')}`);
  console.log(`Findings on ${undeviated.length} undeviated pages: ${falseFindings} (target 0)`);
  if (undeviated.length === 0) console.log('No case ran. Check --case and --site.');
  return undeviated.length > 0 && falseFindings === 0 && right >= TARGET_SHARE * deviated.length;
}

const browser = await launchPlainBrowser();
try {
  for (const site of chooseSites(options.site)) await runSite(browser, site);
} finally {
  await browser.close();
  if (!options.keep) await rm(folder, { recursive: true, force: true });
}
const isMet = options.prove || summarise(results);
if (results.broken.length > 0) console.log(`Could not be run: ${results.broken.join(', ')}`);
if (!isMet || results.broken.length > 0) process.exitCode = 1;
