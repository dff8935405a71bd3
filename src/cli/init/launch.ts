// How an agent starts this Lookgate. Never by npx, which may ask a registry for the name.

import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import which from 'which';
import { toPosix } from '../../config/paths.ts';
import { PACKAGE_ROOT } from '../../report/package-root.ts';
import { shellWord } from '../../sandbox/shell-word.ts';
import { isInside } from '../../site/routes.ts';

const MAIN = 'dist/cli/main.js';

/** `script` is for Node: from the project's root, or else a path that only this machine has. */
export type Launch = { from: 'path' } | { from: 'project' | 'machine'; script: string };

async function isOnPath(main: string): Promise<boolean> {
  const found = (await which('lookgate', { all: true, nothrow: true })) ?? [];
  // A package manager adds these folders for one run, so an agent will not have them.
  const lasting = found.find((path) => !path.includes(join('node_modules', '.bin')));
  return lasting !== undefined && realpathSync(lasting) === main;
}

export async function findLaunch(root: string, cwd: string): Promise<Launch> {
  const main = realpathSync(join(PACKAGE_ROOT, MAIN));
  const dependencies = [root, cwd].map((folder) => join(folder, 'node_modules/lookgate', MAIN));
  const own = [...dependencies, main].find((path) => existsSync(path) && isInside(root, path));
  if (own) return { from: 'project', script: toPosix(relative(root, own)) };
  if (await isOnPath(main)) return { from: 'path' };
  return { from: 'machine', script: toPosix(main) };
}

export function shellCommand(launch: Launch): string {
  return launch.from === 'path' ? 'lookgate' : `node ${shellWord(launch.script)}`;
}
