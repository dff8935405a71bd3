import { posix } from 'node:path';
import type { RoutePattern } from '../app.ts';
import type { Project } from '../frameworks/project.ts';

interface Convention {
  /** The folder names the route, and the file's name is fixed, as `page.tsx` is. */
  isFolderNamed?: boolean;
  /** Tests the path from the routes' folder. */
  skip?: RegExp;
  rename?(name: string): string;
}

const NOT_A_PAGE = /\.(test|spec|stories|d)\.\w+$|(^|\/)__\w+__\//;
const GROUP = /^\(.*\)$/;

/** Older Vue routers write `_id` for `[id]`, and a folder named `index` adds nothing to the route. */
export function renameForVue(name: string): string {
  if (name === 'index') return '';
  return name === '_' ? '[...path]' : name.replace(/^_(\w+)$/, '[$1]');
}

function segmentOf(name: string): string {
  const parameter = /(\[+)(\.\.\.)?([\w-]+)(=\w+)?\]/.exec(name);
  if (!parameter) return encodeURI(name.replace(/^%5F/i, '_'));
  const [, brackets, isRest, key] = parameter;
  if (isRest) return `*${key}`;
  return brackets === '[[' ? `:${key}?` : `:${key}`;
}

/** The routes of a folder in which `[id]`, `[[id]]`, `[...rest]` and `(group)` mean what they usually do. */
export function conventionRoutes(
  project: Project,
  dir: string,
  glob: string,
  { isFolderNamed, skip, rename = (name) => name }: Convention = {},
): RoutePattern[] {
  return project
    .list(`${dir}/${glob}`)
    .map((file) => posix.relative(dir, file))
    .filter((path) => !NOT_A_PAGE.test(path) && !skip?.test(path))
    .map((path) => {
      const names = path.replace(/(\.(client|server|page))?\.\w+$/, '').split('/');
      if (isFolderNamed || names.at(-1) === 'index') names.pop();
      const segments = names
        .filter((name) => !GROUP.test(name))
        .map(rename)
        .map(segmentOf);
      return { pattern: posix.join('/', ...segments), file: project.locate(`${dir}/${path}`) };
    });
}
