import { createItinerary } from '../../site/itinerary.ts';
import { isUnder, routeOf } from '../../site/routes.ts';
import type { Pair } from './pairs.ts';
import type { RenderRequest } from './request.ts';

/** The change edits a page of a plain site, so it needs a browser whatever else it reaches. */
export function hasEditedPage(
  { head, sites }: Pair,
  { changedPaths, shard }: RenderRequest,
): boolean {
  const site = sites?.head;
  // The page may be another shard's.
  if (!head || !site || shard) return false;
  const { config } = head;
  const itinerary = createItinerary({ patterns: [], config, basePath: '', changedPaths: [] });
  const routes = new Set(site.routes);
  return changedPaths
    .filter((path) => isUnder(site.dir, path))
    .map((path) => routeOf(site.dir, path))
    .some((route) => routes.has(route) && itinerary.allows(route));
}
