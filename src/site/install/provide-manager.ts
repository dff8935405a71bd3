import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { openFolderCache } from '../../sandbox/folder-cache.ts';
import { shellWord } from '../../sandbox/shell-word.ts';
import { listTree } from '../../sandbox/tree.ts';
import type { Workbench } from '../boot/workbench.ts';
import { inTurn } from './in-turn.ts';
import type { Manager } from './manager.ts';
import { readData } from './project.ts';

const managers = openFolderCache<null>('managers', 300 * 1024 ** 2);

async function fitsOnMachine(bench: Workbench, { name, range }: Manager): Promise<boolean> {
  // Outside the project, whose settings may make it download another version of itself.
  const options = { cwd: bench.bin };
  const found = await bench.attempt('install', `command -v ${name}`, options);
  const path = await realpath(found.log.trim()).catch(() => '');
  if (!found.isSuccess || path.includes('corepack')) return false;
  const { log } = await bench.attempt('install', `${name} --version`, options);
  return semver.satisfies(log.trim().split('\n').at(-1) ?? '', range);
}

/** The folder of its package, or nothing where the machine's own will do. */
async function obtain(bench: Workbench, manager: Manager): Promise<string | undefined> {
  const spec = `${manager.package}@${manager.range}`;
  const folder = bench.managerFolder;
  const installed = join(folder, 'node_modules', manager.package);
  return inTurn(spec, async () => {
    if (await (await managers.find(spec))?.restore(folder)) return installed;
    if (await fitsOnMachine(bench, manager)) return undefined;
    await mkdir(folder, { recursive: true });
    const command = `npm install --prefix . --ignore-scripts --no-audit --no-fund ${shellWord(spec)}`;
    const { isSuccess, log } = await bench.attempt('install', command, { cwd: folder });
    if (!isSuccess) {
      const advice = 'Put that version on the PATH, or check `packageManager` in package.json.';
      throw bench.failure('install', `Could not fetch ${spec}.`, log, advice);
    }
    if (bench.mayFillCache)
      await managers.save(spec, folder, { data: null, items: await listTree(folder) });
    return installed;
  });
}

/** Puts the package manager on the workbench's PATH, at a version that fits the project. */
export async function provideManager(bench: Workbench, manager: Manager): Promise<void> {
  Object.assign(bench.toolEnv, manager.env);
  if (manager.range === '*') return;
  let program = manager.committed;
  if (!program) {
    const folder = await obtain(bench, manager);
    if (!folder) return;
    const bins = z.record(z.string(), z.string()).parse(readData(join(folder, 'package.json')).bin);
    program = join(folder, bins[manager.name] ?? '');
  }
  const script = `#!/bin/sh\nexec node ${shellWord(program)} "$@"\n`;
  await writeFile(join(bench.bin, manager.name), script, { mode: 0o755 });
}
