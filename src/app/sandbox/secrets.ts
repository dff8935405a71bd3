// What must not show, though it lies in a folder that the sandbox reads.

import { existsSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT } from '../../report/package-root.ts';
import { isWithin } from '../../sandbox/links-out.ts';
import type { Mount } from './places.ts';
import type { Programs } from './programs.ts';

const SETTINGS_FILES = ['.env', '.env.*', '*.env', '.npmrc', '.netrc', '.git-credentials'];
const KEY_FILES = ['*.pem', '*.key', 'id_rsa', 'id_ecdsa', 'id_ed25519'];
const KEY_NAME = /\.(pem|key)$|^id_/;
/** The system's folders are large, and seldom change. */
const SYSTEM_SEARCH_LASTS_MS = 5 * 60_000;

export interface Hidden {
  /** Inside the sandbox. */
  path: string;
  isFolder: boolean;
}

async function holdsSecret(path: string): Promise<boolean> {
  const text = await readFile(path, 'latin1').catch(() => '');
  // A file of certificates has the same ending as a key, and is needed.
  return KEY_NAME.test(basename(path)) ? text.includes('PRIVATE KEY-----') : text !== '';
}

async function search(mounts: Mount[]): Promise<string[]> {
  if (mounts.length === 0) return [];
  const names = [...SETTINGS_FILES, ...KEY_FILES].flatMap((name) => ['-o', '-name', name]).slice(1);
  const folders = mounts.map(({ from }) => from);
  const args = [...folders, '(', ...names, ')', '-type', 'f', '-print0'];
  const result = await execa('find', args, { reject: false });
  // 1 is for a folder that we may not read, and so neither may the sandbox.
  if (result.exitCode !== 0 && result.exitCode !== 1) throw new Error(result.shortMessage);
  const secrets: string[] = [];
  for (const path of result.stdout.split('\0').filter(Boolean)) {
    if (await holdsSecret(path)) secrets.push(path);
  }
  return secrets;
}

let lastSystemSearch: { at: number; found: string[] } | undefined;

async function searchSystem(mounts: Mount[]): Promise<string[]> {
  if (!lastSystemSearch || Date.now() - lastSystemSearch.at > SYSTEM_SEARCH_LASTS_MS) {
    lastSystemSearch = { found: await search(mounts), at: Date.now() };
  }
  return lastSystemSearch.found;
}

function placesOf(paths: string[], mounts: Mount[]): Hidden[] {
  const present = paths.filter(existsSync).map((path) => realpathSync(path));
  return present.flatMap((path) =>
    mounts
      .filter(({ from }) => isWithin(from, path))
      .map(({ from, to }) => ({
        path: join(to, relative(from, path)),
        isFolder: statSync(path).isDirectory(),
      })),
  );
}

export async function findHidden(programs: Programs, dataDir: string): Promise<Hidden[]> {
  const { system, tools, lookgate } = programs;
  const files = await Promise.all([searchSystem(system), search([...tools, ...lookgate])]);
  const named = [dataDir, process.env.PRIVATE_KEY_PATH ?? []].flat();
  const mounts = [...system, ...tools, ...lookgate];
  const ownFolders = placesOf([homedir(), process.cwd(), PACKAGE_ROOT], [...system, ...tools]);
  const all = [
    ...placesOf([...named, ...files.flat()], mounts),
    // A server may be started in /usr/bin, which has to stay.
    ...ownFolders.filter(({ path }) => !mounts.some(({ to }) => isWithin(path, to))),
  ];
  const unique = [...new Map(all.map((one) => [one.path, one])).values()];
  return unique.filter(
    (one) => !unique.some((other) => other !== one && isWithin(other.path, one.path)),
  );
}
