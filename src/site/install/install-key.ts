import { join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { hashTree, listTree } from '../../sandbox/tree.ts';
import type { Workbench } from '../boot/workbench.ts';
import { isInside } from '../routes.ts';
import type { Manager } from './manager.ts';
import { dependenciesOf, type Project, readData } from './project.ts';

const FIELDS = [
  'name',
  'bin',
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
  'dependenciesMeta',
  'peerDependenciesMeta',
  'overrides',
  'resolutions',
  'workspaces',
  'pnpm',
  'installConfig',
  'allowScripts',
];
const SETTINGS = [
  '**/.npmrc',
  '.yarnrc{,.yml}',
  '.yarn/{plugins,releases}/**',
  'pnpm-workspace.yaml',
  '.pnpmfile.*',
  '**/*.{patch,diff}',
];
const LOCAL_PATH = /^(?:file:|link:|portal:|(?=\.\.?\/))(.+)/;
const MANAGER_VARIABLE = /^(npm_config_|pnpm_|yarn_|NODE_ENV$)/i;

/** The archives and folders of the checkout that the manifests name by path. */
export function findLocalDependencies(folder: string, { packages }: Project): string[] {
  const paths = packages.flatMap((each) => {
    const { overrides, resolutions, pnpm } = each.manifest;
    const texts = JSON.stringify([dependenciesOf(each), overrides, resolutions, pnpm]).split('"');
    return texts.flatMap((text) => {
      const path = LOCAL_PATH.exec(text)?.[1];
      return path ? [resolve(each.dir, path)] : [];
    });
  });
  return [...new Set(paths)].filter((path) => path !== folder && isInside(folder, path));
}

/** All that decides which files an install yields. */
export async function installKey(
  bench: Workbench,
  project: Project,
  manager: Manager,
  abi: string,
): Promise<unknown> {
  const { folder } = bench;
  const { top, packages } = project;
  const manifests = packages.map(({ dir, manifest }) => {
    const data = readData(join(dir, 'package.json'));
    const version = packages.length > 1 ? data.version : undefined;
    return [
      relative(folder, dir),
      version,
      manifest.scripts.preinstall,
      FIELDS.map((field) => data[field]),
    ];
  });
  const patterns = manager.lockfile ? [manager.lockfile, ...SETTINGS] : SETTINGS;
  const settings = await glob(patterns, {
    cwd: top.dir,
    dot: true,
    absolute: true,
    ignore: ['**/node_modules/**', '.git/**'],
  });
  // These settings make copies of the workspace's packages, in place of links.
  const workspaceSettings = readData(join(top.dir, 'pnpm-workspace.yaml'));
  const isInjected =
    workspaceSettings.injectWorkspacePackages ||
    JSON.stringify(manifests).includes('"injected":true');
  const copied = isInjected ? packages.slice(1).map(({ dir }) => dir) : [];
  const inputs = [...settings, ...copied, ...findLocalDependencies(folder, project)];
  const items = await listTree(
    folder,
    inputs.map((path) => relative(folder, path)),
  );
  return {
    manager: [manager.package, manager.range],
    abi,
    manifests,
    files: await hashTree(folder, items),
    env: Object.entries(bench.variables.configured).filter(([name]) => MANAGER_VARIABLE.test(name)),
    // With nothing locked, newer versions must arrive some time.
    day: manager.lockfile ? undefined : new Date().toDateString(),
  };
}
