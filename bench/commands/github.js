// The doors that end on a pull request of the fake GitHub.

import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { measureRun } from '../app/cost.js';
import { onStage } from '../app/stage.js';
import { CLI } from '../lib/cli.js';
import { costOf, runNode } from './cost.js';

const APP_MINUTES = 3;

function variablesOf(hub) {
  return {
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_SERVER_URL: hub.url,
    GITHUB_API_URL: hub.url,
    GITHUB_GRAPHQL_URL: `${hub.url}/graphql`,
    GITHUB_TOKEN: hub.token(),
  };
}

export async function timePublish(hub, { cwd, env }) {
  const out = '../reviewed';
  await runNode(CLI, ['check', '--head', 'HEAD', '--out', out], { cwd, env, exits: [1] });
  const place = { cwd, env: { ...env, ...variablesOf(hub) } };
  return costOf(() => runNode(CLI, ['publish', out], place));
}

/** Yields each step of a pull request's gate with its cost. They share one shallow clone. */
export async function* timeAction(hub, pull, scratch) {
  const temp = await mkdtemp(join(scratch, 'runner-'));
  const cwd = await hub.clone({ ref: `refs/pull/${pull}/merge`, depth: 1 });
  const env = {
    ...variablesOf(hub),
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_RUN_ID: '7',
    RUNNER_TEMP: temp,
    LOOKGATE_CACHE_DIR: join(temp, 'cache'),
  };
  await writeFile(env.GITHUB_EVENT_PATH, JSON.stringify(hub.pullEvent(pull)));
  await writeFile(env.GITHUB_OUTPUT, '');
  await writeFile(env.GITHUB_STEP_SUMMARY, '');
  async function step(name, plan) {
    const place = { cwd, env: { ...env, LOOKGATE_PLAN: JSON.stringify(plan) } };
    return [name, await costOf(() => runNode(CLI, ['action', name], place))];
  }

  yield await step('prepare');
  const plan = JSON.parse(/^plan<<.*\n(.*)/m.exec(await readFile(env.GITHUB_OUTPUT, 'utf8'))[1]);
  for (const part of ['render', 'review']) {
    yield await step(part, { ...plan, out: join(temp, 'lookgate/parts', part) });
  }
  yield await step('merge', plan);
  const published = await step('publish', plan);
  requireBlocked(hub.checks(plan.head).at(-1));
  yield published;
}

function requireBlocked(check) {
  if (check?.conclusion === 'failure' && !/incomplete|could not/i.test(check.output.title)) return;
  throw new Error(`The change was not blocked: ${check?.output.title ?? 'there is no check'}`);
}

/** From the delivery of a pull request to a running server, until its queue is empty. */
export function timeApp({ base, change }) {
  return onStage({ name: 'commands' }, async (stage) => {
    const repository = stage.hub.addRepository('acme/cost', { files: base, private: true });
    const push = (branch) => repository.push(branch, change);
    const cost = await measureRun(stage, { repository, push }, 'change', APP_MINUTES);
    requireBlocked(cost.check);
    return cost;
  });
}
