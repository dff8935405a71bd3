import { builtRoutes } from '../routers/built.ts';
import { conventionRoutes, renameForVue } from '../routers/files.ts';
import { isFile } from '../routes.ts';
import { type Framework, installed } from './framework.ts';
import type { Project } from './project.ts';

const SERVER = '.output/server/index.mjs';

function builtBasePath(project: Project): string | undefined {
  return project
    .list('.output/server/chunks/**/{nitro,runtime,node-server}.mjs')
    .map((file) => /"app":\s*\{\s*"baseURL":\s*"([^"]*)"/.exec(project.read(file))?.[1])
    .find(Boolean);
}

export const nuxt: Framework = {
  name: 'Nuxt',
  detect(project) {
    const hasViews = project.list('{,app/,src/,client/}{app.vue,pages/**/*.vue}').length > 0;
    if (project.readConfig('nuxt') === '') return project.uses('nuxt') && hasViews;
    // A layer or a module has a config too.
    return hasViews || !(project.isLibrary || /nuxt\.config/.test(String(project.manifest.main)));
  },
  builder: { pattern: /\bnux[ti] (build|generate)\b/, command: 'nuxt build' },
  async serving(project, findOutput) {
    if (project.has(SERVER)) {
      return { start: `HOST=127.0.0.1 node ${SERVER}`, basePath: builtBasePath(project) };
    }
    const isNuxt2 = project.has('.nuxt/dist/server/server.js');
    if (!isNuxt2 || project.has('dist/index.html')) {
      const files = await findOutput(['.output/public']);
      if (!files || !('dir' in files)) return undefined;
      // Its index.html is the home page, and no shell.
      return {
        ...files,
        fallback: isFile(project.folder, `${files.dir}/200.html`) ? '200.html' : undefined,
      };
    }
    const isStatic = project.readSetting('nuxt', 'target') === 'static';
    const start = installed('nuxt start -H 127.0.0.1 -p $PORT');
    return { start: isStatic ? `${installed('nuxt generate')} && ${start}` : start };
  },
  routes: (project) => [
    ...['pages', 'app/pages', 'src/pages', 'client/pages'].flatMap((dir) =>
      conventionRoutes(project, dir, '**/*.vue', {
        skip: /(^|\/)-/,
        rename: renameForVue,
      }),
    ),
    ...(project.has(SERVER) ? builtRoutes(project, '.output/public') : []),
  ],
  basePath: (project) =>
    /\bapp\s*:\s*\{\s*baseURL\s*:\s*['"]([^'"]+)/.exec(project.readConfig('nuxt'))?.[1],
};
