import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';
import { createRepo } from '../support/repo.ts';
import { filesOfInit, tool } from './act.ts';

test.each([
  ['vendored', []],
  ['with an address', ['--action', `example/lookgate@${'a1'.repeat(20)}`]],
])('actionlint and zizmor pass what init writes, %s', async (_, args) => {
  const { dir } = createRepo(await filesOfInit(...args));
  const run = execa({ cwd: dir, all: true, reject: false });
  const actionlint = await run(tool('actionlint'), []);
  expect(actionlint.exitCode, actionlint.all).toBe(0);
  const zizmor = await run(tool('zizmor'), ['--offline', '--strict-collection', '.']);
  expect(zizmor.exitCode, zizmor.all).toBe(0);
});

test('actionlint and zizmor pass our own workflows', async () => {
  const run = execa({ cwd: PACKAGE_ROOT, all: true, reject: false });
  const actionlint = await run(tool('actionlint'), []);
  expect(actionlint.exitCode, actionlint.all).toBe(0);
  const zizmor = await run(tool('zizmor'), ['--offline', '--strict-collection', '.github']);
  expect(zizmor.exitCode, zizmor.all).toBe(0);
});
