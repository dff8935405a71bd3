// What to visit in an app: the listed routes, or those of its source, its sitemap and its links.

import { isLogout } from '../../browser/access/addresses.ts';
import type { Landmarks } from '../../pages/nowhere.ts';
import type { PageJob, PagesRequest } from '../../pages/pages.ts';
import { WALLS } from '../../pages/triage.ts';
import { isAccountedFor, unreachable } from '../../report/reach.ts';
import type { Coverage } from '../../report/schema.ts';
import type { RoutePattern } from '../../site/app.ts';
import { createItinerary, type Source } from '../../site/itinerary.ts';
import { isDynamic } from '../../site/patterns.ts';
import {
  identityOf,
  isDestructive,
  isForGuests,
  isStory,
  isWithin,
  mayAskForPassword,
  pathOf,
} from '../../site/route-kinds.ts';
import { readStories } from '../../site/routers/stories.ts';
import { isHtmlFile } from '../../site/routes.ts';
import { readSitemap } from '../../site/sitemap.ts';
import type { RenderRequest } from './request.ts';
import { logsIn, type OpenSide, withBasePath } from './side.ts';

const MAX_REBUILT = 30;
/** A shared style can break the one post that has a table, and leave every sample as it was. */
const SPARE_PAGES = 100;

export interface Plan
  extends Pick<PagesRequest, 'jobs' | 'follow' | 'landmarks' | 'losses' | 'locate'> {
  /** What was not visited, and why. Ask at the end. */
  leftOut(): Coverage[];
}

export const rooted = (route: string): string => route.replace(/^(\.?\/)?/, '/');

/** What a route's name and the config say about how to visit it. */
export function visitOptionsOf(
  route: string,
  { app, basePath }: OpenSide,
  request: RenderRequest,
): Partial<PageJob> {
  const { pages } = app.config;
  const isOptional = request.optionalPages?.some((page) => rooted(page) === route) ?? false;
  const isRequired = pages !== undefined && !isOptional;
  const isHome = identityOf(route) === identityOf(`${basePath}/`);
  return {
    isRequired,
    mayBeLogin: mayAskForPassword(route) || isStory(route),
    // A home page that is a login is accepted, unless the config lists pages or logs in.
    isFrontDoor: isHome && !isRequired && !logsIn(app),
    isAnonymous: logsIn(app) && isForGuests(route),
  };
}

async function declaredBy(side: OpenSide | undefined): Promise<RoutePattern[]> {
  if (!side) return [];
  const { app, running, basePath, headers } = side;
  const { folder, origin, serving } = running;
  const mayServeStories = !serving || ('start' in serving && app.framework === 'Storybook');
  const stories = mayServeStories ? await readStories(origin, basePath, headers) : [];
  return stories.length > 0 ? stories : app.routes(folder, serving, basePath);
}

function landmarksOf(
  { running, basePath }: OpenSide,
  declared: RoutePattern[],
): Landmarks | undefined {
  const { origin, serving } = running;
  const hash = declared.map(({ pattern }) => /^[^#]*#!?/.exec(pattern)?.[0]).find(Boolean);
  const answersTruly = serving && 'dir' in serving && !serving.fallback && !hash;
  if (answersTruly) return undefined;
  const start = origin + (hash ?? basePath);
  return { home: `${start}/`, nowhere: `${start}/lookgate-asks-for-no-page` };
}

/** Old routes by new one. A route moved if its file was renamed, or if just one came and one went. */
function findMoves(
  head: RoutePattern[],
  base: RoutePattern[],
  request: RenderRequest,
): Map<string, string> {
  const only = (these: RoutePattern[], those: RoutePattern[]): RoutePattern[] => {
    const known = new Set(those.map(({ pattern }) => identityOf(pattern)));
    return these.filter(({ pattern }) => !isDynamic(pattern) && !known.has(identityOf(pattern)));
  };
  const [added, removed] = [only(head, base), only(base, head)];
  const isSwap = added.length === 1 && removed.length === 1;
  return new Map(
    added.flatMap(({ pattern, file = '' }) => {
      const old = removed.find(
        (other) => isSwap || (other.file && other.file === request.renames[file]),
      );
      return old ? [[pattern, old.pattern]] : [];
    }),
  );
}

/** The one link that a page has in place of another. */
function findSwap(
  links: string[],
  oldLinks: string[],
): { added: string; removed: string } | undefined {
  const [added, ...alsoAdded] = links.filter((link) => !oldLinks.includes(link));
  const [removed, ...alsoRemoved] = oldLinks.filter((link) => !links.includes(link));
  const isAlone = alsoAdded.length + alsoRemoved.length === 0;
  // The base is asked for it, though the itinerary has not admitted it.
  const isSafe = removed && !isLogout(removed) && !isDestructive(removed);
  return added && isSafe && isAlone ? { added, removed } : undefined;
}

export async function planApp(
  head: OpenSide,
  base: OpenSide | undefined,
  request: RenderRequest,
  served: string[] = [],
): Promise<Plan> {
  const { config } = head.app;
  const [onHead, onBase, mapped] = await Promise.all([
    declaredBy(head),
    declaredBy(base),
    config.pages ? [] : readSitemap(head.running.origin, head.basePath, head.headers),
  ]);
  const underHead = (route: string): string => head.basePath + route.slice(base?.basePath.length);
  const underBase = (route: string): string =>
    isWithin(head.basePath, route)
      ? (base?.basePath ?? '') + route.slice(head.basePath.length)
      : route;
  const formerly = onBase.map((route) => ({ ...route, pattern: underHead(route.pattern) }));
  const patterns = onHead.map(({ pattern }) => pattern);
  const fixedOf = (routes: RoutePattern[]): string[] =>
    routes.map(({ pattern }) => pattern).filter((pattern) => !isDynamic(pattern));
  const headNames = new Set(fixedOf(onHead).map(identityOf));
  const baseNames = new Set(fixedOf(formerly).map(identityOf));
  const moves = findMoves(onHead, formerly, request);
  const { basePath } = head;
  // Where a few built pages differ, each is a sample. Where many do, a layout has changed.
  const rebuilt = served.filter(isHtmlFile);
  const changedPaths = [...request.changedPaths, ...(rebuilt.length <= MAX_REBUILT ? rebuilt : [])];
  const spare = base && !request.sample ? SPARE_PAGES : 0;
  const itinerary = createItinerary({ patterns, config, basePath, changedPaths, spare });
  const loginPages = new Set<string>();
  const behindDoor: Coverage[] = [];
  /** Addresses on the base, by the identity of the route that seems to have replaced them. */
  const replaced = new Map<string, string | undefined>();

  function jobOf(route: string): PageJob {
    const name = identityOf(route);
    const old = moves.get(route);
    const job: PageJob = {
      ...visitOptionsOf(route, head, request),
      route,
      head: new URL(head.running.origin + route).href,
      base: base && new URL(base.running.origin + underBase(old ?? route)).href,
      isMoved: old !== undefined,
      formerly: replaced.get(name),
      declaredOn: { head: headNames.has(name), base: baseNames.has(name) || old !== undefined },
    };
    return { ...job, mayBeLogin: job.mayBeLogin || loginPages.has(name) };
  }
  const admit = (routes: string[], source: Source): PageJob[] =>
    routes.flatMap((route) => itinerary.admit(route, source) ?? []).map(jobOf);

  const landmarks = { head: landmarksOf(head, onHead), base: base && landmarksOf(base, onBase) };
  if (config.pages) {
    const routes = config.pages.map((route) => withBasePath(basePath, rooted(route)));
    const jobs = admit(routes, 'named');
    return { jobs, landmarks, leftOut: () => itinerary.skipped };
  }
  const start = patterns.length > 0 ? [] : [`${basePath}/`];
  const entrances = (config.setup ?? []).flatMap(({ goto }) => goto ?? []);
  const byLength = (routes: string[]): string[] =>
    routes.toSorted((a, b) => a.length - b.length || a.localeCompare(b));
  return {
    landmarks,
    jobs: [
      ...admit([...start, ...itinerary.filled], 'named'),
      // Nothing links to the login page once the visitor is logged in.
      ...admit(
        entrances.filter((route) => route.startsWith('/') && isForGuests(route)),
        'linked',
      ),
      ...admit(byLength(fixedOf(onHead.filter(({ file }) => file))), 'named'),
      ...admit(byLength(fixedOf(onHead)), 'declared'),
      ...admit(byLength(fixedOf(formerly.filter(({ file }) => file))), 'named'),
      ...admit(byLength(fixedOf(formerly)), 'declared'),
      ...admit(byLength(mapped), 'linked'),
    ],
    follow({ job, arrival, oldLinks = [], coverage }) {
      if (!arrival?.route || arrival.status >= 400) return [];
      if (job.isFrontDoor && arrival.wall === 'login' && isAccountedFor(coverage)) {
        behindDoor.push(unreachable(`${basePath}/*`, WALLS.login));
      }
      const isSentToLogin = arrival.wall === 'login' && arrival.route !== job.route;
      const end = isSentToLogin ? pathOf(arrival.route) : arrival.route;
      if (isSentToLogin) loginPages.add(identityOf(end));
      if (end !== job.route) replaced.set(identityOf(end), job.base);
      const swap = findSwap(arrival.links, oldLinks.map(underHead));
      if (swap && base && !itinerary.isExcluded(swap.removed)) {
        replaced.set(identityOf(swap.added), base.running.origin + underBase(swap.removed));
      }
      return admit([end, ...arrival.links], 'linked');
    },
    leftOut: () => [...itinerary.skipped, ...itinerary.unsampled(), ...behindDoor],
  };
}
