// Marks the pages that the change cannot have touched, by the cheapest proof that is certain.

import { posix } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import type { RequestFact } from '../../browser/log.ts';
import type { PageJob, PagesRequest } from '../../pages/pages.ts';
import { keyOfName } from '../../site/file-names.ts';
import { findUntouchedPages, hasFragment } from '../../site/loads.ts';
import { filesOfRoute, findRouteFile, isHtmlFile } from '../../site/routes.ts';
import { findServedChanges, type ServedFolder } from '../../site/served-changes.ts';
import type { Sides } from './app-coverage.ts';
import type { RenderRequest } from './request.ts';
import { logsIn, type OpenSide } from './side.ts';

/** Markup and styles are compared in the loaded page, so the names of these files do not count. */
const SEEN_IN_THE_PAGE = /\.(html?|css)$/i;
const BUILT_CODE = /\.(m?js|txt)$/i;

export interface Chosen extends Pick<PagesRequest, 'changedNames'> {
  /** The two sides serve the same bytes. */
  isIdentical?: boolean;
  /** Where both sides are folders: the files that differ, from the web root. */
  served?: string[];
}

export function folderOf({
  app: { isPlain },
  running: { folder, serving },
}: OpenSide): ServedFolder | undefined {
  return serving && 'dir' in serving ? { folder, dir: serving.dir, isPlain } : undefined;
}

/** The same files answer other routes under another base path or fallback. */
function routingOf({ basePath, running: { serving } }: OpenSide): string {
  return `${basePath} ${serving && 'dir' in serving ? serving.fallback : ''}`;
}

/** With a backend, the same files can show other things. */
export const standsAlone = ({ app: { config } }: OpenSide): boolean =>
  !config.services && !config.proxy;

export async function compareSides(
  head: OpenSide,
  base: OpenSide | undefined,
  { changedPaths, allPages }: RenderRequest,
): Promise<Chosen> {
  if (!base || allPages) return {};
  const [before, after] = [folderOf(base), folderOf(head)];
  const served = before && after ? await findServedChanges(before, after) : undefined;
  const outputs = (served ?? []).filter((path) => head.app.isPlain || !BUILT_CODE.test(path));
  const names = [...changedPaths, ...outputs]
    .filter((path) => !SEEN_IN_THE_PAGE.test(path))
    .map((path) => keyOfName(posix.basename(path)));
  const changedNames = [...new Set(names)];
  if (!standsAlone(head) || !standsAlone(base)) return { changedNames };
  if (routingOf(head) !== routingOf(base)) return { changedNames };
  return { changedNames, served, isIdentical: served?.length === 0 };
}

/** Tells of a request whether its answer may differ, or is a page that is not known to be sound. */
function createRequestTest(
  served: string[],
  { root, basePath }: { root: string; basePath: string },
  isSoundPage: (file: string) => boolean,
): (request: RequestFact) => boolean {
  // Some file systems do not tell the cases apart.
  const changed = new Set(served.map((path) => `/${path.toLowerCase()}`));
  return ({ url, type, outside }) => {
    if (outside || !url.startsWith('http')) return false;
    const path = decodePercents(new URL(url).pathname);
    const route = posix.join('/', path.slice(posix.join('/', basePath).length));
    if (filesOfRoute(route.toLowerCase()).some((file) => changed.has(file))) return true;
    if (type !== 'Document') return false;
    // A page that is not there gets a stand-in, which may have changed.
    const file = findRouteFile(root, '', route);
    return !file || !isSoundPage(file);
  };
}

/** In a site of plain files, marks the pages that use no file of `served`, or hardly will. */
export async function markUntouched(
  jobs: PageJob[],
  { head, base }: Sides,
  served: string[],
): Promise<void> {
  const site = folderOf(head);
  // Each side logs in by itself, and the same files can show what either login has stored.
  const hasLogin = [head, base].some((side) => side && logsIn(side.app));
  if (!site || hasLogin) return;
  const root = posix.join(site.folder, site.dir);
  const fileOf = ({ route }: PageJob): string | undefined =>
    findRouteFile(root, '', route.replace(/[?#].*/, ''));
  const pages = jobs.flatMap((job) => fileOf(job) ?? []);
  const untouched = await findUntouchedPages(site, pages, served);
  // A script that names a whole page mostly draws a link to it.
  const hasOnlyPages = served.every(isHtmlFile) && !hasFragment(site, served);
  const mount = { root, basePath: head.basePath };
  const ofLinking = { isChanged: createRequestTest(served, mount, () => true) };
  // A redirect may end on a page whose names nobody has followed.
  const ofListed = {
    isChanged: createRequestTest(served, mount, (file) => untouched.has(file)),
    namesNoChange: true,
  };
  for (const job of jobs) {
    const file = job.base && fileOf(job);
    if (!file) continue;
    // Only a visit tells whether a listed page can be reached.
    if (untouched.has(file) && !job.isRequired) job.isUntouched = true;
    else if (untouched.has(file)) job.headProof = ofListed;
    else if (hasOnlyPages && !served.includes(file)) job.headProof = ofLinking;
  }
}
