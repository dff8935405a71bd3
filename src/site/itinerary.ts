// Chooses, from all the routes that turn up, those that are visited.

import { posix } from 'node:path';
import { isLogout } from '../browser/access/addresses.ts';
import type { AppConfig } from '../config/app.ts';
import { unreachable } from '../report/reach.ts';
import type { Coverage } from '../report/schema.ts';
import { fillPattern, guessPattern, isDynamic, patternMatcher } from './patterns.ts';
import { routeMatcher } from './route-globs.ts';
import { identityOf, isDestructive, isFileRoute, isWithin, pathOf } from './route-kinds.ts';

const SAMPLES = 3;
/** `?page=about` is a page of its own more often than `/books/7` is. */
const QUERY_SAMPLES = 8;
/** More undeclared pages than this in one folder are taken for one template's. */
const SIBLING_SAMPLES = 20;
const MAX_CRAWLED = 200;
/** Says where the visitor came from or goes next, and not which page it is. */
const INCIDENTAL_PARAMETER = /^(next|redirect\w*|return\w*|callback\w*|from|ref|utm_\w+)$/i;

/** How a route turned up. One that the config or a source file has `named` is never a mere sample. */
export type Source = 'named' | 'declared' | 'linked';

interface Itinerary {
  /** Returns the route as it is to be visited, unless it is known already or left out. */
  admit(route: string, source: Source): string | undefined;
  /** The routes that the config's `params` make of the dynamic ones. */
  filled: string[];
  /** For a site whose routes are all known, and all different. */
  allows(route: string): boolean;
  isExcluded(route: string): boolean;
  /** What was left out so far, and why. */
  skipped: Coverage[];
  /** The dynamic routes of which no page has turned up. */
  unsampled(): Coverage[];
}

interface ItineraryOptions {
  patterns: string[];
  config: Pick<AppConfig, 'params' | 'excludePages'>;
  basePath: string;
  changedPaths: string[];
  /** How many pages are visited beyond the samples, in all. */
  spare?: number;
}

function withoutIncidentals(route: string): string {
  return route.replace(/\?([^#]*)/g, (whole, query: string) => {
    const kept = query
      .split('&')
      .filter((pair) => !INCIDENTAL_PARAMETER.test(pair.split('=')[0] ?? ''));
    return kept.length === 0 ? '' : whole.replace(query, () => kept.join('&'));
  });
}

const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^\d{4}-\d\d-\d\d-|\.\w+$/g, '')
    .replace(/%20|[^\p{L}\p{N}]/gu, '');

/** Tells whether a route is named like a changed file, or like its folder. */
export function createNamesake(paths: string[]): (route: string) => boolean {
  const names = paths.flatMap((path) => [
    posix.basename(path),
    posix.basename(posix.dirname(path)),
  ]);
  const slugs = new Set(names.map(slugOf).filter(Boolean));
  return (route) => slugs.has(slugOf(posix.basename(identityOf(pathOf(route)))));
}

export function createItinerary(options: ItineraryOptions): Itinerary {
  const { patterns, config, basePath, changedPaths } = options;
  const fixed = (pattern: string): number => pattern.replace(/[:*]\w+\??/g, '').length;
  const dynamic = [...new Set(patterns.filter(isDynamic))]
    .sort((a, b) => fixed(b) - fixed(a))
    .map((pattern) => ({ pattern, matches: patternMatcher(pattern) }));
  const globs = config.excludePages ?? [];
  const excluded = globs.filter((glob) => !glob.startsWith('!')).map(routeMatcher);
  const spared = globs
    .filter((glob) => glob.startsWith('!'))
    .map((glob) => routeMatcher(glob.slice(1)));
  const isNamesake = createNamesake(changedPaths);
  const known = new Set<string>();
  const samples = new Map<string, number>();
  const skipped: Coverage[] = [];
  let crawled = 0;
  let { spare = 0 } = options;

  function isExcluded(route: string): boolean {
    const spellings = [
      route,
      pathOf(route),
      route.slice(basePath.length),
      route.replace(/.*#!?/, ''),
    ];
    const isNamed = (matches: (route: string) => boolean): boolean => spellings.some(matches);
    return excluded.some(isNamed) && !spared.some(isNamed);
  }

  function familyOf(route: string, source: Source): [name: string, size: number] | undefined {
    const declared = dynamic.find(({ matches }) => matches(route));
    if (declared) return [declared.pattern, SAMPLES];
    if (source !== 'linked') return undefined;
    const guessed = guessPattern(route);
    if (guessed) return [guessed, guessed.includes('?') ? QUERY_SAMPLES : SAMPLES];
    const folder = posix.dirname(identityOf(route) || '/');
    return folder === (basePath || '/') ? undefined : [`${folder}/*`, SIBLING_SAMPLES];
  }

  function reasonToSkip(route: string, source: Source): string | undefined {
    if (isLogout(route)) return 'it would log out';
    if (isExcluded(route)) return 'the config lists it under excludePages';
    if (source === 'linked' && isDestructive(route)) return 'a visit might change data';
    const [family, size = 0] = familyOf(route, source) ?? [];
    // The config's samples come on top, so that they displace none.
    if (family && source !== 'named') {
      const taken = samples.get(family) ?? 0;
      if (taken >= size && !isNamesake(route)) {
        if (spare-- > 0) return undefined;
        return `not checked: ${family} has too many pages. Name it under params or pages`;
      }
      samples.set(family, taken + 1);
    }
    if (source !== 'linked' || crawled++ < MAX_CRAWLED) return undefined;
    return `the crawl of links ends at ${MAX_CRAWLED} pages. List it under pages`;
  }

  function allows(route: string, source: Source = 'named'): boolean {
    const reason = reasonToSkip(route, source);
    if (reason) skipped.push({ kind: 'page', subject: route, state: 'skipped', reason });
    return !reason;
  }

  return {
    filled: dynamic.flatMap(({ pattern }) => fillPattern(pattern, config.params)),
    admit(found, source) {
      const route = source === 'linked' ? withoutIncidentals(found) : found;
      const isPage = isWithin(basePath, route) && !isFileRoute(route);
      if (known.has(identityOf(route)) || (source === 'linked' && !isPage)) return undefined;
      known.add(identityOf(route));
      return allows(route, source) ? route : undefined;
    },
    allows,
    isExcluded,
    skipped,
    unsampled() {
      const routes = [...known];
      const unsampled = dynamic.filter(
        ({ pattern, matches }) =>
          !routes.some(matches) && !isExcluded(pattern) && !isLogout(pattern),
      );
      const reason = 'no link leads to it. Give its parameters values under params';
      return unsampled.map(({ pattern }) => unreachable(pattern, reason));
    },
  };
}
