import { posix } from 'node:path';
import { VERSION } from '../../report/version.ts';
import { harmlessEnvironment } from '../../sandbox/environment.ts';
import { type CacheEntry, openFolderCache } from '../../sandbox/folder-cache.ts';
import { findHolders, hashTree, listTree, type TreeItem } from '../../sandbox/tree.ts';
import type { App, Serving } from '../app.ts';
import { TOOL_CACHE } from '../install/install.ts';
import type { NodeOnPath } from '../install/node-version.ts';
import type { Workbench } from './workbench.ts';

const NO_OUTPUT = /^\.git$|(^|\/)(\.next\/cache|\.turbo|\.angular\/cache|\.parcel-cache)$/;
const INSTALLED = /(^|\/)(node_modules|\.yarn|\.pnp\.[\w.]+)(\/|$)/;

interface Built {
  serving: Serving;
  notes: string[];
  needsPackages: boolean;
}

export interface BuildCache {
  /** Equal where the builds are. */
  key: unknown;
  find(): Promise<CacheEntry<Built> | undefined>;
  /** Call between the install and the build. */
  noteInstalled(): Promise<void>;
  save(serving: Serving): Promise<void>;
}

const builds = openFolderCache<Built>('builds', 2 * 1024 ** 3);

function needsPackages(serving: Serving, items: TreeItem[]): boolean {
  if (!('dir' in serving)) return true;
  const served = items.filter(
    ({ path }) => !posix.relative(`/${serving.dir}`, `/${path}`).startsWith('..'),
  );
  return served.some(({ path, kind }) => kind === 'link' || INSTALLED.test(path));
}

/** Undefined where the build may depend on more than its files and variables. */
export async function openBuildCache(
  bench: Workbench,
  app: App,
  commands: string[],
  node?: NodeOnPath,
): Promise<BuildCache | undefined> {
  const { services, prepare, install = 'off' } = app.config;
  if (!node || commands.length === 0 || services?.length || prepare || install !== 'off')
    return undefined;

  const { folder, variables } = bench;
  const list = (): Promise<TreeItem[]> =>
    listTree(folder, undefined, (path) => NO_OUTPUT.test(path) || TOOL_CACHE.test(path));
  const sources = await list();
  const readsSide =
    JSON.stringify(commands).includes('LOOKGATE_') ||
    (await findHolders(folder, sources, ['LOOKGATE_SIDE', 'LOOKGATE_COMMIT'])).length > 0;
  const { TZ, LANG, LC_ALL } = harmlessEnvironment([]);
  const key = {
    version: VERSION,
    files: await hashTree(folder, sources),
    app: [app.root, app.framework, app.config, app.env, commands],
    env: [variables.configured, TZ, LANG, LC_ALL],
    side: readsSide && [variables.values.LOOKGATE_SIDE, variables.values.LOOKGATE_COMMIT],
    node,
    // Prerendered dates go stale.
    day: new Date().toDateString(),
  };
  const before = new Map(sources.map((item) => [item.path, item]));

  return {
    key,
    find: () => builds.find(key),
    async noteInstalled() {
      for (const item of await list()) if (INSTALLED.test(item.path)) before.set(item.path, item);
    },
    async save(serving) {
      if (!bench.mayFillCache) return;
      const after = await list();
      const present = new Set(after.map(({ path }) => path));
      // An entry cannot say that a file was deleted.
      if (sources.some(({ path }) => !present.has(path) && !INSTALLED.test(path))) return;
      const items = after.filter(({ path, size, mtimeMs }) => {
        const old = before.get(path);
        return old?.size !== size || old.mtimeMs !== mtimeMs;
      });
      const ports = Object.values(variables.ports).flatMap((port) => [
        `:${port}`,
        `"${port}"`,
        `'${port}'`,
      ]);
      const ofThisRun = [...ports, variables.values.LOOKGATE_TMP ?? []].flat();
      if ((await findHolders(folder, items, ofThisRun)).length > 0) return;
      const data = { serving, notes: bench.notes, needsPackages: needsPackages(serving, after) };
      await builds.save(key, folder, {
        data,
        items,
        relocated: await findHolders(folder, items, [folder]),
      });
    },
  };
}
