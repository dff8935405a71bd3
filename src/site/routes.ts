import { statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';

// A site's `dir` and its files' paths start at the checkout, use `/`, and are '' for its top.

export function isHtmlFile(path: string): boolean {
  return /\.html?$/i.test(path);
}

/** For paths of the file system. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function isFile(folder: string, path: string): boolean {
  try {
    return statSync(join(folder, path)).isFile();
  } catch {
    // A reference can hold anything: a name that is too long, or a file used as a folder.
    return false;
  }
}

export function isUnder(dir: string, path: string): boolean {
  return dir === '' || path.startsWith(`${dir}/`);
}

/** The folders around a file, nearest first, down to ''. */
export function foldersAround(path: string): string[] {
  const names = path.split('/').slice(0, -1);
  const folders = names.map((_, index) => names.slice(0, index + 1).join('/'));
  return ['', ...folders].reverse();
}

export function routeOf(dir: string, path: string): string {
  return dir === '' ? `/${path}` : path.slice(dir.length);
}

/** The files that may answer a route, from the web root, in the order that static hosts try. */
export function filesOfRoute(route: string): string[] {
  if (route.endsWith('/')) return [`${route}index.html`, `${route}index.htm`];
  return [route, `${route}.html`, `${route}/index.html`];
}

/** The file that answers a route, from the top of the checkout. */
export function findRouteFile(folder: string, dir: string, route: string): string | undefined {
  const rooted = posix.join('/', route);
  return filesOfRoute(rooted)
    .map((file) => posix.join(dir, file.slice(1)))
    .find((path) => isFile(folder, path));
}

/** The file that a browser gets for a reference in the file at `path`, with `dir` as web root. */
export function findReferencedFile(
  folder: string,
  dir: string,
  path: string,
  reference: string,
): string | undefined {
  const from = routeOf(dir, path).split('/').map(encodeURIComponent).join('/');
  try {
    const { pathname } = new URL(reference, `http://localhost${from}`);
    return findRouteFile(folder, dir, decodeURIComponent(pathname));
  } catch {
    // Not a valid address, so it leads to no file.
    return undefined;
  }
}

/** The address of a file's route, in which `#`, `?` and `%` are part of the name. */
export function urlOf(origin: string, route: string): string {
  return origin + route.split('/').map(encodeURIComponent).join('/');
}
