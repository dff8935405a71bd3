import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openTestChange } from '../support/change.ts';
import { createFolder, createRepo, type Repo, runGit } from '../support/repo.ts';

/** A repository whose default branch, `production`, and whose `feature` part at `fork`. */
function createOrigin(featureCommits = 2): { origin: Repo; fork: string } {
  const origin = createRepo({ 'a.txt': 'a' });
  origin.git('branch', '--move', 'production');
  const fork = origin.commit('Fork');
  origin.git('switch', '--create', 'feature');
  origin.write({ 'feature.txt': 'f' });
  for (let count = 0; count < featureCommits; count += 1) origin.commit(`Feature ${count}`);
  origin.git('switch', 'production');
  origin.commit('Later');
  return { origin, fork };
}

function clone(origin: Repo, ...flags: string[]): string {
  const dir = createFolder();
  runGit(dir, 'clone', '--branch=feature', ...flags, pathToFileURL(origin.dir).href, '.');
  return dir;
}

test.each([[[]], [['--single-branch']], [['--depth=1', '--no-single-branch']]])(
  "a clone with %j is compared with the remote's default branch",
  async (flags) => {
    const { origin, fork } = createOrigin();
    expect((await openTestChange(clone(origin, ...flags))).commits.base).toBe(fork);
  },
);

test.each([undefined, 'production', 'origin/production', 'origin/production~1', 'HEAD~2'])(
  'a clone of one commit is deepened to reach %s, and its refs stay',
  async (base) => {
    const { origin, fork } = createOrigin();
    const dir = clone(origin, '--depth=1');
    const refs = runGit(dir, 'for-each-ref');
    const change = await openTestChange(dir, { base });
    expect(change.commits.base).toBe(fork);
    expect(change.files.map((file) => file.path)).toEqual(['feature.txt']);
    expect(runGit(dir, 'for-each-ref')).toBe(refs);
  },
);

test('deepens more than once, under a commit that was never pushed', async () => {
  const { origin, fork } = createOrigin(40);
  const dir = clone(origin, '--depth=1');
  runGit(dir, 'commit', '--allow-empty', '--message=Local');
  expect((await openTestChange(dir, { base: fork })).commits.base).toBe(fork);
});

test('a shallow clone tells an unknown ref, unrelated history and a lost remote apart', async () => {
  const { origin } = createOrigin();
  origin.git('switch', '--orphan', 'unrelated');
  origin.commit('Another start');
  const dir = clone(origin, '--depth=1');
  await expect(openTestChange(dir, { base: 'nowhere' })).rejects.toMatchObject({
    code: 'unknown-ref',
  });
  await expect(openTestChange(dir, { base: 'unrelated' })).rejects.toMatchObject({
    code: 'no-merge-base',
  });

  const cutOff = clone(origin, '--depth=1');
  runGit(cutOff, 'remote', 'set-url', 'origin', join(cutOff, 'gone'));
  await expect(openTestChange(cutOff)).rejects.toMatchObject({ code: 'fetch-failed' });
});
