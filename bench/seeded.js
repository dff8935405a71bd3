// Seeds changes into real apps, runs the gate with no config, and scores blocks, lines and pages.
// Usage: node bench/seeded.js REPOSITORIES CASES.json --out DIR. README.md describes the cases.

import { execa } from 'execa';
import { blocks } from '../dist/index.js';
import { checkClone, chooseCases } from './lib/clones.js';
import { scoreLine } from './lib/decoys.js';
import { applyEdits } from './lib/edits.js';
import {
  count,
  describeAtLine,
  describeFailures,
  indent,
  RULES_BY_KIND,
  share,
} from './lib/results.js';

/** Leaves the case in the working tree, and gives each fault with the patch of its own edits. */
async function seed(root, { name, repository, edits, faults = [] }) {
  const git = (...args) => execa('git', args, { cwd: root });
  await git('clone', '--quiet', repository, '.');
  await applyEdits(root, { name, edits });
  const seeded = [];
  for (const fault of faults) {
    await git('add', '--all');
    await applyEdits(root, { name, edits: fault.edits });
    await git('add', '--all', '--intent-to-add');
    const { stdout: patch } = await git('diff', '--unified=0', '--no-prefix');
    seeded.push({ ...fault, patch });
  }
  return seeded;
}

/** One wrong line makes the fault's score wrong, whatever its other findings say. */
function scoreFault(fault, faults, blockers) {
  const isOnPage = ({ views }) =>
    !fault.page || views.some(({ route, status }) => route === fault.page && status === 'new');
  const onPage = blockers.filter(isOnPage);
  const own = onPage.filter(({ rule }) => RULES_BY_KIND[fault.kind].includes(rule));
  const isAstray = ({ location }) =>
    faults.every(({ patch }) => scoreLine(location, patch) === 'wrong');
  const isRight = ({ location }) => scoreLine(location, fault.patch) === 'right';
  const score = { name: fault.name, blocked: own.length > 0 };
  if (onPage.some(isAstray)) return { ...score, line: 'wrong' };
  return { ...score, line: own.some(isRight) ? 'right' : 'none' };
}

function scoreCase(entry, { faults, report }) {
  const blockers = report.findings.filter((finding) => blocks(finding, report.failOn));
  const pages = report.coverage.filter(({ kind }) => kind === 'page');
  const checked = pages.filter(({ state }) => state === 'checked').map(({ subject }) => subject);
  const changed = [...(entry.pages ?? []), ...faults.flatMap(({ page }) => page ?? [])];
  return {
    name: entry.name,
    verdict: report.verdict,
    faults: faults.map((fault) => scoreFault(fault, faults, blockers)),
    pages: pages.length,
    checked,
    missed: changed.filter((page) => !checked.includes(page)),
    spare: checked.filter((page) => !changed.includes(page)),
    details: [...blockers.map(describeAtLine), ...describeFailures(report)],
  };
}

function printCase({ name, verdict, faults, pages, checked, missed, details }) {
  console.log(`${name}: ${verdict}, checked ${checked.length} of ${pages}: ${checked.join(' ')}`);
  const scores = faults.map(
    (fault) => `${fault.name}: ${fault.blocked ? 'blocked' : 'MISSED'}, line ${fault.line}`,
  );
  const skipped = missed.map((page) => `CHANGED BUT NOT CHECKED: ${page}`);
  for (const line of indent([...scores, ...skipped, ...indent(details)])) console.log(line);
}

function printTotals(results) {
  const harmless = results.filter(({ faults }) => faults.length === 0);
  const faults = results.flatMap((result) => result.faults);
  const isExact = ({ missed, spare }) => missed.length + spare.length === 0;
  const measures = [
    ['Harmless changes that passed', harmless, ({ verdict }) => verdict === 'pass'],
    ['Harmless changes that checked their own pages alone', harmless, isExact],
    ['Faults that blocked', faults, ({ blocked }) => blocked],
    ['Right line', faults, ({ line }) => line === 'right'],
    ['Wrong line', faults, ({ line }) => line === 'wrong'],
    ['Runs that left a changed page unchecked', results, ({ missed }) => missed.length > 0],
  ];
  for (const [title, items, test] of measures) {
    console.log(`${title}: ${share(count(items, test), items.length)}`);
  }
}

const results = [];
for (const entry of await chooseCases()) {
  const [faults, report] = await checkClone(entry, seed);
  const result = scoreCase(entry, { faults, report });
  printCase(result);
  results.push(result);
}
printTotals(results);
