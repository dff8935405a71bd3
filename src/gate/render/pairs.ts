// Matches each app of the head with the same app on the base.

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../config/schema.ts';
import type { App } from '../../site/app.ts';
import { findApps } from '../../site/apps.ts';
import { findSite, findSites, type Site, type SiteConfig, type Sites } from '../../site/find.ts';
import { urlOf } from '../../site/routes.ts';
import type { RenderRequest } from './request.ts';

export interface Pair {
  /** Absent where the head has only files that are no pages. */
  head?: App;
  /** The ways to run the base, in the order to try. None where the app is new. */
  bases: App[];
  /** An app of the base that the head does not have. */
  lost?: App;
  /** Where both sides are plain files. */
  sites?: Sites;
}

const LOST =
  'the base has a site and the head has none. If that is meant, set app: off in .lookgate/config.yml';

function siteConfigOf({ root, config }: App, { ignore }: Config): SiteConfig {
  const isPlaced = config.dir !== undefined || root !== '';
  const dir = isPlaced ? posix.join(root, config.dir?.replaceAll('\\', '/') ?? '.') : undefined;
  return { dir, pages: config.pages, ignore };
}

function serving(app: App, { dir, routes }: Site): App {
  return {
    ...app,
    serving: async () => ({ dir }),
    routes: async () => routes.map((route) => ({ pattern: urlOf('', route) })),
  };
}

/** A plain app, unless it has no page. Any other as it is. */
async function withPages(app: App, folder: string, config: Config): Promise<App[]> {
  if (!app.isPlain) return [app];
  const site = await findSite(folder, siteConfigOf(app, config));
  return site ? [serving(app, site)] : [];
}

/** The base is the deployment at `baseUrl`, or else is built. */
function asBase(config: Config): Config {
  if (typeof config.app !== 'object') return config;
  const apps = [config.app].flat().map((app) => ({ ...app, url: app.baseUrl }));
  return { ...config, app: apps };
}

/** The base's apps by its own config, then by the head's, which may be the first that runs them. */
async function findBaseApps({ folders, config, baseConfig }: RenderRequest): Promise<App[][]> {
  const differs = baseConfig && !isDeepStrictEqual(baseConfig, config);
  const configs = differs ? [baseConfig, config] : [config];
  // The change may add the folder that the head's config names.
  return Promise.all(configs.map((each) => findApps(folders.base, asBase(each)).catch(() => [])));
}

function twinOf(app: App, heads: App[], candidates: App[]): App | undefined {
  const isLike = (other: App): boolean => other.framework === app.framework;
  const sameRoot = candidates.filter(({ root }) => root === app.root);
  const isAlone = heads.filter(({ root }) => root === app.root).length === 1;
  const moved = candidates.filter((other) => !heads.some(({ root }) => root === other.root));
  return (
    sameRoot.find((other) => isLike(other) && other.name === app.name) ??
    sameRoot.find(isLike) ??
    (isAlone ? sameRoot[0] : undefined) ??
    moved.find((other) => other.name === app.name || isLike(other))
  );
}

async function pairUp(head: App, twins: App[], request: RenderRequest): Promise<Pair> {
  const { folders, config } = request;
  const [first] = twins;
  if (head.isPlain && (!first || first.isPlain)) {
    const sites = await findSites(folders, siteConfigOf(head, config));
    if (sites.base && !sites.head) throw new Error(LOST);
    const { base: site } = sites;
    const bases = site ? (first ? twins : [head]).map((app) => serving(app, site)) : [];
    return { head: sites.head && serving(head, sites.head), bases, sites };
  }
  const [runnable] = await withPages(head, folders.head, config);
  if (!runnable && !first?.isGuessed) throw new Error(LOST);
  const bases = await Promise.all(
    twins.map((app) => withPages(app, folders.base, config).catch(() => [])),
  );
  return { head: runnable, bases: bases.flat() };
}

/** Throws where the head's config is wrong, or the head has lost an app that nobody gave up. */
export async function findPairs(request: RenderRequest): Promise<Pair[]> {
  const [heads, baseLists] = await Promise.all([
    findApps(request.folders.head, request.config),
    findBaseApps(request),
  ]);
  const twinsOf = (head: App): App[] => {
    const twins = baseLists.flatMap((list) => twinOf(head, heads, list) ?? []);
    const configs = twins.map(({ config }) => JSON.stringify(config));
    return twins.filter((_, index) => configs.indexOf(configs[index] ?? '') === index);
  };
  const pairs = await Promise.all(heads.map((head) => pairUp(head, twinsOf(head), request)));
  // By the head's config, so that an app which it gives up is not missed.
  const olds = baseLists.at(-1) ?? [];
  const kept = heads.map((head) => twinOf(head, heads, olds));
  const lost = olds.filter((app) => !kept.includes(app) && !app.isGuessed && !app.isPlain);
  return [...pairs, ...lost.map((app) => ({ lost: app, bases: [] }))];
}
