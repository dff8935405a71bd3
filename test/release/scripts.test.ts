import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ownWorkflows } from '../../scripts/own-workflows.js';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const script = (name: string): string => join(PACKAGE_ROOT, 'scripts', name);
const bash = (...args: string[]) => execa('bash', args, { reject: false });

test('our own workflows are the shipped ones. If not: npm run workflows', async () => {
  for (const [path, text] of await ownWorkflows()) {
    expect(readFileSync(join(PACKAGE_ROOT, path), 'utf8')).toBe(text);
    const uses = text.split('uses: ./.github/actions/lookgate\n').length;
    expect(text.split('path: .github/actions/lookgate\n'), path).toHaveLength(uses);
  }
});

test.each([
  ['v1.2.4', 'package.json has the version 1.2.3'],
  ['v1.2.3', 'CHANGELOG.md has nothing under "## 1.2.3"'],
])('%s is not packed, as %s', async (tag, reason) => {
  const project = createFolder({
    'scripts/release-pack.sh': readFileSync(script('release-pack.sh')),
    'package.json': '{ "version": "1.2.3" }',
    'CHANGELOG.md': '## 1.2.30\n\n- Later.\n\n## 1.2.3\n\n## 1.2.2\n\n- Earlier.\n',
  });
  const run = await bash(join(project, 'scripts/release-pack.sh'), tag, join(project, 'out'));
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toContain(reason);
});

test("the Action's major tag moves, and a released version never does", async () => {
  const remote = createRepo({});
  const release = (tag: string, text: string) =>
    bash(script('release-action.sh'), tag, createFolder({ 'lookgate.tgz': text }), remote.dir);

  const first = await release('v1.0.0', 'first');
  const second = await release('v1.1.0', 'second');
  const again = await release('v1.0.0', 'other');

  expect(again.exitCode).toBe(1);
  expect(remote.git('rev-parse', 'action-v1.0.0')).toBe(first.stdout);
  expect(remote.git('rev-parse', 'v1')).toBe(second.stdout);
  expect(remote.git('show', 'v1:lookgate.tgz')).toBe('second');
});
