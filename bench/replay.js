// Runs the gate on each commit of a range against its parent, and lists those that do not pass.
// Usage: node bench/replay.js REPOSITORY FROM..TO --out DIR

import { resolve } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { blocks } from '../dist/index.js';
import { checkInto, countCheckedPages } from './lib/cli.js';

const program = new Command()
  .argument('<repository>')
  .argument('<range>')
  .requiredOption(
    '--out <dir>',
    'keeps a report for each commit. One that is there is not run again',
  )
  .parse();
const [cwd, range] = program.args;

function reportOf(commit) {
  const out = resolve(program.opts().out, commit);
  return checkInto(out, cwd, ['--base', `${commit}^`, '--head', commit]);
}

const log = ['log', '--first-parent', '--reverse', '--format=%h %s', range];
const verdicts = { pass: 0, fail: 0, incomplete: 0 };
for (const line of (await execa('git', log, { cwd, lines: true })).stdout) {
  const report = await reportOf(line.split(' ')[0]);
  const seconds = Math.max(...report.trace.map(({ ms }) => ms)) / 1000;
  verdicts[report.verdict]++;
  console.log(
    `${report.verdict}, ${countCheckedPages(report)} pages, ${seconds.toFixed(0)} s: ${line}`,
  );
  for (const { id, rule, message } of report.findings.filter((f) => blocks(f, report.failOn))) {
    console.log(`    ${id} ${rule}: ${message}`);
  }
  for (const { subject, reason } of report.coverage.filter(({ state }) => state === 'failed')) {
    console.log(`    ${subject}: ${reason}`);
  }
}
console.log(verdicts);
