import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { checkAfresh, countCheckedPages } from '../lib/cli.js';
import {
  count,
  describeFailures,
  describeFinding,
  newFindings,
  perSite,
  progress,
} from '../lib/results.js';
import { listPages, routeOf } from '../lib/sites.js';

// Each turn is an idle run and a busy one. The large sites get few turns, to keep this affordable.
const SMALL_SITE_TURNS = Array(4).fill('sb-admin-2');
const TURNS = [...SMALL_SITE_TURNS, 'gentelella', ...SMALL_SITE_TURNS, 'gentelella-rtl'];

function planRuns({ sites, runs }) {
  const turns = TURNS.flatMap((name) => sites.filter((site) => site.name === name));
  return Array.from({ length: runs }, (_, index) => ({
    number: index + 1,
    site: turns[Math.floor(index / 2) % turns.length],
    busy: index % 2 === 1,
  }));
}

async function withBusyCores(work) {
  const spinners = Array.from({ length: availableParallelism() }, () =>
    execa(process.execPath, ['--eval', 'while (true);'], { reject: false }),
  );
  try {
    return await work();
  } finally {
    for (const spinner of spinners) spinner.kill();
    await Promise.all(spinners);
  }
}

async function runOnce(context, run) {
  const { site, number, busy } = run;
  const { root, prepare } = await context.repositoryOf(site);
  const routes = (await listPages(site, root)).map((page) => routeOf(site, page));
  await prepare(undefined, routes);
  const work = () => checkAfresh(context, root, join(context.out, 'stability', `${number}`));
  const { report, ms } = await (busy ? withBusyCores(work) : work());
  const label = `run ${number} (${site.name}, ${busy ? 'busy' : 'idle'})`;
  const findings = newFindings(report);
  // A page that was skipped proves nothing about flakes, so it counts like one that failed.
  const unchecked = routes.length - countCheckedPages(report);
  progress(`stability: ${label}: ${findings.length} new in ${Math.round(ms / 1000)} s`);
  const problems = [...findings.map(describeFinding), ...describeFailures(report)];
  return {
    ...run,
    pages: routes.length,
    findings: findings.length,
    unchecked,
    problems: problems.map((problem) => `${label}: ${problem}`),
  };
}

const total = (results, key) => results.reduce((sum, result) => sum + result[key], 0);

function describeRuns(results) {
  const runs = `${results.length} runs (${count(results, ({ busy }) => busy)} busy)`;
  const pages = `${total(results, 'unchecked')} of ${total(results, 'pages')} pages`;
  return `${total(results, 'findings')} new findings in ${runs}; ${pages} failed or skipped`;
}

export async function stability(context) {
  const results = [];
  for (const run of planRuns(context)) results.push(await runOnce(context, run));
  return {
    title: 'The same commit against itself',
    figure: describeRuns(results),
    target: 'no new finding, with every page rendered',
    met: total(results, 'findings') === 0 && total(results, 'unchecked') === 0,
    details: [...perSite(results, describeRuns), ...results.flatMap(({ problems }) => problems)],
  };
}
