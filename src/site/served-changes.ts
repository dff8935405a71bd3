import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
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

/** Empty for what the server would not serve. */
export async function readServed({ folder, dir }: ServedFolder, path: string): Promise<Buffer> {
  const real = await realpath(join(folder, dir, path)).catch(() => undefined);
  const isServed = real && isInside(await realpath(folder), real) && (await stat(real)).isFile();
  return isServed ? readFile(real) : Buffer.alloc(0);
}

/** The files that the two sides serve differently, or that only one has, from the web root. */
export async function findServedChanges(base: ServedFolder, head: ServedFolder): Promise<string[]> {
  const [before, after] = (await Promise.all([base, head].map(listServed))).map(
    (paths) => new Set(paths),
  ) as [Set<string>, Set<string>];
  const changed: string[] = [];
  for (const path of new Set([...before, ...after])) {
    const [old, now] = await Promise.all([readServed(base, path), readServed(head, path)]);
    if (before.has(path) !== after.has(path) || !old.equals(now)) changed.push(path);
  }
  return changed;
}
