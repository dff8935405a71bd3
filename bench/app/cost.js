import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMsOfTree, proportionalBytesOfTree } from '../lib/process-tree.js';
import { median } from '../lib/timing.js';
import { onStage, support } from './stage.js';

const { PLAIN_SITE, REVIEW_ONLY, script, style } = support;
const SAMPLE_MS = 100;
const UNFINISHED = /incomplete|could not/i;

function small(files, change) {
  return (hub) => {
    const repository = hub.addRepository('acme/cost', { files, private: true });
    return { repository, push: (branch) => repository.push(branch, change(true)) };
  };
}

function lastCommitOf(dir) {
  return (hub) => {
    const repository = hub.addRepository('acme/cost', { private: true });
    const { git } = repository;
    git.run(['fetch', '-q', '--update-shallow', dir, 'HEAD:refs/heads/given']);
    git.setRef('refs/heads/main', git.run(['rev-parse', 'given~']));
    const push = (branch) => {
      const head = git.commitTree('given^{tree}', ['main'], branch);
      git.setRef(`refs/heads/${branch}`, head);
      return head;
    };
    return { repository, push };
  };
}

/** From the delivery until the queue is empty. */
export async function measureRun({ hub, server }, { repository, push }, branch, minutes) {
  const head = push(branch);
  const event = repository.pullEvent(repository.openPull({ branch }));
  const { pid } = server.child;
  const start = performance.now();
  const cost = { cpuMs: 0, bytes: 0 };
  let before = cpuMsOfTree(pid);
  await hub.deliver('pull_request', event);
  while (!cost.check || (await server.depth()) > 0) {
    await sleep(SAMPLE_MS);
    cost.ms = performance.now() - start;
    if (cost.ms > minutes * 60_000) throw new Error(`The run did not end:\n${server.log}`);
    const now = cpuMsOfTree(pid) ?? before;
    // The sum falls when a sandbox ends, since nothing waits for its processes.
    cost.cpuMs += Math.max(now - before, 0) || 0;
    before = now;
    cost.bytes = Math.max(cost.bytes, proportionalBytesOfTree(pid).bytes);
    cost.check = repository.checks(head).find(({ conclusion }) => conclusion);
  }
  return cost;
}

async function measureKind(stage, name, prepare, { runs, minutes }) {
  const subject = prepare(stage.hub);
  const idle = proportionalBytesOfTree(stage.server.child.pid).bytes;
  const costs = [];
  for (let run = 1; run <= runs; run++)
    costs.push(await measureRun(stage, subject, `change-${run}`, minutes));
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
  const describe = ({ ms, cpuMs, bytes }) =>
    `${(ms / 1000).toFixed(1)} s, ${(cpuMs / 1000).toFixed(1)} s of CPU, ${megabytes(bytes)} at most`;
  const middle = (field) => median(costs.map((cost) => cost[field]));
  return {
    title: `Cost of one run, ${name}`,
    figure: describe({ ms: middle('ms'), cpuMs: middle('cpuMs'), bytes: middle('bytes') }),
    target: 'every run is complete',
    met: costs.every(({ check }) => !UNFINISHED.test(check.output.title)),
    details: [
      `The median of ${runs}. The idle server holds ${megabytes(idle)} of that`,
      ...costs.map((cost) => `${describe(cost)}: ${cost.check.output.title}`),
    ],
  };
}

export async function* benchCost(options) {
  const { repository: dir, logs } = options;
  // Only a given repository may have something to install.
  const installs = { LOOKGATE_REGISTRY: process.env.LOOKGATE_REGISTRY };
  const kinds = [
    ['review-only', small(REVIEW_ONLY, script)],
    ['plain-site', small(PLAIN_SITE, style)],
    ...(dir ? [[basename(dir), lastCommitOf(dir), installs]] : []),
  ];
  for (const [name, prepare, env] of kinds)
    yield onStage({ name, logs, env }, (stage) => measureKind(stage, name, prepare, options));
}
