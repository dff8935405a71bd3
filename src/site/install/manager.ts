import { existsSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { shellWord } from '../../sandbox/shell-word.ts';
import { LOCKFILES, type Project, readData, readText } from './project.ts';

export interface Manager {
  name: 'npm' | 'pnpm' | 'yarn';
  /** The versions that will do. */
  range: string;
  /** The registry's package that holds it. */
  package: string;
  /** A release that the project has committed. */
  committed?: string;
  /** The name of its lockfile, where the project has one. */
  lockfile?: string;
  frozenInstall: string;
  looseInstall: string;
  env: Record<string, string>;
}

const PNPM_BY_LOCKFILE: Record<string, string> = { '5.3': '6', '5.4': '7', '6.0': '8', '6.1': '8' };
const NEWEST_YARN_3_LOCKFILE = 6;

function npm(dir: string, asked?: string): Manager {
  const lockfile = LOCKFILES.find((name) => name.endsWith('.json') && existsSync(join(dir, name)));
  const flags = '--include=dev --no-audit --no-fund --engine-strict=false';
  return {
    name: 'npm',
    range: asked ?? '*',
    package: 'npm',
    lockfile,
    frozenInstall: `npm ${lockfile ? 'ci' : 'install'} ${flags}`,
    looseInstall: `npm install ${flags} --legacy-peer-deps`,
    env: {},
  };
}

function pnpm(dir: string, asked?: string): Manager {
  const lock = readText(join(dir, 'pnpm-lock.yaml'));
  const format = lock?.match(/^lockfileVersion: ['"]?([\d.]+)/m)?.[1] ?? '';
  // Its own hard links would let a build write through to the user's store.
  const install =
    'pnpm install --prod=false --package-import-method=clone-or-copy --config.engine-strict=false';
  return {
    name: 'pnpm',
    range: asked ?? PNPM_BY_LOCKFILE[format] ?? '9 || 10',
    package: 'pnpm',
    lockfile: lock && 'pnpm-lock.yaml',
    frozenInstall: `${install} --${lock ? '' : 'no-'}frozen-lockfile`,
    looseInstall: `${install} --no-frozen-lockfile --no-strict-peer-dependencies`,
    env: {
      npm_config_manage_package_manager_versions: 'false',
      npm_config_verify_deps_before_run: 'false',
      pnpm_config_verify_deps_before_run: 'false',
    },
  };
}

function yarn(dir: string, asked?: string): Manager {
  const lock = readText(join(dir, 'yarn.lock'));
  const format = Number(lock?.match(/^__metadata:\s+version: (\d+)/m)?.[1]);
  const { yarnPath } = readData(join(dir, '.yarnrc.yml'));
  const path = typeof yarnPath === 'string' ? join(dir, yarnPath) : undefined;
  const committed = path && existsSync(path) ? path : undefined;
  const lockfile = lock && 'yarn.lock';
  const isClassic = asked ? asked.startsWith('1.') : !format && !committed;
  if (isClassic) {
    const install = 'yarn install --non-interactive --production=false';
    return {
      name: 'yarn',
      range: asked ?? '1',
      package: 'yarn',
      lockfile,
      frozenInstall: `${install} --frozen-lockfile`,
      looseInstall: install,
      env: { YARN_IGNORE_ENGINES: 'true' },
    };
  }
  return {
    name: 'yarn',
    range: asked ?? (format <= NEWEST_YARN_3_LOCKFILE ? '3' : '4'),
    package: '@yarnpkg/cli-dist',
    committed,
    lockfile,
    frozenInstall: `yarn install --${lock ? '' : 'no-'}immutable`,
    looseInstall: 'yarn install --no-immutable',
    // Plug'n'Play names its archives by relative paths, which must hold in another folder.
    env: { YARN_ENABLE_GLOBAL_CACHE: 'false', YARN_NM_MODE: 'classic', YARN_IGNORE_PATH: '1' },
  };
}

export function chooseManager({ top: { dir, manifest } }: Project): Manager {
  const [, name, version] = manifest.packageManager?.match(/^(\w+)@([^+]+)/) ?? [];
  const asked = semver.valid(version) ?? undefined;
  const has = (file: string): boolean => existsSync(join(dir, file));
  if (name === 'npm') return npm(dir, asked);
  if (name === 'yarn') return yarn(dir, asked);
  if (name === 'pnpm') return pnpm(dir, asked);
  if (has('pnpm-lock.yaml') || has('pnpm-workspace.yaml')) return pnpm(dir);
  return has('yarn.lock') ? yarn(dir) : npm(dir);
}

export function wordScript({ name }: Manager, script: string, args?: string): string {
  const command = `${name} run ${shellWord(script)}`;
  if (!args) return command;
  return name === 'npm' ? `${command} -- ${args}` : `${command} ${args}`;
}
