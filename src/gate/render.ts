import { join, posix } from 'node:path';
import type { StackFrame } from '../browser/log.ts';
import type { Config } from '../config/schema.ts';
import { checkPages, type PageJob } from '../pages/pages.ts';
import type { Coverage, Location, OnProgress, Outcome } from '../report/schema.ts';
import { findSites, type Site } from '../site/find.ts';
import { findDeadLinks } from '../site/links.ts';
import { findRouteFile, routeOf, urlOf } from '../site/routes.ts';
import { serveFolder } from '../site/serve.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import { pageGoneFindings } from './page-gone.ts';
import { type FileHunks, readSources } from './sources.ts';

/** Plain data, so that rendering can run apart from the rest of the gate. */
export interface RenderRequest {
  /** The two checkouts. */
  folders: { base: string; head: string };
  /** Old paths by new path. */
  renames: Record<string, string>;
  /** The changed files, for blame. */
  changes: FileHunks[];
  config: Config;
  out: string;
}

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
  base: Site | undefined,
  request: RenderRequest,
): string | undefined {
  if (!base) return undefined;
  const exists =
    findRouteFile(request.folders.base, base.dir, route.replace(/[?#].*/, '')) !== undefined;
  if (exists || (!request.config.pages && base.routes.includes(route))) return route;
  const oldPath = request.renames[posix.join(head.dir, route.slice(1))];
  const oldRoute = oldPath && routeOf(base.dir, oldPath);
  return oldRoute && base.routes.includes(oldRoute) ? oldRoute : undefined;
}

/** Serves both sides on loopback and checks every page of the head. */
export async function render(request: RenderRequest, onProgress?: OnProgress): Promise<Outcome> {
  const { folders, config, out } = request;
  const { base, head, leftOut } = await findSites(folders, config);
  if (base && !head) {
    throw new Error(
      'the base has a site and the head has none. If that is meant, set app: off in .lookgate/config.yml',
    );
  }
  const skipped = (subject: string, reason: string): Coverage => ({
    kind: 'page',
    subject,
    state: 'skipped',
    reason,
  });
  const others = leftOut.map(({ path, reason }) => skipped(path, reason));
  if (!head) return { findings: [], coverage: [...noSite(NO_PAGES).coverage, ...others] };

  const [headServer, baseServer] = await Promise.all([
    serveFolder(join(folders.head, head.dir), folders.head),
    base && serveFolder(join(folders.base, base.dir), folders.base),
  ]);
  try {
    // A route from the config is an address already; one that was found is a file's name.
    const address = (origin: string, route: string): string =>
      config.pages ? new URL(route, origin).href : urlOf(origin, route);
    const compared = new Set(head.routes);
    const jobs = head.routes.map((route): PageJob => {
      const baseRoute = baseRouteOf(route, head, base, request);
      if (baseRoute) compared.add(baseRoute);
      const onBase = baseServer && baseRoute ? address(baseServer.origin, baseRoute) : undefined;
      return { route, head: address(headServer.origin, route), base: onBase };
    });
    const removed = (base?.routes ?? []).filter((route) => !compared.has(route));

    const outcome = await checkPages({
      jobs,
      config,
      out,
      locate: locator(folders.head, head),
      readSources: () => readSources(folders, request.changes),
      onProgress,
    });
    const gone = removed.map((route) => skipped(route, 'the change removes it'));
    const dead = base
      ? await findDeadLinks(
          { folder: folders.base, site: base },
          { folder: folders.head, site: head },
        )
      : [];
    return {
      findings: [...outcome.findings, ...pageGoneFindings(dead, config)],
      coverage: [...outcome.coverage, ...gone, ...others],
    };
  } finally {
    await Promise.all([headServer.close(), baseServer?.close()]);
  }
}
