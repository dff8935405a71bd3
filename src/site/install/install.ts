import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { openFolderCache } from '../../sandbox/folder-cache.ts';
import { findHolders, listTree } from '../../sandbox/tree.ts';
import type { Workbench } from '../boot/workbench.ts';
import { inTurn } from './in-turn.ts';
import { findLocalDependencies, installKey } from './install-key.ts';
import type { Manager } from './manager.ts';
import { mayEditPackages, runOwnScripts, withoutOwnScripts } from './own-scripts.ts';
import { LOCKFILES, type Package, type Project, readPackage } from './project.ts';

const DISAGREEMENT =
  /\b(ERESOLVE|are in sync|ERR_PNPM_(OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|FROZEN_LOCKFILE_WITH_OUTDATED_LOCKFILE|LOCKFILE_MISSING_DEPENDENCY|PEER_DEP_ISSUES)|lockfile needs to be updated|YN0028)\b/;
const PLUG_N_PLAY = [
  '.pnp.cjs',
  '.pnp.js',
  '.pnp.loader.mjs',
  '.pnp.data.json',
  '.yarn/cache',
  '.yarn/unplugged',
  '.yarn/install-state.gz',
];
/** What tools keep among the packages to be quicker next time. */
export const TOOL_CACHE = /(^|\/)node_modules\/\.(cache|tmp|vite|vite-temp|astro)$/;
/** Launchers, the manager's records and generated clients: what is not a package. */
const BOOKKEEPING = /(^|\/)node_modules\/\.(?!(pnpm|store)\/[^/]+\/)/;

const installs = openFolderCache<{ notes: string[] }>('dependencies', 8 * 1024 ** 3);

/** Returns notes for the coverage. */
async function runInstall(bench: Workbench, manager: Manager, cwd: string): Promise<string[]> {
  const frozen = await bench.attempt('install', manager.frozenInstall, { cwd });
  if (frozen.isSuccess) return [];
  if (frozen.timedOut || !DISAGREEMENT.test(frozen.log)) {
    throw bench.commandFailure('install', manager.frozenInstall, frozen);
  }
  await bench.run('install', manager.looseInstall, { cwd });
  const cause = /ERESOLVE|PEER_DEP_ISSUES/.test(frozen.log)
    ? 'Peer dependencies conflict'
    : `${manager.lockfile} does not match package.json`;
  return [`${cause}, so the dependencies were installed loosely.`];
}

/** Installs the dependencies or takes them from the cache, then runs the project's own scripts. */
export async function installPackages(
  bench: Workbench,
  project: Project,
  manager: Manager,
  abi: string,
): Promise<void> {
  const { folder } = bench;
  const top = project.top.dir;
  // npm treats a folder that is named by path like a member of the workspace.
  const local = manager.name === 'npm' ? findLocalDependencies(folder, project) : [];
  const linked: Package[] = local
    .filter((dir) => existsSync(join(dir, 'package.json')))
    .map(readPackage);
  const own = [...project.packages, ...linked];
  const moduleFolders = [...new Set(own.map(({ dir }) => join(dir, 'node_modules')))];
  const isEdited = mayEditPackages(own);
  const mayLink = (path: string): boolean =>
    !isEdited && path.includes('node_modules/') && !BOOKKEEPING.test(path);
  const key = await installKey(bench, project, manager, abi);

  async function clear(): Promise<void> {
    for (const path of moduleFolders) await rm(path, { recursive: true, force: true });
  }

  async function installAndSave(): Promise<void> {
    const notes = await withoutOwnScripts(own, () => runInstall(bench, manager, top));
    bench.notes.push(...notes);
    if (!bench.mayFillCache) return;
    const records = [
      ...PLUG_N_PLAY,
      ...LOCKFILES.filter((name) => name === manager.lockfile || !manager.lockfile),
    ];
    const outputs = [...moduleFolders, ...records.map((name) => join(top, name))];
    const starts = outputs.map((path) => relative(folder, path));
    const items = await listTree(folder, starts, (path) => TOOL_CACHE.test(path));
    const bookkeeping = items.filter(({ path }) => BOOKKEEPING.test(path));
    const relocated = await findHolders(folder, bookkeeping, [folder]);
    await installs.save(key, folder, { data: { notes }, items, relocated }, mayLink);
  }

  await clear();
  const entry = await inTurn(key, async () => {
    const found = await installs.find(key);
    // The other side need not wait for an install that it will not get.
    if (!found && bench.mayFillCache) await installAndSave();
    return found;
  });
  if (!entry && !bench.mayFillCache) await installAndSave();
  const wasRestored = entry ? await entry.restore(folder, mayLink) : false;
  if (entry && wasRestored) bench.notes.push(...entry.data.notes);
  if (entry && !wasRestored) await clear().then(installAndSave);
  await runOwnScripts(bench, project, manager, { linked, wasRestored });
}
