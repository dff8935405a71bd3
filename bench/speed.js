import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { execaNode } from 'execa';
import { serveFolder } from '../dist/site/serve.js';
import { CLI, countCheckedPages } from './lib/cli.js';
import { BASE_BRANCH } from './lib/repository.js';
import { describeFailures, printMeasure, progress } from './lib/results.js';
import { chooseSites } from './lib/sites.js';
import { median, millisecondsOf, seconds } from './lib/timing.js';
import { openPeer, PEERS, requirePeers } from './speed/peers.js';
import { openApp, openSite } from './speed/subjects.js';

const CASES = {
  restyle: { title: 'A stylesheet change, cold cache', target: 3 },
  retouch: { title: 'A second push', target: 2 },
  reword: { title: 'A change to one page, cold cache', target: 12 },
};

const toPath = (path) => resolve(path);
const options = new Command('bench')
  .description('Times Lookgate beside Playwright Test and BackstopJS.')
  .option('--sites <dir>', 'the folder that holds the unpacked corpus sites', toPath)
  .option('--site <names>', 'these sites, comma-separated', 'sb-admin-2')
  .option('--pages <count>', 'at most so many pages of a site', Number, 14)
  .option('--rounds <count>', 'how often each is timed', Number, 3)
  .option('--app <repository>', 'a built app in place of the sites', toPath)
  .option('--dist <dir>', 'where its build writes its pages', 'dist')
  .option('--stylesheet <file>', 'its stylesheet that every page loads')
  .option('--source <file>', 'the source of one of its pages')
  .option('--word <text>', 'a text in that source')
  .parse()
  .opts();

async function timeLookgate({ root, changes, apply }, scratch) {
  const newCache = () => mkdtemp(join(scratch, 'cache-'));
  async function check(edits, cache) {
    await apply(edits);
    const args = [
      'check',
      '--base',
      BASE_BRANCH,
      '--format',
      'json',
      '--out',
      join(scratch, 'out'),
    ];
    const env = { LOOKGATE_CACHE_DIR: cache };
    const ran = await execaNode(CLI, args, { cwd: root, env, reject: false });
    if (!ran.stdout) throw new Error(`lookgate check gave no report:\n${ran.stderr}`);
    const report = JSON.parse(ran.stdout);
    // A run that left pages out would be fast for the wrong reason.
    if (report.verdict === 'incomplete') throw new Error(describeFailures(report).join('\n'));
    return {
      ms: ran.durationMs,
      outcome: `${report.verdict}, ${countCheckedPages(report)} checked`,
    };
  }
  const cache = await newCache();
  return {
    restyle: await check(changes.restyle, cache),
    retouch: await check([...changes.restyle, ...changes.retouch], cache),
    reword: await check(changes.reword, await newCache()),
  };
}

/** A peer keeps nothing between pushes but the base's pictures, so one head run stands for both. */
async function timePeer(peer, { changes, apply, install, build }) {
  let opened;
  async function run(side, edits) {
    await apply(edits);
    let site;
    const building = await millisecondsOf(async () => {
      if (side === 'base') await install();
      site = await build();
    });
    opened ??= await openPeer(peer, site.routes);
    const server = await serveFolder(site.webRoot);
    const { ms, outcome } = await opened.run(side, server.origin).finally(server.close);
    return { ms: building + ms, outcome };
  }
  try {
    const base = await run('base', []);
    const head = await run('head', changes.restyle);
    const reworded = await run('head', changes.reword);
    const afterBase = ({ ms, outcome }) => ({ ms: base.ms + ms, outcome });
    return { restyle: afterBase(head), retouch: head, reword: afterBase(reworded) };
  } finally {
    await opened?.close();
  }
}

function summarise(subject, rounds, name) {
  const { title, target } = CASES[name];
  const tools = Object.keys(rounds[0]).map((tool) => {
    const runs = rounds.map((round) => round[tool][name]);
    return { tool, runs, ms: median(runs.map(({ ms }) => ms)) };
  });
  const [ours, ...peers] = tools;
  const ratio = Math.min(...peers.map(({ ms }) => ms)) / ours.ms;
  const describeRun = ({ ms, outcome }) => `${seconds(ms)}: ${outcome}`;
  return {
    title: `${subject.name}. ${title}`,
    figure: `${ratio.toFixed(2)} times as fast as the faster peer`,
    target: `${target} times`,
    met: ratio >= target,
    details: tools.map(
      ({ tool, runs, ms }) => `${tool}: ${seconds(ms)} (${runs.map(describeRun).join('; ')})`,
    ),
  };
}

async function measure(subject, scratch) {
  const rounds = [];
  // In turns, so that other load on the machine slows all alike.
  while (rounds.length < options.rounds) {
    const round = { Lookgate: await timeLookgate(subject, scratch) };
    for (const peer of PEERS) round[peer.name] = await timePeer(peer, subject);
    progress(`${subject.name}: round ${rounds.push(round)} of ${options.rounds}`);
  }
  for (const name of Object.keys(CASES)) {
    const summary = summarise(subject, rounds, name);
    printMeasure(summary);
    if (!summary.met) process.exitCode = 1;
  }
}

requirePeers();
if (!options.sites && !options.app) throw new Error('Give --sites DIR or --app REPOSITORY.');
const scratch = await mkdtemp(join(tmpdir(), 'lookgate-bench-'));
try {
  if (options.app) await measure(await openApp(options, scratch), scratch);
  for (const site of options.app ? [] : chooseSites(options.site)) {
    await measure(await openSite(site, options, scratch), scratch);
  }
} finally {
  await rm(scratch, { recursive: true, force: true });
}
