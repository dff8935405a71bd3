// Stands in for GitHub's own actions under act, and does only what we ask of each.
// Artifacts and caches are folders in STAND_IN_STORE.

import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

const { env } = process;
const input = (name) => env[`INPUT_${name.toUpperCase()}`]?.trim() ?? '';
const output = (name, value) => appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);
const copy = (from, to) => cpSync(from, to, { recursive: true });

function shelf(name) {
  const folder = join(env.STAND_IN_STORE, name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function checkout() {
  const git = (...args) => execFileSync('git', args, { cwd: env.GITHUB_WORKSPACE });
  const header = `Authorization: basic ${btoa(`x-access-token:${env.STAND_IN_TOKEN}`)}`;
  const ref = input('ref') || env.STAND_IN_REF;
  git('init', '--quiet', '--initial-branch=main');
  git('remote', 'add', 'origin', `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}`);
  git('-c', `http.extraHeader=${header}`, 'fetch', '--quiet', '--depth=1', 'origin', ref);
  if (input('sparse-checkout')) git('sparse-checkout', 'set', input('sparse-checkout'));
  git('checkout', '--quiet', 'FETCH_HEAD');
}

/** The real one runs on the runner's Node, which is not the one on the job's PATH. */
export function script() {
  const result = execFileSync(env.STAND_IN_NODE, ['--print', `(() => {${input('script')}})()`]);
  output('result', result.toString().trim());
}

export function upload() {
  const artifacts = shelf(`run-${env.GITHUB_RUN_ID}`);
  const namesake = readdirSync(artifacts).find((entry) => entry.endsWith(` ${input('name')}`));
  if (namesake && input('overwrite') !== 'true') throw new Error('The artifact exists');
  if (namesake) rmSync(join(artifacts, namesake), { recursive: true });
  const id = randomInt(1e9);
  const paths = input('path').split('\n');
  // A lone folder is the artifact's root. A listed path may be missing.
  for (const path of paths.filter(existsSync)) {
    copy(path, join(artifacts, `${id} ${input('name')}`, paths.length > 1 ? basename(path) : ''));
  }
  const run = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`;
  output('artifact-id', id);
  output('artifact-url', `${run}/artifacts/${id}`);
}

export function download() {
  // Without a token, the real one looks in its own run whatever it is told.
  const artifacts = shelf(`run-${input('github-token') ? input('run-id') : env.GITHUB_RUN_ID}`);
  const wanted = input('name') || input('artifact-ids');
  const artifact = readdirSync(artifacts).find((entry) => entry.split(' ').includes(wanted));
  if (!artifact) throw new Error(`There is no artifact ${wanted}`);
  copy(join(artifacts, artifact), input('path'));
}

export function restore() {
  const cache = join(shelf('caches'), input('key'));
  appendFileSync(join(env.STAND_IN_STORE, 'restoring-jobs'), `${env.GITHUB_JOB}\n`);
  if (existsSync(cache)) copy(cache, input('path'));
  output('cache-hit', existsSync(cache));
  output('cache-primary-key', input('key'));
}

export function save() {
  copy(input('path'), join(shelf('caches'), input('key')));
}
