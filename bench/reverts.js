// Reverts real commits that fixed a visible defect, and scores whether the gate blocks, and where.
// Usage: node bench/reverts.js REPOSITORIES CASES.json --out DIR. README.md describes the cases.

import { appendFile, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { blocks } from '../dist/index.js';
import { checkInto } from './lib/cli.js';
import { scoreLine } from './lib/decoys.js';
import { writeConfig } from './lib/repository.js';
import {
  count,
  describeAtLine,
  describeFailures,
  indent,
  newFindings,
  RULES_BY_KIND,
  share,
} from './lib/results.js';

const program = new Command()
  .argument('<repositories>', 'a folder of git repositories, which are only read')
  .argument('<cases>', 'a JSON file')
  .requiredOption('--out <dir>', 'keeps a report for each case. One that is there is not run again')
  .option('--case <pattern>', 'only the cases whose name matches', '.')
  .parse();
const [repositories, casesFile] = program.args;

/** Leaves the fix as HEAD and its parent's files in the working tree, and gives that change. */
async function revert(root, { repository, commit, config }) {
  const git = (...args) => execa('git', args, { cwd: root });
  await git(
    'clone',
    '--quiet',
    '--shared',
    '--no-checkout',
    resolve(repositories, repository),
    '.',
  );
  await git('checkout', '--quiet', '--detach', commit);
  await git('read-tree', '--reset', '-u', 'HEAD^');
  if (config) {
    await appendFile(join(root, '.git', 'info', 'exclude'), '.lookgate/\n');
    await writeConfig(root, config);
  }
  return (await git('diff', '--cached', '--unified=0', '--ignore-all-space', '--no-prefix')).stdout;
}

async function runCase(entry) {
  const out = resolve(program.opts().out, entry.name);
  const root = await mkdtemp(join(tmpdir(), 'lookgate-revert-'));
  try {
    const patch = await revert(root, entry);
    return { patch, report: await checkInto(out, root, ['--base', 'HEAD']) };
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

function scoreLocation(location, patch, guilty) {
  const score = scoreLine(location, patch);
  if (score !== 'right' || !guilty) return score;
  const holds = ({ path, line = 1, endLine = Infinity }) =>
    path === location.path && line <= location.line && location.endLine <= endLine;
  return guilty.some(holds) ? 'right' : 'wrong';
}

/** One wrong line makes the score wrong, whatever the defect's other findings say. */
function scoreLines(findings, patch, guilty) {
  const scores = findings.map(({ location }) => scoreLocation(location, patch, guilty));
  return ['wrong', 'right'].find((score) => scores.includes(score)) ?? 'none';
}

function scoreCase({ name, kind, defect, guilty }, { patch, report }) {
  const isBlocker = (finding) => blocks(finding, report.failOn);
  const found = newFindings(report);
  const own = found.filter(({ rule }) => RULES_BY_KIND[kind].includes(rule));
  const blockers = own.filter(isBlocker);
  const unblocked = own.length > 0 ? 'warned' : 'missed';
  const shown = found.filter((finding) => own.includes(finding) || isBlocker(finding));
  return {
    name,
    defect,
    outcome: blockers.length > 0 ? 'blocked' : unblocked,
    line: scoreLines(blockers.length > 0 ? blockers : own, patch, guilty),
    details: [
      ...shown.map((finding) => `${finding.severity} ${describeAtLine(finding)}`),
      ...describeFailures(report),
    ],
  };
}

function printTotals(results) {
  const measures = [
    ['Blocked', ({ outcome }) => outcome === 'blocked'],
    [
      'Blocked, on the right line',
      ({ outcome, line }) => outcome === 'blocked' && line === 'right',
    ],
    ['Warned only', ({ outcome }) => outcome === 'warned'],
    ['Missed', ({ outcome }) => outcome === 'missed'],
    ['Wrong line', ({ line }) => line === 'wrong'],
  ];
  for (const [title, test] of measures) {
    console.log(`${title}: ${share(count(results, test), results.length)}`);
  }
}

const pattern = new RegExp(program.opts().case);
const results = [];
for (const entry of JSON.parse(await readFile(casesFile, 'utf8'))) {
  if (!pattern.test(entry.name)) continue;
  const result = scoreCase(entry, await runCase(entry));
  console.log(`${result.name}: ${result.outcome}, line ${result.line}: ${result.defect}`);
  for (const line of indent(result.details)) console.log(line);
  results.push(result);
}
printTotals(results);
