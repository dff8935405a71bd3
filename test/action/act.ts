// Runs the workflows of a repository on the fake GitHub with act, on this machine and with no Docker.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { expect } from 'vitest';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo, type Files } from '../support/repo.ts';
import { addressesOf, type FakeGitHub, startShop } from './shop.ts';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const STAND_IN = new URL('stand-in.js', import.meta.url).href;

/** The function in stand-in.js for each action. */
const STAND_INS = {
  checkout: 'checkout',
  'github-script': 'script',
  'upload-artifact': 'upload',
  'download-artifact': 'download',
  'cache/restore': 'restore',
  'cache/save': 'save',
};

interface Run {
  workflow: string;
  name: string;
  event: { sender: { login: string } };
  /** The commit that the event checks out. Default: main. */
  ref?: string;
  id?: number;
  token?: string;
  /** act's options for the repository's variables and secrets. */
  settings?: string[];
}

export function tool(name: string): string {
  const folder = process.env.LOOKGATE_TEST_TOOLS;
  if (!folder) throw new Error('Run these tests with: npm run test:action');
  return join(folder, 'bin', name);
}

/** The files that `lookgate init` writes. */
export async function filesOfInit(...args: string[]): Promise<Files> {
  const { dir } = createRepo({});
  expect((await lookgate(['init', ...args], { cwd: dir })).exitCode).toBe(0);
  const paths = await glob('.github/**', { cwd: dir, dot: true });
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path))]));
}

function standInArguments(files: Files): string[] {
  const standIns = Object.entries(STAND_INS).flatMap(([action, name]) => [
    [`${action}/action.yml`, `name: ${name}\nruns: { using: node20, main: main.mjs }\n`],
    [`${action}/main.mjs`, `import { ${name} } from '${STAND_IN}';\n${name}();\n`],
  ]);
  const folder = createFolder(Object.fromEntries(standIns));
  const texts = [readFileSync(join(ROOT, 'action.yml')), ...Object.values(files)].join('\n');
  const pins = [...texts.matchAll(/uses: actions\/([\w-]+)[\w/]*@(\w+)/g)].map(
    ([, name, commit]) => `--local-repository=actions/${name}@${commit}=${join(folder, name)}`,
  );
  return [...new Set(pins)];
}

function createRunner(github: FakeGitHub, files: Files, moreArguments: string[] = []) {
  const store = createFolder();
  const standIns = standInArguments(files);
  const workflows = Object.fromEntries(
    Object.entries(files).filter(([path]) => path.startsWith('.github/workflows/')),
  );
  let lastId = 0;

  /** Returns the ids of the jobs that ran. All of them must succeed. */
  async function run(options: Run) {
    const { workflow, name, event, ref = 'main', id, token = github.token() } = options;
    const path = `.github/workflows/${workflow}`;
    const cwd = createRepo({ ...workflows, event: JSON.stringify(event) }).dir;
    const variables = {
      ...addressesOf(github),
      GITHUB_RUN_ID: id ?? ++lastId,
      STAND_IN_STORE: store,
      STAND_IN_REF: ref,
      STAND_IN_TOKEN: github.token({ contents: 'read' }),
      STAND_IN_NODE: tool('node'),
    };
    const { all, exitCode } = await execa(
      tool('act'),
      [
        name,
        `--workflows=${path}`,
        '--eventpath=event',
        `--actor=${event.sender.login}`,
        `--secret=GITHUB_TOKEN=${token}`,
        '--platform=ubuntu-latest=-self-hosted',
        '--container-daemon-socket=-',
        '--action-offline-mode',
        `--action-cache-path=${createFolder()}`,
        '--no-skip-checkout',
        '--no-cache-server',
        '--cache-server-addr=127.0.0.1',
        '--artifact-server-addr=127.0.0.1',
        '--log-prefix-job-id',
        ...Object.entries(variables).map(([key, value]) => `--env=${key}=${value}`),
        ...standIns,
        ...moreArguments,
        ...(options.settings ?? []),
      ],
      { cwd, env: { ACT_DISABLE_VERSION_CHECK: '1' }, all: true, reject: false },
    );
    expect(exitCode, all).toBe(0);
    return [...all.matchAll(/^\[([\w-]+) *\].*Job succeeded/gm)].map(([, job]) => job).sort();
  }

  const restoringJobs = (): Set<string> =>
    new Set(readFileSync(join(store, 'restoring-jobs'), 'utf8').trim().split('\n'));
  return { run, restoringJobs };
}

/** A repository in which `lookgate init` was merged, and its runner. */
export async function setUp(project: Record<string, string>) {
  const files = await filesOfInit();
  const github = await startShop({ ...files, ...project });
  return { github, ...createRunner(github, files) };
}
