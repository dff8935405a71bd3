// Finds what a build made from the files themselves, since a config can be any program.

import { posix } from 'node:path';
import type { Serving } from '../app.ts';
import { readMarkup } from '../markup.ts';
import { usesRouter } from '../routers/source.ts';
import { findRouteFile, foldersAround, isUnder } from '../routes.ts';
import { surveyFolder } from '../survey.ts';
import { detectWebRoot } from '../web-root.ts';
import { Project } from './project.ts';

const USUAL_OUTPUT = ['dist', 'build', 'out', '_site'];
const NOT_OUTPUT = /(^|\/)(storybook-static|coverage)\//;

export function listHtml(folder: string): string[] {
  return new Project(folder, '').list(['**/*.html', '**/.{vitepress,vuepress}/dist/**/*.html']);
}

/** The start of the home page's own addresses that is no folder of the output. */
function findBasePath(output: Project, html: string): string | undefined {
  const declared = /<base\s[^>]*href=["']?(\/[^"'\s>]*)/i.exec(html)?.[1];
  if (declared) return declared;
  const { code, images, links } = readMarkup(html);
  const rooted = (list: string[]): string[] =>
    list.filter((address) => address.startsWith('/')).map((at) => at.replace(/[?#].*/, ''));
  const addresses = rooted(code).length > 0 ? rooted(code) : rooted([...images, ...links]);
  const countFound = (base: string): number =>
    addresses
      .filter((address) => address.startsWith(`${base}/`))
      .filter((at) => findRouteFile(output.folder, output.root, at.slice(base.length))).length;
  const bases = new Set(addresses.flatMap((address) => foldersAround(address).reverse()));
  const [best = ''] = [...bases].sort((a, b) => countFound(b) - countFound(a));
  return countFound(best) * 2 > addresses.length ? best : undefined;
}

/** How to serve `dir`, a folder of built files from the top of the checkout. */
export function describeOutput(project: Project, dir: string): Serving | undefined {
  const output = new Project(project.folder, dir);
  const pages = output.list('**/*.{html,htm}').filter((page) => !/^(404|500)\.html$/.test(page));
  if (pages.length === 0) return undefined;
  const shown = ['index.html', ...pages].map((page) => output.read(page));
  const html = shown.find((text) => text !== '' && !readMarkup(text).redirects) ?? '';
  const { code, links } = readMarkup(html);
  const isShell =
    pages.length === 1 && links.length === 0 && code.some((at) => /\.m?js\b/.test(at));
  const hasFallback = output.has('index.html') && (isShell || usesRouter(project));
  return {
    dir,
    basePath: findBasePath(output, html)?.replace(/\/$/, '') || undefined,
    fallback: hasFallback ? 'index.html' : undefined,
  };
}

function byLikelihood(a: string, b: string): number {
  const isHome = (path: string): number => Number(posix.basename(path) === 'index.html');
  return isHome(b) - isHome(a) || a.split('/').length - b.split('/').length;
}

/** The nearest folder around a page that also holds its scripts and styles. */
function findRootOf(top: Project, page: string): string {
  const own = posix.dirname(page);
  const [address] = readMarkup(top.read(page)).code;
  const holdsCode = (dir: string): boolean => {
    if (address === undefined) return true;
    if (!address.startsWith('/')) return isUnder(dir, posix.join(own, address));
    return findBasePath(new Project(top.folder, dir), top.read(page)) !== undefined;
  };
  const around = foldersAround(page);
  return around.find(holdsCode) ?? around[0] ?? '';
}

async function findOutputDir(
  project: Project,
  committed: Set<string>,
  hints: string[],
): Promise<string | undefined> {
  const top = new Project(project.folder, '');
  const homeOf = (dir: string): string => posix.join(dir, 'index.html');
  const usual = [...hints, ...USUAL_OUTPUT]
    .map((dir) => project.locate(dir))
    .filter((dir) => !dir.startsWith('..') && top.has(homeOf(dir)));
  const fresh = usual.find((dir) => !committed.has(homeOf(dir)));
  if (fresh !== undefined) return fresh;

  const made = listHtml(project.folder)
    .filter((path) => !committed.has(path) && !NOT_OUTPUT.test(path))
    .filter((path) => !usual.some((dir) => isUnder(dir, path)))
    // A lone file beside package.json is a tool's report.
    .filter((path) => posix.dirname(path) !== (project.root || '.'))
    .sort(byLikelihood);
  const page = made.find((path) => isUnder(project.root, path));
  if (page) return findRootOf(top, page);
  if (usual.length > 0) return usual[0];
  // The build may write into a backend's folder.
  if (made[0]) return findRootOf(top, made[0]);
  // Or it only makes the styles and scripts that committed pages name.
  const dir = detectWebRoot(await surveyFolder(project.folder, project.root, []));
  return dir === undefined || isUnder(project.root, `${dir}/`) ? dir : project.root;
}

/** `committed` holds the HTML files that were there before the build. */
export async function findOutput(
  project: Project,
  committed: Set<string>,
  hints: string[] = [],
): Promise<Serving | undefined> {
  const dir = await findOutputDir(project, committed, hints);
  return dir === undefined ? undefined : describeOutput(project, dir);
}
