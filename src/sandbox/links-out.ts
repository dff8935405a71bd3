// We can read and write more than a confined project can, so its links must not steer us.

import { chmodSync, lstatSync, readdirSync, readlinkSync, symlinkSync, unlinkSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, normalize, resolve } from 'node:path';

/** Read-only, and seen by the project anyway. A Python environment links to its interpreter. */
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/dev/null'];
/** After a name that is itself a link, `..` does not lead where it seems to. */
const TURNS_BACK = /(^|\/)(?!\.\.?\/)[^/]+\/+(\.\/+)*\.\.(\/|$)/;
const OWNER_ACCESS = 0o700;

// A name need not be UTF-8, so paths are held as Latin-1, which keeps every byte.
const asBytes = (path: string): Buffer => Buffer.from(path, 'latin1');
const asLatin1 = (path: string): string => Buffer.from(path).toString('latin1');

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(`${folder}/`);

/** Where the programs on the PATH are installed, such as /opt/python for /opt/python/bin. */
export function listToolFolders(): string[] {
  const entries = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  return entries.filter(isAbsolute).flatMap((entry) => {
    const home = basename(entry) === 'bin' ? dirname(entry) : entry;
    // A folder at the top, such as /tmp, holds much else.
    return dirname(home) === '/' ? entry : home;
  });
}

function checkLink(path: string, allowed: string[]): void {
  const target = readlinkSync(asBytes(path), 'latin1');
  const end = resolve(dirname(path), target);
  const isAllowed = allowed.some((folder) => isWithin(folder, end));
  if (isAllowed && !TURNS_BACK.test(target)) return;
  unlinkSync(asBytes(path));
  if (isAllowed) symlinkSync(asBytes(isAbsolute(target) ? end : normalize(target)), asBytes(path));
}

function listFolder(path: string): { path: string; isLink: boolean }[] {
  // A folder that cannot be listed could still be passed through.
  const { mode } = lstatSync(asBytes(path));
  if ((mode & OWNER_ACCESS) !== OWNER_ACCESS) chmodSync(asBytes(path), mode | OWNER_ACCESS);
  return readdirSync(asBytes(path), { withFileTypes: true, encoding: 'latin1' })
    .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
    .map((entry) => ({ path: `${path}/${entry.name}`, isLink: entry.isSymbolicLink() }));
}

/** Removes each link in the folders that leads neither into one of them nor to the system's files. */
export function cutLinksOut(folders: string[]): void {
  const own = folders.map(asLatin1);
  const allowed = [...own, ...SYSTEM, ...listToolFolders().map(asLatin1)];
  const pending = own.map((path) => ({ path, isLink: false }));
  for (const { path, isLink } of pending) {
    try {
      if (isLink) checkLink(path, allowed);
      else for (const entry of listFolder(path)) pending.push(entry);
    } catch (error) {
      // A service may remove its files at any moment.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }
}
