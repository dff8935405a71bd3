import { posix } from 'node:path';
import type { RoutePattern } from '../app.ts';
import { Project } from '../frameworks/project.ts';
import { type Markup, readMarkup } from '../markup.ts';
import { urlOf } from '../routes.ts';
import { isToolReport } from '../survey.ts';

// A name with `*` comes from a prerenderer that took a pattern for a route.
const NOT_A_PAGE = /^(200|_not-found)(\/index)?\.html$|(^|\/)404\.html$|\*/;
const INDEX = /(^|\/)index\.html?$/;

function isPage(markup: Markup): boolean {
  return (markup.isDocument || markup.title !== '') && !markup.redirects && !isToolReport(markup);
}

/** Whether the site more often links `about.html` as `about`. */
function linksCleanly(pages: Map<string, Markup>): boolean {
  const names = new Set([...pages.keys()].map((path) => posix.basename(path)));
  const linked = [...pages.values()]
    .flatMap(({ links }) => links)
    .map((link) => posix.basename(link.replace(/[?#].*/, '')));
  const clean = linked.filter((name) => names.has(`${name}.html`));
  return clean.length > linked.filter((name) => names.has(name)).length;
}

/** The pages in a folder of built files, without the base path. */
export function builtRoutes(
  project: Project,
  dir: string,
  options: { isClean?: boolean } = {},
): RoutePattern[] {
  const output = new Project(project.folder, project.locate(dir));
  const pages = new Map(
    output
      .list('**/*.{html,htm}')
      .filter((path) => !NOT_A_PAGE.test(path))
      .map((path) => [path, readMarkup(output.read(path))] as const)
      .filter(([, markup]) => isPage(markup)),
  );
  const isClean = options.isClean ?? linksCleanly(pages);
  return [...pages.keys()]
    .map((path) => path.replace(INDEX, '$1'))
    .map((path) => ({ pattern: urlOf('', `/${isClean ? path.replace(/\.html$/, '') : path}`) }));
}
