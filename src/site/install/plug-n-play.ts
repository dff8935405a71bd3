import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shellWord } from '../../sandbox/shell-word.ts';
import type { Workbench } from '../boot/workbench.ts';
import type { Project } from './project.ts';

/** Without node_modules only Yarn can run a package's command, so `npx` is made to ask it first. */
export async function bridgePlugAndPlay(bench: Workbench, { top }: Project): Promise<void> {
  if (!existsSync(join(top.dir, '.pnp.cjs'))) return;
  const npx = (await bench.attempt('install', 'command -v npx')).log.trim();
  const script = `#!/bin/sh
flag=
case $1 in --no-install | --no | --yes | -y) flag=$1; shift ;; esac
yarn bin "$1" >/dev/null 2>&1 && exec yarn run --binaries-only "$@"
yarn --cwd ${shellWord(top.dir)} bin "$1" >/dev/null 2>&1 && exec yarn run --top-level --binaries-only "$@"
exec ${shellWord(npx)} $flag "$@"
`;
  await writeFile(join(bench.bin, 'npx'), script, { mode: 0o755 });
}
