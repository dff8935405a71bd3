// Reviews the history of real repositories, and scores the new findings against the labels.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from '../dist/index.js';

const USAGE = `Usage: node bench/review-precision.js [--show] FOLDER...

Each FOLDER is a clone, named as in bench/review-labels.json.
--show  Print the code around each unlabelled finding`;
const TARGET = 0.9;
const MISSING_FILE = /unable to read|has no blob/;
const CONTEXT_LINES = 5;

function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** The newest commits one by one, then all that came before them in strides. */
function listRanges(cwd, { head, consecutive, stride }) {
  const commits = git(cwd, 'rev-list', '--first-parent', head).trim().split('\n');
  const ranges = [];
  let index = 0;
  while (index < commits.length - 1) {
    const next = Math.min(index + (index < consecutive ? 1 : stride), commits.length - 1);
    ranges.push({ base: commits[next], head: commits[index] });
    index = next;
  }
  return ranges;
}

/** Gives nothing where the clone lacks a file, as a copy without its largest ones does. */
async function review(options) {
  try {
    const report = await check({ ...options, only: ['review'] });
    return report.coverage.some(({ reason = '' }) => MISSING_FILE.test(reason))
      ? undefined
      : report;
  } catch (error) {
    if (!MISSING_FILE.test(error.message)) throw error;
    return undefined;
  }
}

/** A finding that comes back in a later range counts once. */
async function reviewHistory(cwd, ranges, out) {
  const findings = new Map();
  const failures = [];
  for (const { base, head } of ranges) {
    const report = await review({ cwd, base, head, out });
    if (!report) {
      console.log(`left out ${base.slice(0, 8)}..${head.slice(0, 8)}: the clone lacks a file`);
      continue;
    }
    failures.push(...report.coverage.filter(({ state }) => state === 'failed'));
    for (const finding of report.findings) {
      if (finding.status === 'new') findings.set(finding.id, { ...finding, head });
    }
  }
  return { findings: [...findings.values()], failures };
}

function describe({ id, severity, rule, head, location }) {
  return `${id} ${severity} ${rule} ${head.slice(0, 8)}:${location?.path}:${location?.line}`;
}

function excerpt(cwd, { rule, head, location }) {
  if (!location || rule === 'no-secret') return '';
  const lines = git(cwd, 'show', `${head}:${location.path}`).split('\n');
  const from = Math.max(0, location.line - 1 - CONTEXT_LINES);
  return lines
    .slice(from, location.line + CONTEXT_LINES)
    .map((line, index) => `${from + index + 1 === location.line ? '>' : ' '} ${line}`)
    .join('\n');
}

function score(findings) {
  const worth = findings.filter(({ label }) => label?.worth).length;
  const errors = findings.filter(({ severity }) => severity === 'error');
  return {
    findings: findings.length,
    worth,
    percent: findings.length === 0 ? 0 : Math.round((1000 * worth) / findings.length) / 10,
    errors: errors.length,
    falseErrors: errors.filter(({ label }) => !label?.worth).length,
  };
}

function printScores(findings, key) {
  const names = [...new Set(findings.map((finding) => finding[key]))].sort();
  const rows = names.map((name) => [name, score(findings.filter((one) => one[key] === name))]);
  console.table({ ...Object.fromEntries(rows), all: score(findings) });
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { show: { type: 'boolean' }, help: { type: 'boolean' } },
    allowPositionals: true,
  });
  const known = JSON.parse(readFileSync(new URL('review-labels.json', import.meta.url), 'utf8'));
  const folders = positionals.map((folder) => resolve(folder));
  if (values.help || folders.length === 0 || folders.some((path) => !known[basename(path)])) {
    console.error(`${USAGE}\n\nKnown: ${Object.keys(known).join(', ')}`);
    return values.help ? 0 : 2;
  }

  const out = mkdtempSync(join(tmpdir(), 'lookgate-precision-'));
  process.on('exit', () => rmSync(out, { recursive: true, force: true }));
  const all = [];
  let failed = 0;
  for (const cwd of folders) {
    const repository = basename(cwd);
    const ranges = listRanges(cwd, known[repository]);
    const { findings, failures } = await reviewHistory(cwd, ranges, out);
    console.log(`${repository}: ${ranges.length} ranges, ${findings.length} new findings`);
    for (const { subject, reason } of failures) console.log(`failed ${subject}: ${reason}`);
    failed += failures.length;
    for (const finding of findings) {
      const label = known[repository].labels[finding.id];
      all.push({ ...finding, repository, label });
      if (label?.worth) continue;
      console.log(`${label ? 'noise' : 'unlabelled'} ${describe(finding)}`);
      if (values.show && !label) console.log(excerpt(cwd, finding));
    }
  }
  printScores(all, 'rule');
  printScores(all, 'repository');
  const { findings, worth, falseErrors } = score(all);
  return worth / findings >= TARGET && falseErrors === 0 && failed === 0 ? 0 : 1;
}

process.exitCode = await main();
