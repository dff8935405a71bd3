import { posix } from 'node:path';
import { LOCKFILES } from '../install/project.ts';
import { conventionRoutes, renameForVue } from '../routers/files.ts';
import { foldersAround, isFile } from '../routes.ts';
import type { Builder, Framework } from './framework.ts';
import type { Project } from './project.ts';
import { hasScriptFor } from './scripts.ts';

const VITE_BUILD = /\bvite(-ssg)?\s+(.*\s)?build\b/;
const NOT_FOR_A_TAB = ['electron', '@tauri-apps/cli', '@crxjs/vite-plugin', 'laravel-vite-plugin'];

export const viteBuilder: Builder = {
  pattern: VITE_BUILD,
  command: 'vite build',
  // Older versions would read `hidden` as the folder to build.
  flags: (project) =>
    project.majorOf('vite') >= 5 && !project.uses('vite-ssg') ? '--sourcemap hidden' : undefined,
};

/** A package as it is handed out: with its output, and with no lockfile to make that again. */
function isShippedBuilt(project: Project): boolean {
  const hasLockfile = foldersAround(project.locate('package.json')).some((dir) =>
    LOCKFILES.some((name) => isFile(project.folder, posix.join(dir, name))),
  );
  return project.isLibrary && project.has('dist/index.html') && !hasLockfile;
}

export const vite: Framework = {
  name: 'Vite',
  detect(project, { unbuilt, home }) {
    const config = project.readConfig('vite');
    if (!project.uses('vite') && config === '' && !hasScriptFor(project, VITE_BUILD)) return false;
    if (/\blib\s*:/.test(config) || project.uses(...NOT_FOR_A_TAB)) return false;
    if (isShippedBuilt(project)) return false;
    const root = project.readSetting('vite', 'root') ?? '';
    const hasEntry = project.has(posix.join(root, 'index.html'));
    if (hasScriptFor(project, VITE_BUILD)) return hasEntry || unbuilt.length > 0;
    return !project.isLibrary && !home && hasEntry && unbuilt.length > 0;
  },
  builder: viteBuilder,
  serving(project, findOutput) {
    const root = project.readSetting('vite', 'root') ?? '';
    return findOutput([posix.join(root, project.readSetting('vite', 'outDir') ?? 'dist')]);
  },
  routes(project) {
    if (!project.uses('unplugin-vue-router', 'vite-plugin-pages')) return [];
    return conventionRoutes(project, 'src/pages', '**/*.{vue,md,tsx,jsx}', {
      rename: renameForVue,
    });
  },
  basePath: (project) => project.readSetting('vite', 'base'),
};
