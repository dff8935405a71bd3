// Times `lookgate check --only review` against ESLint, and checks that a killed run resumes.

import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { program } from 'commander';
import { execa } from 'execa';
import { CLI } from './lib/cli.js';
import { median } from './lib/timing.js';

const MIN_LINES = 50_000;
const MIN_SPEED_UP = 5;
const POLL_MS = 10;

program
  .argument('<repository>', 'its last commit is the change, and is checked out')
  .argument('<eslint>', 'a folder where eslint, @eslint/js and globals are installed')
  .option('--runs <count>', 'pairs of runs, taken in turn', Number, 5)
  .parse();
const [cwd, eslintFolder] = program.args.map((path) => resolve(path));
const scratch = mkdtempSync(join(tmpdir(), 'review-speed-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function newCache() {
  return mkdtempSync(join(scratch, 'cache-'));
}

function startReview(cache) {
  const args = ['check', '--only', 'review', '--base', 'HEAD~', '--head', 'HEAD'];
  const output = ['--format', 'json', '--out', join(scratch, 'out')];
  // A killed run cannot remove its own scratch folder, so that goes inside ours.
  const env = { LOOKGATE_CACHE_DIR: cache, LOOKGATE_MODEL: undefined, TMPDIR: scratch };
  return execa(process.execPath, [CLI, ...args, ...output], { cwd, env, reject: false });
}

async function review(cache) {
  const { stdout, stderr, durationMs } = await startReview(cache);
  if (!stdout) throw new Error(`lookgate gave no report:\n${stderr}`);
  return { report: JSON.parse(stdout), ms: durationMs };
}

function prepareEslint(files) {
  const require = createRequire(join(eslintFolder, 'index.js'));
  const pathOf = (name) => JSON.stringify(require.resolve(name));
  const config = join(scratch, 'eslint.config.cjs');
  writeFileSync(
    config,
    `module.exports = [
      require(${pathOf('@eslint/js')}).configs.recommended,
      { languageOptions: { globals: require(${pathOf('globals')}).node } },
    ];`,
  );
  const bin = join(dirname(require.resolve('eslint/package.json')), 'bin/eslint.js');
  const args = [bin, '--config', config, '--format', 'json', ...files];
  async function lint() {
    const { stdout, stderr, durationMs } = await execa(process.execPath, args, {
      cwd,
      reject: false,
    });
    if (!stdout || JSON.parse(stdout).length !== files.length) {
      throw new Error(`ESLint did not lint every file:\n${stderr}`);
    }
    return durationMs;
  }
  return { lint, version: require('eslint/package.json').version };
}

/** A result that is worked out again is written again, and so gets a new stamp. */
function listStored(cache) {
  const names = readdirSync(cache, { recursive: true }).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => {
    const { size, mtimeMs } = statSync(join(cache, name));
    // The kill may fall between making a file and filling it.
    return size > 0 ? `${name} ${mtimeMs}` : [];
  });
}

async function killAndResume(total) {
  const cache = newCache();
  const run = startReview(cache);
  const watch = setInterval(() => {
    if (listStored(cache).length >= total / 2) run.kill('SIGKILL');
  }, POLL_MS);
  const { isTerminated } = await run;
  clearInterval(watch);
  const finished = listStored(cache);
  const { report } = await review(cache);
  const after = new Set(listStored(cache));
  const repeated = finished.filter((stamp) => !after.has(stamp)).length;
  return { isTerminated, finished: finished.length, repeated, report };
}

async function readDiff() {
  const { stdout } = await execa('git', ['diff', '--numstat', '-z', '-M', 'HEAD~', 'HEAD'], {
    cwd,
  });
  const rows = [...stdout.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g)];
  const counts = rows.flatMap(([, added, removed]) => [Number(added) || 0, Number(removed) || 0]);
  return { paths: rows.map((row) => row[3]), lines: counts.reduce((sum, count) => sum + count, 0) };
}

function print(isMet, text) {
  console.log(`${isMet ? 'met   ' : 'MISSED'}  ${text}`);
  if (!isMet) process.exitCode = 1;
}

const diff = await readDiff();
print(diff.lines >= MIN_LINES, `${diff.lines} changed lines in ${diff.paths.length} files`);

const fullCache = newCache();
const { report } = await review(fullCache);
const states = new Map(report.coverage.map(({ subject, state }) => [subject, state]));
const checked = diff.paths.filter((path) => states.get(path) === 'checked');
const skipped = diff.paths.filter((path) => states.get(path) === 'skipped');
print(
  checked.length + skipped.length === diff.paths.length,
  `${checked.length} files checked and ${skipped.length} skipped; ${report.findings.length} findings`,
);

const total = listStored(fullCache).length;
const resumed = await killAndResume(total);
const isSame = isDeepStrictEqual(resumed.report.findings, report.findings);
print(
  resumed.isTerminated && resumed.repeated === 0 && isSame,
  `killed after ${resumed.finished} of ${total} results, of which ${resumed.repeated} were repeated`,
);

// ESLint gets only the files that it can read, which is in its favour.
const scripts = checked.filter((path) => /\.[cm]?js$/.test(path));
const eslint = prepareEslint(scripts);
const times = { ours: [], eslint: [] };
for (let run = 0; run < program.opts().runs; run++) {
  times.ours.push((await review(newCache())).ms);
  times.eslint.push(await eslint.lint());
}
const [ours, theirs] = [median(times.ours), median(times.eslint)].map(Math.round);
print(
  theirs / ours >= MIN_SPEED_UP,
  `${ours} ms, against ${theirs} ms for ESLint ${eslint.version} on ${scripts.length} scripts: ` +
    `${(theirs / ours).toFixed(1)} times as fast`,
);
console.log(`        ${Math.round((await review(fullCache)).ms)} ms with every result stored`);
