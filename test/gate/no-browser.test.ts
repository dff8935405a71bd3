import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const SITE = {
  'index.html': page('<h1>Shop</h1><script src="used.js"></script>'),
  'used.js': 'const used = 1;\n',
  'tools/report.js': 'const rows = 1;\n',
  'README.md': '# Shop\n',
};
const withCode = (code: string) => ({ ...SITE, 'used.js': code });
const APP = {
  'web/package.json': JSON.stringify({
    name: 'web',
    scripts: { build: 'vite build' },
    devDependencies: { vite: '^6.0.0' },
  }),
  'web/index.html': page('<h1>Shop</h1>'),
  'api/package.json': JSON.stringify({ name: 'backend' }),
  'api/jobs.js': 'const jobs = 1;\n',
};

test.each([
  ['a README', SITE, 'README.md', false],
  ['a script that no page loads', SITE, 'tools/report.js', false],
  ['a file outside the app', APP, 'api/jobs.js', false],
  ['a README that a library shows', withCode('window.$docsify = {};'), 'README.md', true],
  ['a script that a page may import', withCode('import(location.hash);'), 'tools/report.js', true],
  ['a script that a page loads', SITE, 'used.js', true],
])('whether a change to %s starts a browser', async (_, files, path, starts) => {
  const bin = createFolder({ browser: '#!/bin/sh\ntouch "$0.started"\nexit 1\n' });
  chmodSync(join(bin, 'browser'), 0o755);
  vi.stubEnv('LOOKGATE_BROWSER', join(bin, 'browser'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const repo = createRepo(files);
  repo.write({ [path]: 'const changed = 2;\n' });

  const { verdict } = await check({ cwd: repo.dir });
  expect(existsSync(join(bin, 'browser.started'))).toBe(starts);
  expect(verdict).toBe(starts ? 'incomplete' : 'pass');
});
