// What to visit in a site of plain files, whose pages and links are known without a browser.

import { posix } from 'node:path';
import type { StackFrame } from '../../browser/log.ts';
import type { PageJob } from '../../pages/pages.ts';
import type { Coverage, Location } from '../../report/schema.ts';
import type { Site, Sites } from '../../site/find.ts';
import { createItinerary } from '../../site/itinerary.ts';
import { findDeadLinks } from '../../site/links.ts';
import { findRouteFile, routeOf, urlOf } from '../../site/routes.ts';
import { type Plan, visitOptionsOf } from './plan.ts';
import type { RenderRequest } from './request.ts';
import type { OpenSide } from './side.ts';

export const skippedPage = (subject: string, reason: string): Coverage => ({
  kind: 'page',
  subject,
  state: 'skipped',
  reason,
});

function locator(folder: string, site: Site): (frame: StackFrame) => Location | undefined {
  return ({ url, line }) => {
    const path = findRouteFile(folder, site.dir, decodeURIComponent(new URL(url).pathname));
    return path ? { path, line, endLine: line } : undefined;
  };
}

/** The route of the same page on the base, under its old name if it was renamed. */
function baseRouteOf(
  route: string,
  head: Site,
  base: Site,
  request: RenderRequest,
): string | undefined {
  const exists = findRouteFile(request.folders.base, base.dir, route.replace(/[?#].*/, ''));
  if (exists || base.routes.includes(route)) return route;
  const oldPath = request.renames[posix.join(head.dir, route.slice(1))];
  const oldRoute = oldPath && routeOf(base.dir, oldPath);
  return oldRoute && base.routes.includes(oldRoute) ? oldRoute : undefined;
}

export async function planPlain(
  sides: { head: OpenSide; base?: OpenSide },
  { head, base }: Sites & { head: Site },
  request: RenderRequest,
): Promise<Plan> {
  const { folders } = request;
  const { config } = sides.head.app;
  // A route from the config is an address already; one that was found is a file's name.
  const address = ({ running }: OpenSide, route: string): string =>
    config.pages ? new URL(running.origin + route).href : urlOf(running.origin, route);
  const itinerary = createItinerary({ patterns: [], config, basePath: '', changedPaths: [] });
  const compared = new Set(head.routes);
  const jobs = head.routes
    .filter((route) => itinerary.allows(route))
    .map((route): PageJob => {
      const baseRoute = base && baseRouteOf(route, head, base, request);
      if (baseRoute) compared.add(baseRoute);
      return {
        ...visitOptionsOf(route, sides.head, request),
        route,
        head: address(sides.head, route),
        base: sides.base && baseRoute ? address(sides.base, baseRoute) : undefined,
      };
    });
  const removed = (base?.routes ?? []).filter((route) => !compared.has(route));
  const dead = base
    ? await findDeadLinks(
        { folder: folders.base, site: base },
        { folder: folders.head, site: head },
      )
    : [];
  return {
    jobs,
    locate: locator(folders.head, head),
    losses: dead.map(({ target, route, path, line }) => ({
      target,
      route,
      location: { path, line, endLine: line },
    })),
    leftOut: () => [
      ...removed.map((route) => skippedPage(route, 'the change removes it')),
      ...itinerary.skipped,
    ],
  };
}
