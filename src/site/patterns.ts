// Dynamic routes, such as `/blog/:slug`, `/users/:id?` and `/docs/*path`.

import type { AppConfig } from '../config/app.ts';
import { identityOf, pathOf } from './route-kinds.ts';

const PARAMETER = /(\/?)([:*])([A-Za-z_]\w*)(\??)/g;
const ID_SEGMENT = /^(\d+|[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}|[\da-f]{12,}|\d+-[\w-]+)$/i;

/** A story's address has a query, and no parameters. */
export function isDynamic(pattern: string): boolean {
  return !pattern.includes('=') && pattern.search(PARAMETER) !== -1;
}

export function patternMatcher(pattern: string): (route: string) => boolean {
  const literal = (text: string): string => text.replace(/[.+^${}()|[\]\\?*]/g, '\\$&');
  let source = '';
  let done = 0;
  const bare = pattern.replace(/\/$/, '');
  for (const { 0: whole, 1: slash, 2: kind, 4: optional, index } of bare.matchAll(PARAMETER)) {
    const value = kind === '*' ? '.+' : '[^/]+';
    source += `${literal(bare.slice(done, index))}(${slash}${value})${optional || kind === '*' ? '?' : ''}`;
    done = index + whole.length;
  }
  const expression = new RegExp(`^${source}${literal(bare.slice(done))}$`.replace('/#', '#'));
  return (route) => expression.test(identityOf(pathOf(route)));
}

/** The routes that the config's values make of a pattern. An optional parameter needs none. */
export function fillPattern(pattern: string, params: AppConfig['params'] = {}): string[] {
  const valuesOf = (name: string): string[] =>
    Object.hasOwn(params, name) ? [params[name]].flat().map(String) : [];
  const parameters = [...pattern.matchAll(PARAMETER)];
  if (parameters.some(([, , , name = '', optional]) => !optional && valuesOf(name).length === 0)) {
    return [];
  }
  // Lists go side by side, so that the first user has the first post.
  const count = Math.max(1, ...parameters.map(([, , , name = '']) => valuesOf(name).length));
  return Array.from({ length: count }, (_, index) => {
    const route = pattern.replace(PARAMETER, (_whole, slash: string, _kind, name: string) => {
      const values = valuesOf(name);
      const value = values[index] ?? values.at(-1);
      return value === undefined ? '' : slash + value.split('/').map(encodeURIComponent).join('/');
    });
    return route || '/';
  });
}

/** A guess at the pattern of a route that no source declares. Undefined for a page of its own. */
export function guessPattern(route: string): string | undefined {
  const [path = '', query] = route.split('?');
  const segments = path.replace(/\/$/, '').split('/');
  const shape = segments.map((segment) => (ID_SEGMENT.test(segment) ? ':id' : segment)).join('/');
  if (query) return `${shape}?${[...new URLSearchParams(query).keys()].sort().join('&')}`;
  return shape === segments.join('/') ? undefined : shape;
}
