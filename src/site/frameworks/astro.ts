import { builtRoutes } from '../routers/built.ts';
import { conventionRoutes } from '../routers/files.ts';
import { type Framework, installed } from './framework.ts';
import type { Project } from './project.ts';

const NODE_SERVER = 'dist/server/entry.mjs';
// A host's adapter builds a server that only that host can run.
const DEV_SERVER = [
  installed('astro preferences disable devToolbar'),
  installed('astro dev --host 127.0.0.1 --port $PORT'),
].join('; ');

function basePath(project: Project): string | undefined {
  return project.readSetting('astro', 'base');
}

function rendersOnDemand(project: Project): boolean {
  if (!/\badapter\b/.test(project.readConfig('astro'))) return false;
  if (project.readSetting('astro', 'output') === 'server') return true;
  return project
    .list('src/pages/**/*.astro')
    .some((page) => /\bprerender\s*=\s*false/.test(project.read(page)));
}

export const astro: Framework = {
  name: 'Astro',
  detect: (project) =>
    project.readConfig('astro') !== '' ||
    (project.uses('astro') && project.list('src/pages/**').length > 0),
  builder: { pattern: /\bastro build\b/, command: 'astro build' },
  async serving(project, findOutput) {
    if (project.has(NODE_SERVER) && project.readSetting('astro', 'mode') === 'standalone') {
      return { start: `HOST=127.0.0.1 node ${NODE_SERVER}`, basePath: basePath(project) };
    }
    if (rendersOnDemand(project)) return { start: DEV_SERVER, basePath: basePath(project) };
    const outDir = project.readSetting('astro', 'outDir') ?? 'dist';
    const files = await findOutput([outDir, `${outDir}/client`, '.vercel/output/static']);
    if (!files || !('dir' in files)) return undefined;
    return { dir: files.dir, basePath: files.basePath ?? basePath(project) };
  },
  routes: (project) => [
    ...conventionRoutes(project, 'src/pages', '**/*.{astro,md,mdx,html}', { skip: /(^|\/)_/ }),
    ...(project.has(NODE_SERVER) ? builtRoutes(project, 'dist/client') : []),
  ],
  basePath,
};
