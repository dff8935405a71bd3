import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { isFile, isInside } from './routes.ts';

export interface ServedFolder {
  /** The checkout or the build's folder, past which no link is followed. */
  folder: string;
  dir: string;
  /** Nothing was installed in it, so a `node_modules` is part of the site. */
  isPlain?: boolean;
}

export function listServed({ folder, dir, isPlain }: ServedFolder): Promise<string[]> {
  const hasInstalled = !isPlain && isFile(join(folder, dir), 'package.json');
  const ignore = ['.git/**', '**/*.map', ...(hasInstalled ? ['**/node_modules/**'] : [])];
  return glob('**', { cwd: join(folder, dir), dot: true, ignore });
}

function attempt<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

function findReal(path: string, boundary: string): string | undefined {
  const real = attempt(() => realpathSync.native(path));
  return real && isInside(boundary, real) ? real : undefined;
}

/**
 * The reader gives nothing for what the server would not serve. It is synchronous since most files
 * are small, and the trips to the thread pool would cost ten times as much as reading them.
 */
export function createServedReader({ folder, dir }: ServedFolder): (path: string) => Buffer {
  const boundary = realpathSync.native(folder);
  const realFolders = new Map<string, string | undefined>();

  /** Only a link needs a search of its own: other files lie where their folder does. */
  function findFile(path: string): string | undefined {
    const parent = dirname(path);
    if (!realFolders.has(parent)) realFolders.set(parent, findReal(parent, boundary));
    const stats = realFolders.get(parent) ? attempt(() => lstatSync(path)) : undefined;
    if (stats?.isFile()) return path;
    const real = findReal(path, boundary);
    return real && statSync(real).isFile() ? real : undefined;
  }

  return (path) => {
    const file = findFile(join(folder, dir, path));
    return file ? readFileSync(file) : Buffer.alloc(0);
  };
}

/** The files that the two sides serve differently, or that only one has, from the web root. */
export async function findServedChanges(base: ServedFolder, head: ServedFolder): Promise<string[]> {
  const [before, after] = (await Promise.all([base, head].map(listServed))).map(
    (paths) => new Set(paths),
  ) as [Set<string>, Set<string>];
  const [readOld, readNew] = [createServedReader(base), createServedReader(head)];
  return [...new Set([...before, ...after])].filter(
    (path) => before.has(path) !== after.has(path) || !readOld(path).equals(readNew(path)),
  );
}
