// Drives the built CLI as action.yml does, without installing it. story.act.ts runs action.yml itself.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder } from '../support/repo.ts';
import { addressesOf, type FakeGitHub } from './shop.ts';

export const READ_ONLY = { contents: 'read', 'pull-requests': 'read' };

const STEPS_WITH_TOKEN = ['prepare', 'publish', 'command', 'push', 'give-up', 'draft', 'offer'];

export interface Trigger {
  name: string;
  event: unknown;
  /** What is checked out, one commit deep unless `full`. Default: main. */
  ref?: string;
  full?: boolean;
}

export type Job = Awaited<ReturnType<typeof startJob>>;

function readOutputs(path: string): Record<string, string> {
  const entries = readFileSync(path, 'utf8').matchAll(/^(\S+)<<(\S+)\n(.*)\n\2$/gm);
  return Object.fromEntries([...entries].map(([, name, , value]) => [name, value]));
}

export async function startJob(github: FakeGitHub, trigger: Trigger, token = github.token()) {
  const cwd = await github.clone({ ref: trigger.ref, depth: trigger.full ? undefined : 1 });
  const temp = createFolder({ event: JSON.stringify(trigger.event), summary: '' });
  let plan: string | undefined;

  async function step(name: string, variables: Record<string, string> = {}) {
    writeFileSync(join(temp, 'output'), '');
    const env = {
      ...addressesOf(github),
      GITHUB_TOKEN: STEPS_WITH_TOKEN.includes(name) ? token : undefined,
      GITHUB_EVENT_NAME: trigger.name,
      GITHUB_EVENT_PATH: join(temp, 'event'),
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
      GITHUB_RUN_ID: '7',
      RUNNER_TEMP: temp,
      LOOKGATE_PLAN: plan,
      ...variables,
    };
    const { exitCode, stdout } = await lookgate(['action', name], { cwd, env });
    const outputs = readOutputs(env.GITHUB_OUTPUT);
    plan ??= outputs.plan;
    return { exitCode, stdout, outputs };
  }

  return {
    cwd,
    step,
    out: join(temp, 'lookgate/report'),
    part: (name: string): string => join(temp, 'lookgate/parts', name),
    summary: (): string => readFileSync(join(temp, 'summary'), 'utf8'),
  };
}

/** Runs the render or the review job, and returns its artifact. */
export async function runPart(github: FakeGitHub, trigger: Trigger, name: string): Promise<string> {
  const job = await startJob(github, trigger, github.token(READ_ONLY));
  await job.step('prepare');
  await job.step(name);
  return job.out;
}

/** Writes the parts where the publish job downloads them, which spares each a job of its own. */
export async function prepareParts(job: Job, names = ['render', 'review']): Promise<void> {
  const plan = JSON.parse((await job.step('prepare')).outputs.plan);
  const planFor = (name: string): string => JSON.stringify({ ...plan, out: job.part(name) });
  await Promise.all(names.map((name) => job.step(name, { LOOKGATE_PLAN: planFor(name) })));
}

export async function mergeAndPublish(job: Job) {
  await job.step('merge');
  return job.step('publish');
}

export async function runPublish(job: Job, artifacts: Record<string, string>) {
  await job.step('prepare');
  for (const [name, folder] of Object.entries(artifacts)) {
    cpSync(folder, job.part(name), { recursive: true });
  }
  return mergeAndPublish(job);
}
