import { realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { findPackage } from './needs-build.ts';
import { findRouteFile, isFile, isHtmlFile, isInside, isUnder, routeOf } from './routes.ts';
import { NEEDS_BUILD, type Survey, surveyFolder } from './survey.ts';
import { detectWebRoot, findProjectDocs } from './web-root.ts';

export interface Site {
  /** The web root, from the top of the checkout; '' for the top itself. */
  dir: string;
  /** Such as `/a b/c.html`: sorted, and not URL-encoded. */
  routes: string[];
}

export interface Sites {
  base?: Site;
  head?: Site;
  /** The head's HTML files that are not pages, by path from the top of the checkout. */
  leftOut: { path: string; reason: string }[];
}

export interface SiteConfig extends Pick<Config, 'pages' | 'ignore'> {
  /** The web root, where the config names one. */
  dir?: string;
}

/** One side while its pages are being settled. `pages` may hold files outside `dir`. */
interface Draft {
  folder: string;
  dir: string | undefined;
  pages: Set<string>;
  leftOut: Map<string, string>;
}

/** False when a side with these files surely has no site, so that it need not be checked out. */
export function mayHaveSite(paths: string[]): boolean {
  return paths.some((path) => isHtmlFile(path) || path === '.gitmodules');
}

function configuredDir(config: SiteConfig): string | undefined {
  if (config.dir === undefined) return undefined;
  const dir = posix.join('.', config.dir.replaceAll('\\', '/'), '.');
  return dir === '.' ? '' : dir;
}

/** Why `dir` cannot be the web root, if it cannot. */
async function findDirProblem(folder: string, dir: string): Promise<string | undefined> {
  const outside = 'leads out of the repository. Name a folder inside it';
  if (!isInside(folder, join(folder, dir))) return outside;
  const real = await realpath(join(folder, dir)).catch(() => undefined);
  if (!real || !(await stat(real)).isDirectory()) {
    return 'is not a folder of the repository. Name one whose files are committed, not ignored by git';
  }
  return isInside(await realpath(folder), real) ? undefined : outside;
}

function draftOf({ folder, pages, leftOut }: Survey, dir: string | undefined): Draft {
  return { folder, dir, pages: new Set(pages.keys()), leftOut };
}

async function draftSide(folder: string, config: SiteConfig): Promise<Draft> {
  const dir = configuredDir(config);
  if (dir !== undefined) return draftOf(await surveyFolder(folder, dir, config.ignore), dir);
  const survey = await surveyFolder(folder, '', config.ignore);
  for (const path of findProjectDocs(survey)) {
    survey.pages.delete(path);
    survey.leftOut.set(path, "the project's documentation, beside its site");
  }
  return draftOf(survey, detectWebRoot(survey));
}

async function draftHead(folder: string, config: SiteConfig): Promise<Draft> {
  const dir = configuredDir(config);
  const problem = dir === undefined ? undefined : await findDirProblem(folder, dir);
  if (problem) throw new Error(`app.dir "${dir}" ${problem}.`);
  return draftSide(folder, config);
}

/** The change may be the one that adds the folder, so the base is allowed to lack it. */
async function draftBase(folder: string, config: SiteConfig): Promise<Draft | undefined> {
  const dir = configuredDir(config);
  if (dir !== undefined && (await findDirProblem(folder, dir))) return undefined;
  return draftSide(folder, config);
}

function servedPages({ dir, pages }: Draft): string[] {
  return dir === undefined ? [] : [...pages].filter((path) => isUnder(dir, path));
}

function addPage(draft: Draft, path: string): void {
  draft.pages.add(path);
  draft.leftOut.delete(path);
}

/** Where no page needed a build before, a new page that seems to need one is a broken page. */
function adoptBrokenPages(base: Draft, head: Draft): void {
  const plainPackages = new Set(servedPages(base).map((path) => findPackage(base.folder, path)));
  for (const [path, reason] of base.leftOut) {
    if (reason === NEEDS_BUILD) plainPackages.delete(findPackage(base.folder, path));
  }
  for (const [path, reason] of head.leftOut) {
    if (reason !== NEEDS_BUILD) continue;
    if (plainPackages.has(findPackage(head.folder, path))) addPage(head, path);
  }
}

/** Detection trusts what works, so the head's own result would hide what the change broke. */
function reconcile(base: Draft, head: Draft): void {
  const before = servedPages(base);
  const kept = before.filter((path) => isFile(head.folder, path));
  const hasMoved = head.dir !== undefined && kept.length * 2 < before.length;
  if (kept.length > 0 && !hasMoved) head.dir = base.dir;
  for (const path of kept) addPage(head, path);
  adoptBrokenPages(base, head);
  head.dir ??= base.dir;
  base.dir ??= head.dir;
  // A file that has only now become a page keeps its old defects as old ones.
  for (const path of servedPages(head)) {
    if (isFile(base.folder, path)) addPage(base, path);
  }
}

function discoveredSite(draft: Draft): Site | undefined {
  const { dir } = draft;
  const pages = servedPages(draft);
  if (dir === undefined || pages.length === 0) return undefined;
  return { dir, routes: pages.map((path) => routeOf(dir, path)).sort() };
}

/** The file behind a route that the config lists, which may have a query or a fragment. */
function listedFile({ folder, dir = '' }: Draft, route: string): string | undefined {
  const bare = route.replace(/[?#].*/, '');
  return findRouteFile(folder, dir, route) ?? findRouteFile(folder, dir, bare);
}

function listedRoutes(draft: Draft, config: SiteConfig): string[] {
  const isIgnored = matchGlobs(config.ignore);
  const routes = (config.pages ?? []).map((route) => route.replace(/^(\.?\/)?/, '/'));
  return [...new Set(routes)].sort().filter((route) => {
    const file = listedFile(draft, route);
    return file === undefined || !isIgnored(file);
  });
}

/** Keeps a listed route that has no file, so that it fails and does not vanish. */
function headSite(draft: Draft, config: SiteConfig): Site | undefined {
  if (config.pages) return { dir: draft.dir ?? '', routes: listedRoutes(draft, config) };
  const site = discoveredSite(draft);
  if (site || config.dir === undefined) return site;
  const [example] = draft.leftOut;
  const why = example ? ` (${example.join(': ')})` : '';
  throw new Error(
    `app.dir "${draft.dir || '.'}" holds no page${why}. Name the folder that is served, or list the routes in "pages".`,
  );
}

function baseSite(draft: Draft, config: SiteConfig): Site | undefined {
  if (!config.pages) return discoveredSite(draft);
  const routes = listedRoutes(draft, config).filter((route) => listedFile(draft, route));
  return routes.length > 0 ? { dir: draft.dir ?? '', routes } : undefined;
}

function listLeftOut(draft: Draft, site: Site | undefined, config: SiteConfig): Sites['leftOut'] {
  const reasons = new Map(draft.leftOut);
  const unserved = config.pages
    ? 'not in the config\'s "pages"'
    : `outside the web root, ${draft.dir}/`;
  for (const path of draft.pages) reasons.set(path, unserved);
  for (const route of site?.routes ?? []) reasons.delete(listedFile(draft, route) ?? '');
  return [...reasons.keys()].sort().map((path) => ({ path, reason: reasons.get(path) ?? '' }));
}

/** The site in one checkout. Throws when `app.dir` cannot be served. */
export async function findSite(folder: string, config: SiteConfig): Promise<Site | undefined> {
  return headSite(await draftHead(folder, config), config);
}

/** The sites of a change's two checkouts. A page of the base stays one while its file exists. */
export async function findSites(
  folders: { base: string; head: string },
  config: SiteConfig,
): Promise<Sites> {
  const [base, head] = await Promise.all([
    draftBase(folders.base, config),
    draftHead(folders.head, config),
  ]);
  if (base) reconcile(base, head);
  const site = headSite(head, config);
  return {
    base: base && baseSite(base, config),
    head: site,
    leftOut: listLeftOut(head, site, config),
  };
}

/** The routes of the pages in a folder that is served as it is. */
export async function listPages(folder: string): Promise<string[]> {
  const { pages } = await surveyFolder(folder, '', []);
  return [...pages.keys()].map((path) => routeOf('', path)).sort();
}
