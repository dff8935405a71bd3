// Runs the gate on each commit of a range against its parent, and lists those that do not pass.
// Usage: node bench/replay.js REPOSITORY FROM..TO --out DIR [--audit]

import { resolve } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { blocks } from '../dist/index.js';
import { auditSkips, skipsPages } from './lib/audit.js';
import { checkInto, countCheckedPages } from './lib/cli.js';

const program = new Command()
  .argument('<repository>')
  .argument('<range>')
  .requiredOption(
    '--out <dir>',
    'keeps a report for each commit. One that is there is not run again',
  )
  .option('--audit', 'where pages were skipped as unchanged, check them all and list what is new')
  .parse();
const [cwd, range] = program.args;

function reportOf(commit, flags = []) {
  const out = resolve(program.opts().out, [commit, ...flags].join(''));
  return checkInto(out, cwd, ['--base', `${commit}^`, '--head', commit, ...flags]);
}

const audited = { commits: 0, skipped: 0, wronglySkipped: 0, notCompared: 0 };

async function audit(commit, report) {
  const { skipped, wrong, notCompared } = auditSkips(
    report,
    await reportOf(commit, ['--all-pages']),
  );
  audited.commits++;
  audited.skipped += skipped.length;
  audited.wronglySkipped += wrong.length;
  audited.notCompared += notCompared.length;
  console.log(`    audit: ${wrong.length} of ${skipped.length} skipped pages have a new finding`);
  for (const { route, findings } of wrong) {
    for (const { rule, message } of findings)
      console.log(`    WRONGLY SKIPPED ${route}: ${rule}: ${message}`);
  }
  for (const route of notCompared) console.log(`    NOT COMPARED ${route}`);
}

const log = ['log', '--first-parent', '--reverse', '--format=%h %s', range];
const verdicts = { pass: 0, fail: 0, incomplete: 0 };
for (const line of (await execa('git', log, { cwd, lines: true })).stdout) {
  const [commit] = line.split(' ');
  const report = await reportOf(commit);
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
  if (program.opts().audit && skipsPages(report)) await audit(commit, report);
}
console.log(verdicts);
if (program.opts().audit) console.log(audited);
if (audited.wronglySkipped + audited.notCompared > 0) process.exitCode = 1;
