// Reverts real commits that fixed a visible defect, and scores whether the gate blocks, and where.
// Usage: node bench/reverts.js REPOSITORIES CASES.json --out DIR. README.md describes the cases.

import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { blocks } from '../dist/index.js';
import { checkClone, chooseCases } from './lib/clones.js';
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

/** Leaves the fix as HEAD and its parent's files in the working tree, and gives that change. */
async function revert(root, { repository, commit, config }) {
  const git = (...args) => execa('git', args, { cwd: root });
  await git('clone', '--quiet', '--shared', '--no-checkout', repository, '.');
  await git('checkout', '--quiet', '--detach', commit);
  await git('read-tree', '--reset', '-u', 'HEAD^');
  if (config) {
    await appendFile(join(root, '.git', 'info', 'exclude'), '.lookgate/\n');
    await writeConfig(root, config);
  }
  return (await git('diff', '--cached', '--unified=0', '--ignore-all-space', '--no-prefix')).stdout;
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

const results = [];
for (const entry of await chooseCases()) {
  const [patch, report] = await checkClone(entry, revert);
  const result = scoreCase(entry, { patch, report });
  console.log(`${result.name}: ${result.outcome}, line ${result.line}: ${result.defect}`);
  for (const line of indent(result.details)) console.log(line);
  results.push(result);
}
printTotals(results);
