import { posix } from 'node:path';
import type { RoutePattern, Serving } from '../app.ts';
import type { Framework } from '../frameworks/framework.ts';
import { Project } from '../frameworks/project.ts';
import { storybook } from '../frameworks/storybook.ts';
import { builtRoutes } from './built.ts';
import { routerRoutes } from './source.ts';
import { isStorybook, storyRoutes } from './stories.ts';

const ERROR_PAGE = /^(\/#)?\/(404|500|not-?found)(\.html|\/)?$/;

function isDynamic({ pattern }: RoutePattern): boolean {
  return /\/[:*]/.test(pattern);
}

function keyOf({ pattern }: RoutePattern): string {
  return pattern.replace(/(\/|\.html)$/, '');
}

/** `/shop` for `shop/` or `/shop`, and undefined for the top or a relative base. */
export function tidyBasePath(basePath: string | undefined): string | undefined {
  if (!basePath || /^\.|\/\//.test(basePath)) return undefined;
  return posix.join('/', basePath).replace(/\/$/, '') || undefined;
}

/** All that the source and the build say about an app's routes. */
export async function listRoutes(
  project: Project,
  framework: Framework | undefined,
  serving: Serving | undefined,
  deployedAt?: string,
): Promise<RoutePattern[]> {
  const files = serving && 'dir' in serving ? serving : undefined;
  if (files && isStorybook(project.folder, files.dir)) return storyRoutes(project, files.dir);
  if (framework === storybook) return [];
  const conventional = framework?.routes?.(project) ?? [];
  const declared = conventional.length > 0 ? conventional : await routerRoutes(project);
  const built = files ? builtRoutes(new Project(project.folder, ''), files.dir) : [];
  // Where files are all there is, a route without one is a draft or a redirect.
  const isOnlyFiles = files !== undefined && !files.fallback;
  const unbuilt = declared.filter((route) => !isOnlyFiles || isDynamic(route));

  const sources = new Map(
    declared.filter(({ file }) => file).map((route) => [keyOf(route), route.file]),
  );
  const routes = new Map<string, RoutePattern>();
  for (const route of [{ pattern: '/' }, ...built, ...unbuilt]) {
    const key = keyOf(route);
    if (!routes.has(key) && !ERROR_PAGE.test(route.pattern)) routes.set(key, route);
  }
  const mount = serving ? serving.basePath : deployedAt || framework?.basePath?.(project);
  const basePath = tidyBasePath(mount) ?? '';
  return [...routes].map(([key, { pattern }]) => ({
    pattern: basePath + pattern,
    file: sources.get(key),
  }));
}
