// The project's own install scripts read its source, so they run on each side, outside the cache.

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Workbench } from '../boot/workbench.ts';
import { type Manager, wordScript } from './manager.ts';
import { findSiblings, type Package, type Project, readData } from './project.ts';

const AFTER_INSTALL = ['install', 'postinstall', 'prepare'];
const HELD_BACK = [...AFTER_INSTALL, 'prepublish', 'preprepare', 'postprepare'];
/** Git hooks, test browsers and guards on the package manager: no build needs them. */
const NEEDLESS =
  /^((npx|pnpm|yarn)( -y| exec| dlx)? )?(husky|simple-git-hooks|lefthook install|(playwright|cypress) install|only-allow)[\w ./-]*$/;
const LEAVES_PACKAGES_ALONE =
  /^(svelte-kit sync|nux[ti] prepare|astro sync)( \|\| (true|echo \S+))?$/;

function scriptsToRun({ manifest }: Package, names: string[]): string[] {
  return names.filter((name) => manifest.scripts[name] && !NEEDLESS.test(manifest.scripts[name]));
}

/** Whether a script of the project may edit installed files, as patch-package does. */
export function mayEditPackages(packages: Package[]): boolean {
  return packages.some((each) => {
    const { scripts } = each.manifest;
    const onInstall = scriptsToRun(each, ['preinstall', ...AFTER_INSTALL]);
    return (
      onInstall.some((name) => !LEAVES_PACKAGES_ALONE.test(scripts[name] ?? '')) ||
      Object.values(scripts).some((script) => /patch-package|ngcc/.test(script))
    );
  });
}

export async function withoutOwnScripts<T>(
  packages: Package[],
  work: () => Promise<T>,
): Promise<T> {
  const originals = new Map<string, Buffer>();
  for (const each of packages) {
    const all = Object.entries(each.manifest.scripts);
    const kept = all.filter(
      ([name, script]) => !HELD_BACK.includes(name) && !NEEDLESS.test(script),
    );
    if (kept.length === all.length) continue;
    const path = join(each.dir, 'package.json');
    if (originals.has(path)) continue;
    originals.set(path, await readFile(path));
    await writeFile(
      path,
      JSON.stringify({ ...readData(path), scripts: Object.fromEntries(kept) }, null, 2),
    );
  }
  try {
    return await work();
  } finally {
    for (const [path, bytes] of originals) await writeFile(path, bytes);
  }
}

export async function runOwnScripts(
  bench: Workbench,
  project: Project,
  manager: Manager,
  { linked, wasRestored }: { linked: Package[]; wasRestored: boolean },
): Promise<void> {
  const isBerry = manager.name === 'yarn' && manager.package !== 'yarn';
  const afterInstall = AFTER_INSTALL.filter((name) => !(isBerry && name === 'prepare'));
  const names = wasRestored ? ['preinstall', ...afterInstall] : afterInstall;
  const needed = [...linked, ...findSiblings(project), project.app, project.top];
  for (const each of new Map(needed.map((one) => [one.dir, one])).values()) {
    for (const name of scriptsToRun(each, names)) {
      await bench.run('install', wordScript(manager, name), { cwd: each.dir });
    }
  }
}
