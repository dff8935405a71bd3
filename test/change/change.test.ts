import { chmodSync, existsSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { afterEach, expect, test, vi } from 'vitest';
import { type Change, findRepositoryRoot } from '../../src/change/change.ts';
import { openTestChange } from '../support/change.ts';
import { createFolder, createRepo, runGit, writeFiles } from '../support/repo.ts';

afterEach(() => vi.unstubAllEnvs());

function summary(change: Change): string[] {
  return change.files.map(({ status, path }) => `${status} ${path}`);
}

function contentsOf(dir: string): Record<string, string> {
  const paths = globSync('**', { cwd: dir, dot: true });
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), 'latin1')]));
}

test('the head is the working tree, and the base is the merge base', async () => {
  const repo = createRepo({ '.gitignore': '*.log', 'a.txt': 'a', 'b.txt': 'b', 'old.txt': 'old' });
  const start = repo.git('rev-parse', 'HEAD');
  repo.write({ 'later.txt': 'on main only' });
  repo.commit();
  repo.git('switch', '--create', 'feature', start);
  repo.write({ 'old.txt': null, 'new.txt': 'old' });
  const committed = repo.commit();
  repo.write({ 'a.txt': 'edited', 'b.txt': null, 'sub/untracked.txt': 'u', 'debug.log': 'x' });
  symlinkSync('a.txt', join(repo.dir, 'link'));

  const change = await openTestChange(join(repo.dir, 'sub'));
  expect(change.root).toBe(repo.dir);
  expect(change.commits).toEqual({ base: start, head: 'working-tree' });
  expect(change.files).toMatchObject([
    { path: 'a.txt', status: 'modified', kind: 'file' },
    { path: 'b.txt', status: 'deleted', blobs: { head: undefined } },
    { path: 'link', status: 'added', kind: 'symlink' },
    { path: 'new.txt', status: 'renamed', oldPath: 'old.txt' },
    { path: 'sub/untracked.txt', status: 'added' },
  ]);
  expect(await change.listFiles('base')).toEqual(['.gitignore', 'a.txt', 'b.txt', 'old.txt']);
  expect(String(await change.readFile('head', 'a.txt'))).toBe('edited');
  expect(await change.readFile('head', 'b.txt')).toBeUndefined();

  const ofCommit = await openTestChange(repo.dir, { head: 'feature' });
  expect(ofCommit.commits).toEqual({ base: start, head: committed });
  expect(summary(ofCommit)).toEqual(['renamed new.txt']);
});

test('checkouts leave no trace in the repository, and no hook runs', async () => {
  const repo = createRepo({ 'a.txt': 'a', '.gitattributes': 'a.txt export-ignore' });
  repo.write({ 'a.txt': 'stashed' });
  repo.git('stash');
  repo.write({ 'a.txt': 'staged' });
  repo.git('add', 'a.txt');
  repo.write({ 'a.txt': 'unstaged', 'b/c.txt': 'untracked' });
  repo.git('config', 'core.splitIndex', 'true');
  for (const hook of ['post-index-change', 'post-checkout', 'reference-transaction']) {
    repo.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch "${repo.dir}/hook-ran"\n` });
    chmodSync(join(repo.dir, '.git/hooks', hook), 0o755);
  }
  const before = contentsOf(repo.dir);

  const change = await openTestChange(repo.dir);
  const [base, head] = await Promise.all([change.checkout('base'), change.checkout('head')]);
  expect(contentsOf(base)).toEqual({ 'a.txt': 'a', '.gitattributes': 'a.txt export-ignore' });
  expect(contentsOf(head)).toMatchObject({ 'a.txt': 'unstaged', 'b/c.txt': 'untracked' });
  expect(await change.checkout('head')).toBe(head);
  await change.close();
  expect(existsSync(head)).toBe(false);
  expect(contentsOf(repo.dir)).toEqual(before);
});

test('sees an edit of the same size made in the second that the index was written', async () => {
  const repo = createRepo({ 'a.txt': 'one' });
  const setTime = (path: string): void => utimesSync(join(repo.dir, path), 1e9, 1e9);
  repo.git('config', 'core.trustCtime', 'false');
  setTime('a.txt');
  repo.git('add', 'a.txt');
  repo.write({ 'a.txt': 'two' });
  setTime('a.txt');
  setTime('.git/index');
  expect(summary(await openTestChange(repo.dir))).toEqual(['modified a.txt']);
});

test('works in a linked worktree, under the variables that git sets for a hook', async () => {
  const repo = createRepo({ 'a.txt': 'a' });
  const linked = join(createFolder(), 'a: b');
  repo.git('worktree', 'add', '-b', 'feature', linked);
  writeFiles(linked, { 'a.txt': 'linked' });
  vi.stubEnv('GIT_DIR', '.git');
  vi.stubEnv('GIT_INDEX_FILE', '.git/index');
  const change = await openTestChange(linked);
  expect(contentsOf(await change.checkout('head'))).toEqual({ 'a.txt': 'linked' });
});

test('a sparse checkout is exported whole', async () => {
  const repo = createRepo({ 'in/a.txt': 'a', 'out/b.txt': 'b' });
  repo.git('sparse-checkout', 'set', '--sparse-index', 'in');
  repo.write({ 'in/a.txt': 'edited', 'extra/c.txt': 'c' });
  const change = await openTestChange(repo.dir);
  expect(summary(change)).toEqual(['added extra/c.txt', 'modified in/a.txt']);
  expect(contentsOf(await change.checkout('head'))).toMatchObject({ 'out/b.txt': 'b' });
});

test('a nested repository with no commit does not stop the snapshot', async () => {
  const repo = createRepo({ 'a.txt': 'a' });
  repo.git('init', 'nested');
  repo.write({ 'z.txt': 'z' });
  expect(summary(await openTestChange(repo.dir))).toEqual(['added z.txt']);
});

test('exports a submodule as each side has it, uncommitted work included', async () => {
  const theme = createRepo({ 'theme.css': 'first' });
  const repo = createRepo({ 'a.txt': 'a' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', theme.dir, 'theme');
  repo.commit();
  expect((await openTestChange(repo.dir)).files).toEqual([]);

  repo.write({ 'theme/theme.css': 'second' });
  const change = await openTestChange(repo.dir);
  expect(change.files).toMatchObject([{ path: 'theme', kind: 'submodule' }]);
  expect(contentsOf(await change.checkout('base'))['theme/theme.css']).toBe('first');
  expect(contentsOf(await change.checkout('head'))['theme/theme.css']).toBe('second');
});

test('hunks are right whatever the paths, the contents and the diff settings', async () => {
  const odd = 'a "b"\t[ü]\n文.js';
  const repo = createRepo({ [odd]: '\uFEFFa\r\nb\r\nc\r\nd', 'plain.js': 'x\ny\nz\n' });
  repo.git('config', 'diff.interHunkContext', '10');
  repo.git('config', 'diff.external', 'false');
  repo.git('config', 'color.ui', 'always');
  vi.stubEnv('GIT_DIFF_OPTS', '--unified=5');
  repo.write({
    '.gitattributes': '* -diff',
    [odd]: '\uFEFFa\r\ndiff --git 0 0\r\n@@ -1 +1 @@\r\nb\r\nc\r\nD',
    'plain.js': 'x\nz\n',
  });
  const change = await openTestChange(repo.dir);
  expect(Object.fromEntries(await change.readHunks(change.files))).toEqual({
    '.gitattributes': [{ base: { start: 1, count: 0 }, head: { start: 1, count: 1 } }],
    [odd]: [
      { base: { start: 2, count: 0 }, head: { start: 2, count: 2 } },
      { base: { start: 4, count: 1 }, head: { start: 6, count: 1 } },
    ],
    'plain.js': [{ base: { start: 2, count: 1 }, head: { start: 2, count: 0 } }],
  });
});

test('finds the root of a repository, and none elsewhere', async () => {
  const repo = createRepo({ 'sub/a.txt': 'a' });
  expect(await findRepositoryRoot(join(repo.dir, 'sub'))).toBe(repo.dir);
  expect(await findRepositoryRoot(createFolder())).toBeUndefined();
});

test('each wrong use has its own error', async () => {
  const fails = (code: string, ...args: Parameters<typeof openTestChange>): Promise<void> =>
    expect(openTestChange(...args)).rejects.toMatchObject({ name: 'UsageError', code });

  const empty = createFolder();
  await fails('not-a-repository', empty);
  runGit(empty, 'init');
  await fails('no-commits', empty);

  const repo = createRepo({ 'a.txt': 'a' });
  for (const ref of ['mian', '--all', '', '^main', 'main~5', 'main..main', 'HEAD:a.txt']) {
    await fails('unknown-ref', repo.dir, { base: ref });
  }
  await fails('unknown-ref', repo.dir, { head: 'nowhere' });
  repo.git('switch', '--orphan', 'unrelated');
  repo.commit('Another start');
  await fails('no-merge-base', repo.dir);
  repo.git('branch', '--move', 'main', 'production');
  await fails('no-default-branch', repo.dir);
  vi.stubEnv('PATH', empty);
  await fails('git-missing', repo.dir);
});
