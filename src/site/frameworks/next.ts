import { posix } from 'node:path';
import { z } from 'zod';
import type { RoutePattern } from '../app.ts';
import { conventionRoutes } from '../routers/files.ts';
import { type Framework, installed } from './framework.ts';
import type { Project } from './project.ts';

const PAGE = '{js,jsx,ts,tsx,md,mdx}';

const routesManifest = z.object({ basePath: z.string() }).catch({ basePath: '' });
const exportDetail = z.object({ success: z.literal(true) });
const prerenderManifest = z
  .object({
    routes: z.record(
      z.string(),
      z.object({ dataRoute: z.string().nullish(), initialStatus: z.number().optional() }),
    ),
  })
  .catch({ routes: {} });

function findBuildDir(project: Project): string | undefined {
  const [manifest] = project.list(['.next/routes-manifest.json', '*/routes-manifest.json']);
  return manifest && posix.dirname(manifest);
}

function readBuilt(project: Project, name: string): unknown {
  return project.readData(`${findBuildDir(project)}/${name}`);
}

function sourceRoutes(project: Project): RoutePattern[] {
  return ['', 'src/'].flatMap((prefix) => [
    ...conventionRoutes(project, `${prefix}app`, `**/page.${PAGE}`, {
      isFolderNamed: true,
      skip: /(^|\/)(_|@|\(\.+\))/,
    }),
    ...conventionRoutes(project, `${prefix}pages`, `**/*.${PAGE}`, {
      skip: /^api\/|(^|\/)_|\.(xml|txt|json|webmanifest)\.\w+$/,
    }),
  ]);
}

/** A route handler, such as that of an icon, has no data route. */
function prerenderedRoutes(project: Project): RoutePattern[] {
  const { routes } = prerenderManifest.parse(readBuilt(project, 'prerender-manifest.json'));
  return Object.entries(routes)
    .filter(([, { dataRoute, initialStatus = 200 }]) => dataRoute && initialStatus === 200)
    .filter(([route]) => !route.startsWith('/_'))
    .map(([route]) => ({ pattern: encodeURI(route) }));
}

export const next: Framework = {
  name: 'Next.js',
  detect: (project) =>
    (project.uses('next') || project.readConfig('next') !== '') && sourceRoutes(project).length > 0,
  builder: {
    pattern: /\bnext build\b/,
    command: 'next build',
    // From version 16 the build does not lint, and refuses the flag.
    flags: (project) =>
      project.majorOf('next') >= 11 && project.majorOf('next') < 16 ? '--no-lint' : undefined,
  },
  async serving(project, findOutput) {
    if (!findBuildDir(project)) return findOutput(['out']);
    const basePath = routesManifest.parse(readBuilt(project, 'routes-manifest.json')).basePath;
    const isExported = exportDetail.safeParse(readBuilt(project, 'export-detail.json')).success;
    const files = isExported ? await findOutput(['out']) : undefined;
    if (files && 'dir' in files) return { dir: files.dir, basePath: basePath || undefined };
    return {
      start: installed('next start -H 127.0.0.1 -p $PORT'),
      basePath: basePath || undefined,
    };
  },
  routes: (project) => [...sourceRoutes(project), ...prerenderedRoutes(project)],
  basePath: (project) => project.readSetting('next', 'basePath'),
};
