import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { fix } from '../dist/index.js';
import { loadCases } from './lib/cases.js';
import { checkAfresh } from './lib/cli.js';
import { amongDecoys } from './lib/decoys.js';
import { BASE_BRANCH, createRepository } from './lib/repository.js';
import {
  count,
  describeFailures,
  describeFinding,
  newFindings,
  perSite,
  printMeasure,
  progress,
  RULES_BY_KIND,
  share,
} from './lib/results.js';
import { chooseSites, routeOf } from './lib/sites.js';
import { findUndoing } from './lib/undoing.js';
import { showsFault } from './measures/faults.js';

const TARGET_SHARE = 0.7;
const FIX_BRANCH = 'fixed';
const { overflow, overlap, distortion, contrast } = RULES_BY_KIND;
const RULES = [
  ...overflow,
  ...overlap,
  ...distortion,
  ...contrast,
  'orphan-wrap',
  'breakpoint-gap',
];

const toPath = (path) => resolve(path);
const program = new Command('bench:fix')
  .description('Measures how many seeded faults are repaired with no model.')
  .requiredOption('--sites <dir>', 'the folder that holds the unpacked corpus sites', toPath)
  .requiredOption('--out <dir>', 'where to keep each diff and report', toPath)
  .option('--site <names>', 'only these sites, comma-separated')
  .option('--case <regex>', 'only the faults whose site/name matches', '.')
  .parse();
const options = program.opts();

const rulesOf = (fault) => [fault.rule].flat();

function whyUnfixed(fault, report) {
  const finding = newFindings(report).find(
    ({ rule, views }) =>
      rulesOf(fault).includes(rule) && views.some((view) => showsFault(view, fault)),
  );
  if (!finding) return 'the gate missed it';
  const outcome = report.fix?.outcomes.find(({ id }) => id === finding.id);
  return outcome?.state === 'fixed' ? undefined : (outcome?.reason ?? 'no fix was sought');
}

/** A fix fails if a defect is left that it did not list as unfixed. A repair leaves no blocker. */
function judgeFresh(fault, report, fresh, unfixed) {
  const left = newFindings(fresh).filter(({ rule }) => rule !== 'visual-change');
  const admitted = report.fix.outcomes.filter(({ state }) => state === 'unfixed');
  const surprises = left.filter((finding) => !admitted.some(({ id }) => id === finding.id));
  const failure = [...surprises.map(describeFinding), ...describeFailures(fresh)].join('; ');
  const isWhole =
    fresh.verdict === 'pass' && !left.some(({ rule }) => rulesOf(fault).includes(rule));
  const rest = isWhole ? undefined : `left: ${left.map(describeFinding).join('; ')}`;
  return { failure, unfixed: unfixed ?? rest };
}

/** Leaves the repository on a commit of the change, or on its fix. */
async function repair(fault, { root, git, prepare }, scratch) {
  const original = fault.copyOf ? [routeOf(fault.site, fault.copyOf)] : [];
  await prepare(amongDecoys(fault), [fault.route, ...original]);
  await git('checkout', '--quiet', '--detach');
  await git('commit', '--quiet', '--message', 'Change the site');
  const out = join(options.out, fault.id);
  const report = await fix({ cwd: root, base: BASE_BRANCH, branch: FIX_BRANCH, out });
  const unfixed = whyUnfixed(fault, report);
  if (!report.fix?.commit) return { unfixed };

  const diff = async (...args) => `${(await git('diff', ...args)).stdout}\n`;
  await mkdir(dirname(out), { recursive: true });
  // A line of context may be a whole minified style sheet.
  const patch = await diff('--unified=0', 'HEAD', FIX_BRANCH);
  await writeFile(`${out}.diff`, patch);
  const undoing = findUndoing(await diff('--unified=0', BASE_BRANCH, 'HEAD'), patch);

  await git('checkout', '--quiet', '--detach', FIX_BRANCH);
  await git('branch', '--quiet', '-D', FIX_BRANCH);
  const { report: fresh } = await checkAfresh({ scratch }, root, join(out, 'fresh'));
  return { isOffered: true, undoing, ...judgeFresh(fault, report, fresh, unfixed) };
}

function problemOf({ unfixed, undoing, failure }) {
  if (undoing) return `REVERT: ${undoing}`;
  if (failure) return `FAILS A FRESH CHECK: ${failure}`;
  return unfixed && `unrepaired: ${unfixed}`;
}

const countRepaired = (results) => count(results, (result) => !problemOf(result));
const describeRepaired = (results) => `${share(countRepaired(results), results.length)} repaired`;

function summarise(results) {
  const offered = results.filter(({ isOffered }) => isOffered);
  const reverts = count(offered, ({ undoing }) => undoing);
  const failures = count(offered, ({ failure }) => failure);
  return {
    title: 'Seeded layout and contrast faults',
    figure: describeRepaired(results),
    target: 'at least 70% repaired, none by a revert, and every fix passes a fresh check',
    met: countRepaired(results) >= TARGET_SHARE * results.length && reverts + failures === 0,
    details: [
      `of ${offered.length} offered fixes, ${reverts} are reverts and ${failures} fail a fresh check`,
      ...perSite(results, describeRepaired),
      ...results.filter(problemOf).map((result) => `${result.id}: ${problemOf(result)}`),
    ],
  };
}

const scratch = await mkdtemp(join(tmpdir(), 'lookgate-bench-'));
try {
  const results = [];
  for (const site of chooseSites(options.site)) {
    const all = await loadCases('faults', [site], new RegExp(options.case));
    const faults = all.filter((fault) => RULES.includes(rulesOf(fault)[0]));
    if (faults.length === 0) continue;
    const repository = await createRepository(site, options.sites, join(scratch, site.name));
    for (const fault of faults) {
      const result = { ...fault, ...(await repair(fault, repository, scratch)) };
      await repository.git('checkout', '--quiet', '--force', BASE_BRANCH);
      progress(`${fault.id}: ${problemOf(result) ?? 'repaired'}`);
      results.push(result);
    }
  }
  if (results.length === 0) throw new Error('--site and --case leave nothing to measure.');
  const measure = summarise(results);
  printMeasure(measure);
  if (!measure.met) process.exitCode = 1;
} finally {
  await rm(scratch, { recursive: true, force: true });
}
