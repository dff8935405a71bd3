// Tries inputs just past each limit, then the usual size against ten times it. See docs/limits.md.

import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { CLI } from './lib/cli.js';
import { GROWTH, REFUSALS } from './lib/limit-cases.js';
import { BASE_BRANCH, GIT_ENV } from './lib/repository.js';

const HEAP_MB = 512;
const TIME_CAP_SECONDS = 90;
const FACTOR = 10;

async function commit(root, files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  const git = execa({ cwd: root, env: GIT_ENV });
  await git`git add --all`;
  await git`git -c gc.auto=0 commit --quiet --allow-empty --message Change`;
}

/** One run of the CLI with an empty cache. GNU time gives its CPU time and its largest process. */
async function run({ base = {}, head, args }) {
  const scratch = await mkdtemp(join(tmpdir(), 'lookgate-limits-'));
  const [root, usage] = [join(scratch, 'project'), join(scratch, 'usage')];
  try {
    await execa('git', ['init', '--quiet', `--initial-branch=${BASE_BRANCH}`, root]);
    await commit(root, base);
    await execa('git', ['switch', '--quiet', '--create', 'change'], { cwd: root });
    await commit(root, head);
    const capped = ['timeout', `${TIME_CAP_SECONDS}`, process.execPath];
    const command = [...capped, `--max-old-space-size=${HEAP_MB}`, CLI, ...args];
    const { exitCode, all } = await execa('time', ['-qf', '%U %S %M', '-o', usage, ...command], {
      cwd: root,
      env: { LOOKGATE_CACHE_DIR: join(scratch, 'cache') },
      all: true,
      reject: false,
    });
    const [user, system, kilobytes] = (await readFile(usage, 'utf8')).split(' ').map(Number);
    return { exitCode, output: all, cpu: user + system, megabytes: kilobytes / 1024 };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

const costOf = ({ cpu, megabytes }) => `${cpu.toFixed(1)} s, ${Math.round(megabytes)} MB`;

function tell(isRight, row, output) {
  console.log(`${isRight ? 'ok    ' : 'WRONG '} ${row}`);
  if (isRight) return;
  console.log(output.slice(-600));
  process.exitCode = 1;
}

const { values } = parseArgs({ options: { only: { type: 'string', default: '' } } });
const isChosen = ({ name }) => new RegExp(values.only).test(name);

for (const { name, make, exitCode, says } of REFUSALS.filter(isChosen)) {
  const result = await run(await make());
  const isRight = result.exitCode === exitCode && says.test(result.output.replace(/\s+/g, ' '));
  tell(isRight, `${name}: exit ${result.exitCode}, ${costOf(result)}`, result.output);
}

for (const { name, make, usual } of GROWTH.filter(isChosen)) {
  const [small, large] = [await run(make(usual)), await run(make(usual * FACTOR))];
  const isRight =
    [small, large].every(({ exitCode }) => exitCode <= 1) &&
    large.cpu <= small.cpu * FACTOR &&
    large.megabytes <= small.megabytes * FACTOR;
  tell(isRight, `${name}: ${usual} ${costOf(small)}; ten times ${costOf(large)}`, large.output);
}
