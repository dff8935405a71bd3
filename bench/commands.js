// Times every command through each door that offers it. The method is in README.md.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { execa } from 'execa';
import { support } from './app/stage.js';
import { casesFor } from './commands/cases.js';
import { runNode } from './commands/cost.js';
import { timeAction, timeApp, timePublish } from './commands/github.js';
import { createInput, SIZES } from './commands/inputs.js';
import { LOCAL_DOORS } from './commands/local.js';
import { startServers } from './commands/servers.js';
import { CLI } from './lib/cli.js';
import { printMeasure } from './lib/results.js';
import { median } from './lib/timing.js';

const HELP_ROUNDS = 21;
const HELP_TARGET = 2;
const COMMANDS = ['help', ...Object.keys(casesFor(createInput(SIZES.small), {})), 'publish'];

const choice = (flags, about, choices) =>
  new Option(flags, about).choices(choices).default(choices, 'all');
const options = program
  .addOption(choice('--only <commands...>', 'the commands to time', COMMANDS))
  .addOption(
    choice('--door <doors...>', 'the doors', [...Object.keys(LOCAL_DOORS), 'action', 'app']),
  )
  .addOption(choice('--size <sizes...>', 'the inputs', Object.keys(SIZES)))
  .parse()
  .opts();
const isWanted = (command, door) => options.only.includes(command) && options.door.includes(door);

// Only the mock is ever asked.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI_|LOOKGATE_MODEL|GITHUB_)/.test(name)) delete process.env[name];
}

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

function printCost(labels, { ms, cpuMs }) {
  printRow([...labels, ...[ms, cpuMs].map((value) => `${(value / 1000).toFixed(2)} s`)]);
}

async function orFail(labels, work) {
  try {
    await work();
  } catch (error) {
    printRow([...labels, 'failed', '']);
    console.error(error.message);
    process.exitCode = 1;
  }
}

const timeRow = (labels, time) => orFail(labels, async () => printCost(labels, await time()));

async function timeHelp() {
  const run = async (...args) => (await execa(process.execPath, args)).durationMs;
  const rounds = [];
  while (rounds.length < HELP_ROUNDS) rounds.push([await run('-e', ''), await run(CLI, '--help')]);
  const [bare, help] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  const met = help / bare <= HELP_TARGET;
  printMeasure({
    title: '--help',
    figure: `${(help / bare).toFixed(2)} times a bare Node start`,
    target: `at most ${HELP_TARGET} times`,
    met,
    details: [`${help.toFixed(0)} ms and ${bare.toFixed(0)} ms`],
  });
  if (!met) process.exitCode = 1;
}

/** Some commands write to the project, so each run has a clone of its own. */
async function inClone(hub, scratch, work) {
  const folder = await mkdtemp(join(scratch, 'run-'));
  const cwd = join(folder, 'project');
  await execa('git', ['clone', '--quiet', '--branch', 'change', hub.git.dir, cwd]);
  try {
    return await work({ cwd, env: { LOOKGATE_CACHE_DIR: join(folder, 'cache') } });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function timeLocalDoors(size, cases, withClone) {
  for (const [name, { prepare, env, exits, isSizeless, ...inputs }] of Object.entries(cases)) {
    if (isSizeless && size !== options.size[0]) continue;
    for (const door of Object.keys(inputs).filter((each) => isWanted(name, each))) {
      await timeRow([name, door, isSizeless ? 'none' : size], () =>
        withClone(async (clone) => {
          const place = { cwd: clone.cwd, env: { ...clone.env, ...env }, exits };
          if (prepare) await runNode(CLI, prepare, place);
          return LOCAL_DOORS[door](name, inputs[door], place);
        }),
      );
    }
  }
}

async function timeSize(size, scratch) {
  const input = createInput(SIZES[size]);
  const servers = await startServers(input);
  const hub = await support.startGitHub({ files: input.base, private: true });
  const withClone = (work) => inClone(hub, scratch, work);
  try {
    hub.push('change', input.change);
    const pull = hub.openPull({ branch: 'change' });
    await timeLocalDoors(size, casesFor(input, servers), withClone);
    if (isWanted('check', 'action')) {
      await orFail(['check', 'action', size], async () => {
        for await (const [step, cost] of timeAction(hub, pull, scratch)) {
          printCost([`check: ${step}`, 'action', size], cost);
        }
      });
    }
    if (isWanted('check', 'app')) await timeRow(['check', 'app', size], () => timeApp(input));
    if (isWanted('publish', 'cli')) {
      await timeRow(['publish', 'cli', size], () => withClone((place) => timePublish(hub, place)));
    }
  } finally {
    servers.close();
    await hub.close();
  }
}

if (isWanted('help', 'cli')) await timeHelp();
const scratch = await mkdtemp(join(tmpdir(), 'lookgate-bench-'));
try {
  printRow(['Command', 'Door', 'Input', 'Wall', 'CPU']);
  console.log('|---|---|---|---|---|');
  for (const size of options.size) await timeSize(size, scratch);
} finally {
  await rm(scratch, { recursive: true, force: true });
}
