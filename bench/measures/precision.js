import { createHash } from 'node:crypto';
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { scan } from '../../dist/index.js';
import { count, describeFailures, perSite, progress, share } from '../lib/results.js';
import { listPages } from '../lib/sites.js';

const SAMPLE_SIZE = 50;
const SEED = 'lookgate';
const TARGET_SHARE = 0.9;

/** Model-labelled: `{ "<site>": { "<finding id>": { "real": true, "note": "..." } } }`. */
const LABELS = new URL('../labels.json', import.meta.url);

async function scanSite(context, site) {
  progress(`precision: scanning ${site.name}`);
  const { root, prepare } = await context.repositoryOf(site);
  await prepare();
  const pages = await listPages(site, root);
  const out = join(context.out, 'precision', site.name);
  const report = await scan({
    targets: pages.map((page) => join(site.webRoot, site.pageFolder, page)),
    root: site.webRoot,
    cwd: root,
    out,
  });
  const views = report.findings
    .filter(({ severity }) => severity === 'error')
    .flatMap((finding) => finding.views.map((view) => ({ site, out, finding, view })));
  return { views, failures: describeFailures(report).map((line) => `${site.name}: ${line}`) };
}

/** Ranks by hash, so that a finding more or less leaves the rest of the sample, and its labels. */
function drawSample(views) {
  const ranked = views.map((entry) => {
    const { site, finding, view } = entry;
    const key = [SEED, site.name, finding.id, view.route, view.variant].join('\n');
    return { ...entry, rank: createHash('sha256').update(key).digest('hex') };
  });
  return ranked.sort((a, b) => a.rank.localeCompare(b.rank)).slice(0, SAMPLE_SIZE);
}

/** The pictures outlive the run even without --keep, since they are what gets labelled. */
async function createSampleFolder({ keep }) {
  if (!keep) return mkdtemp(join(tmpdir(), 'lookgate-sample-'));
  const folder = join(keep, 'precision', 'sample');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  return folder;
}

async function saveSample(sample, folder) {
  const list = [];
  for (const [index, { site, out, finding, view, label }] of sample.entries()) {
    const number = String(index + 1).padStart(2, '0');
    const picture = `${number}-${site.name}-${finding.id}${extname(view.image)}`;
    await copyFile(join(out, view.image), join(folder, picture));
    const { id, rule, message } = finding;
    const { route, widths, selector } = view;
    list.push({ picture, site: site.name, id, rule, message, route, widths, selector, label });
  }
  await writeFile(join(folder, 'list.json'), `${JSON.stringify(list, null, 2)}\n`);
}

const isReal = ({ label }) => label?.real === true;

function describeSample(sample) {
  const unlabelled = count(sample, ({ label }) => !label);
  return `${share(count(sample, isReal), sample.length)} real, ${unlabelled} unlabelled`;
}

function describeFalse({ site, finding, view }) {
  return `not real: ${site.name} ${finding.id} on ${view.route}: ${finding.message}`;
}

export async function precision(context) {
  const labels = JSON.parse(await readFile(LABELS, 'utf8'));
  const scans = [];
  for (const site of context.sites) scans.push(await scanSite(context, site));
  const views = scans.flatMap((result) => result.views);
  const pictured = views.filter(({ view }) => view.image);
  const sample = drawSample(pictured).map((entry) => ({
    ...entry,
    label: labels[entry.site.name]?.[entry.finding.id],
  }));
  const folder = await createSampleFolder(context);
  await saveSample(sample, folder);
  const findings = new Set(sample.map(({ finding }) => finding));
  return {
    title: 'Errors on the unchanged sites (model-labelled)',
    figure: describeSample(sample),
    target: 'at least 90% real',
    met: sample.length > 0 && count(sample, isReal) >= TARGET_SHARE * sample.length,
    details: [
      `drawn from ${pictured.length} views with a picture, of ${views.length} in all`,
      `the sample shows ${findings.size} distinct findings; pictures and list.json: ${folder}`,
      ...perSite(sample, describeSample),
      ...sample.filter((entry) => entry.label && !isReal(entry)).map(describeFalse),
      ...scans.flatMap(({ failures }) => failures),
    ],
  };
}
