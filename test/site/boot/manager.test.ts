import { expect, test } from 'vitest';
import { chooseManager } from '../../../src/site/install/manager.ts';
import { findProject } from '../../../src/site/install/project.ts';
import { createFolder } from '../../support/repo.ts';

const json = JSON.stringify;

test.each([
  [{ 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, 'pnpm@8'],
  [{ 'yarn.lock': '# yarn lockfile v1' }, 'yarn@1'],
  [{ 'yarn.lock': '__metadata:\n  version: 8' }, '@yarnpkg/cli-dist@4'],
  [
    { 'yarn.lock': '', 'package.json': json({ packageManager: 'pnpm@9.1.0+sha512.a' }) },
    'pnpm@9.1.0',
  ],
  [{ 'package-lock.json': '{}' }, 'npm@*'],
])('%j asks for %s', (files, wanted) => {
  const folder = createFolder({ 'package.json': '{}', ...files });
  const manager = chooseManager(findProject(folder, folder));
  expect(`${manager.package}@${manager.range}`).toBe(wanted);
});
