import { builtRoutes } from '../routers/built.ts';
import { conventionRoutes } from '../routers/files.ts';
import { type Framework, installed } from './framework.ts';
import type { Project } from './project.ts';
import { viteBuilder } from './vite.ts';

const OUTPUT = '.svelte-kit/output';
const PAGES = '**/+page{,@*}.{svelte,md,svx}';

function builtBasePath(project: Project): string | undefined {
  const manifest =
    project.read(`${OUTPUT}/server/manifest-full.js`) ||
    project.read(`${OUTPUT}/server/manifest.js`);
  const read = (key: string): string => new RegExp(`${key}: "([^"]*)"`).exec(manifest)?.[1] ?? '';
  // The path of the app's folder is the base path and then the folder's name.
  return read('appPath').slice(0, -read('appDir').length) || undefined;
}

export const sveltekit: Framework = {
  name: 'SvelteKit',
  detect(project) {
    // A library starts with one page, to try its components on.
    const least = project.uses('@sveltejs/package') ? 2 : 1;
    return project.uses('@sveltejs/kit') && project.list(`src/routes/${PAGES}`).length >= least;
  },
  builder: viteBuilder,
  async serving(project, findOutput) {
    if (!project.has(`${OUTPUT}/server/index.js`)) return findOutput();
    // The preview runs what every adapter starts from.
    const start = installed('vite preview --host 127.0.0.1 --port $PORT --strictPort');
    return { start, basePath: builtBasePath(project) };
  },
  routes: (project) => [
    ...conventionRoutes(project, 'src/routes', PAGES, { isFolderNamed: true }),
    ...builtRoutes(project, `${OUTPUT}/prerendered/pages`, { isClean: true }),
  ],
  basePath: (project) => project.readSetting('svelte', 'base'),
};
