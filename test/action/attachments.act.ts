// Needs the real git-lfs, which comes with the tools of these tests.

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createFolder, runGit, writeFiles } from '../support/repo.ts';
import { tool } from './act.ts';
import { READ_ONLY, startJob } from './job.ts';
import { type FakeGitHub, SITE, startShop } from './shop.ts';

/** As on GitHub's runners. */
const LFS_CONFIG = '[filter "lfs"]\nprocess = git-lfs filter-process\nrequired = true\n';

const configFor = (path: string): Record<string, string> => ({
  '.lookgate/config.yml': `steps: [{ id: files, run: 'grep -x new ${path}' }]\n`,
});

function storeInLfs({ bareDir }: FakeGitHub, content: string): string {
  const id = hash('sha256', content);
  writeFiles(bareDir, { [`lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: content });
  return `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize ${content.length}\n`;
}

async function pinSubmodule(github: FakeGitHub, branch: string, path: string, commit: string) {
  const clone = await github.clone();
  runGit(clone, 'update-index', '--add', '--cacheinfo', `160000,${commit},${path}`);
  runGit(clone, 'commit', '--quiet', '--message', 'Pin');
  runGit(clone, 'push', '--quiet', github.bareDir, `HEAD:refs/heads/${branch}`);
}

async function renderChange(github: FakeGitHub) {
  const pull = github.openPull({ branch: 'change' });
  const event = github.pullEvent(pull);
  const trigger = { name: 'pull_request', event, ref: `refs/pull/${pull}/merge` };
  const job = await startJob(github, trigger, github.token(READ_ONLY));
  const runner = {
    LOOKGATE_JOB: 'render',
    PATH: [process.env.PATH, dirname(tool('git-lfs'))].join(delimiter),
    GIT_CONFIG_GLOBAL: join(createFolder({ config: LFS_CONFIG }), 'config'),
  };
  await job.step('prepare', runner);
  await job.step('render', runner);
  return JSON.parse(readFileSync(join(job.out, 'report.json'), 'utf8'));
}

test("a private repository's LFS files reach both sides", async () => {
  const attributes = { '.gitattributes': '*.bin filter=lfs\n' };
  const github = await startShop({ ...SITE, ...attributes, ...configFor('logo.bin') });
  github.push('main', { 'logo.bin': storeInLfs(github, 'old\n') });
  github.push('change', { 'logo.bin': storeInLfs(github, 'new\n') });
  const { verdict, coverage } = await renderChange(github);
  expect(coverage).toContainEqual({ kind: 'step', subject: 'files', state: 'checked' });
  expect(verdict, JSON.stringify(coverage)).toBe('pass');
});

test('a private submodule reaches both sides, and one that cannot be read is named', async () => {
  const github = await startShop({ ...SITE, ...configFor('theme/version') });
  const [old, current] = ['old', 'new'].map((text) => github.push('theme', { version: text }));
  const entry = (path: string, url: string): string =>
    `[submodule "${path}"]\npath = ${path}\nurl = ${url}\n`;
  const modules = entry('other', '../other.git') + entry('theme', 'git@127.0.0.1:acme/shop.git');
  github.push('main', { '.gitmodules': modules });
  await pinSubmodule(github, 'main', 'other', old);
  await pinSubmodule(github, 'main', 'theme', old);
  await pinSubmodule(github, 'change', 'theme', current);
  const { verdict, coverage } = await renderChange(github);
  expect(verdict, JSON.stringify(coverage)).toBe('pass');
  expect(coverage).toContainEqual({ kind: 'step', subject: 'files', state: 'checked' });
  expect(coverage).toContainEqual(expect.objectContaining({ subject: 'other', state: 'skipped' }));
});
