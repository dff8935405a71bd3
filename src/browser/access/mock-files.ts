import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { mocksOfHar } from './har.ts';
import { readJson } from './json-file.ts';
import { mocksOfJson } from './mock-format.ts';
import type { Mock } from './mocks.ts';
import type { AccessOptions } from './types.ts';

export const MOCKS_FOLDER = '.lookgate/mocks';

type Places = Pick<AccessOptions, 'folder' | 'userFolder' | 'config'>;

/** The way from the app's root up to the repository's, such as `../../`. */
function wayUp({ userFolder, config }: Places): string {
  let way = '';
  for (let at = userFolder; at && at !== dirname(at); at = dirname(at), way += '../') {
    if (existsSync(join(at, '.git'))) return way;
  }
  const segments = (config.root ?? '').split('/').filter((name) => name !== '' && name !== '.');
  return '../'.repeat(segments.length);
}

async function findFiles(pattern: string, cwd: string): Promise<string[]> {
  const found = await glob(pattern, { cwd, dot: true, followSymbolicLinks: false });
  return found.filter((file) => file === pattern || /\.(har|json)$/i.test(file)).sort();
}

async function readMocks(folder: string, file: string): Promise<Mock[]> {
  const name = `the mock file ${file}`;
  const data = await readJson(resolve(folder, file), name);
  const isHar =
    /\.har$/i.test(file) || (typeof data === 'object' && data !== null && 'log' in data);
  return isHar ? mocksOfHar(data, name) : mocksOfJson(data, name);
}

/**
 * The user's own tree stands in where this side has no such file. So git may ignore a recording,
 * and a change that adds the first mocks is compared with a base that has the same data.
 */
async function readMatching(pattern: string, places: Places): Promise<Mock[] | undefined> {
  for (const folder of [places.folder, places.userFolder ?? places.folder]) {
    for (const way of new Set(['', wayUp(places)])) {
      const cwd = resolve(folder, way);
      const files = await findFiles(pattern, cwd);
      if (files.length === 0) continue;
      return (await Promise.all(files.map((file) => readMocks(cwd, file)))).flat();
    }
  }
  return undefined;
}

export async function loadMocks(places: Places): Promise<Mock[]> {
  const { mocks: patterns } = places.config;
  if (patterns === undefined) return (await readMatching(`${MOCKS_FOLDER}/*`, places)) ?? [];
  const mocks: Mock[] = [];
  for (const pattern of [patterns].flat()) {
    const found = await readMatching(pattern, places);
    if (!found) {
      throw new Error(
        `no HAR or JSON file matches ${pattern}. Correct it under mocks, or make one with lookgate record`,
      );
    }
    mocks.push(...found);
  }
  return mocks;
}
