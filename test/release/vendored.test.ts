import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo } from '../support/repo.ts';

/** Lays the Action out as its scripts do, with links in place of the packages that npm would get. */
async function installAction(action: string): Promise<string> {
  const temp = createFolder();
  const env = {
    GITHUB_ACTION_PATH: action,
    GITHUB_OUTPUT: join(temp, 'output'),
    LOOKGATE_JOB: 'render',
    RUNNER_TEMP: temp,
  };
  await execa('bash', [join(action, 'action/unpack.sh')], { env });
  const home = join(temp, 'lookgate/package');
  const manifest = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(home, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), link);
  }
  return home;
}

test('the copied Action has the looks and fonts to draw a poster', async () => {
  const { dir } = createRepo({});
  await lookgate(['init'], { cwd: dir });
  const home = await installAction(join(dir, '.github/actions/lookgate'));
  copyFileSync(join(PACKAGE_ROOT, 'examples/posters/sale.json'), join(dir, 'sale.json'));

  const main = join(home, 'dist/cli/main.js');
  const options = { cwd: dir, all: true, reject: false } as const;
  const run = await execa(process.execPath, [main, 'poster', 'sale.json'], options);
  expect(run.exitCode, run.all).toBe(0);
});
