import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { applyEdits } from './edits.js';
import { copySite } from './sites.js';

export const BASE_BRANCH = 'main';

// The user's own hooks, signing and line-ending settings must not reach the copies.
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Benchmark',
  GIT_AUTHOR_EMAIL: 'benchmark@example.com',
  GIT_COMMITTER_NAME: 'Benchmark',
  GIT_COMMITTER_EMAIL: 'benchmark@example.com',
};

/** Blocks every outside host, so that a run is the same with and without a network. */
export async function writeConfig(root, config = {}) {
  await mkdir(join(root, '.lookgate'), { recursive: true });
  const text = stringify({ ...config, network: { block: ['*'] } });
  await writeFile(join(root, '.lookgate', 'config.yml'), text);
}

/** A git repository in `root` whose one commit is the unchanged site. */
export async function createRepository(site, sitesFolder, root) {
  const git = (...args) =>
    execa('git', [`--git-dir=${join(root, '.git')}`, `--work-tree=${root}`, ...args], {
      cwd: root,
      env: GIT_ENV,
    });

  await copySite(site, sitesFolder, root);
  await git('init', '--quiet', `--initial-branch=${BASE_BRANCH}`);
  // The config differs by case, and is no part of the change under test.
  await mkdir(join(root, '.git', 'info'), { recursive: true });
  await writeFile(join(root, '.git', 'info', 'exclude'), '.lookgate/\n');
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'Add the site');

  /** Leaves the working tree as the site with this one change, checked at `routes` or everywhere. */
  async function prepare(change, routes) {
    await git('reset', '--quiet', '--hard');
    await git('clean', '--quiet', '--force', '-d');
    if (change) await applyEdits(root, change);
    await git('add', '--all');
    await writeConfig(root, { app: { dir: site.webRoot }, pages: routes });
  }

  /** The prepared change, with no context and without changes of white space. */
  async function patch() {
    return (await git('diff', '--cached', '--unified=0', '--ignore-all-space', '--no-prefix'))
      .stdout;
  }

  return { root, git, prepare, patch };
}
