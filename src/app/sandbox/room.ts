// The folder of one run on the host, and the wall that is built from it.

import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { keepFresh } from '../keep-fresh.ts';
import type { Settings } from '../settings.ts';
import { removeOlderThan } from './cache.ts';
import { giveToGuest, removeFolder } from './folders.ts';
import { INSIDE, type Mount } from './places.ts';
import { findPrograms } from './programs.ts';
import { findHidden } from './secrets.ts';
import { GUEST_ID, type Wall } from './wall.ts';

const ABANDONED_AFTER_MS = 10 * 60_000;

/** In place of the host's own. */
const ETC = {
  '/etc/passwd': `lookgate:x:${GUEST_ID}:${GUEST_ID}::${INSIDE.home}:/bin/sh\n`,
  '/etc/group': `lookgate:x:${GUEST_ID}:\n`,
  '/etc/hosts': '127.0.0.1 localhost lookgate\n::1 localhost\n',
  '/etc/nsswitch.conf': 'hosts: files\n',
  // Under root, the repository is not the guest's.
  '/etc/gitconfig': '[safe]\n\tdirectory = *\n',
};

export async function withRoom<T>(
  settings: Settings,
  work: (room: string) => Promise<T>,
): Promise<T> {
  const rooms = resolve(settings.dataDir, 'sandbox', 'runs');
  await mkdir(rooms, { recursive: true, mode: 0o700 });
  // What a killed worker left behind.
  await removeOlderThan(rooms, ABANDONED_AFTER_MS);
  const room = await mkdtemp(join(rooms, 'run-'));
  try {
    return await keepFresh(room, work);
  } finally {
    // What cannot be removed now goes as abandoned, and must not cost the result.
    await removeFolder(room).catch(() => {});
  }
}

/** A file with this text, at `to` in the sandbox. */
export async function fileMount(room: string, to: string, text: string): Promise<Mount> {
  const from = join(room, basename(to));
  await writeFile(from, text);
  await chmod(from, 0o644);
  return { from, to };
}

/** What every sandbox has, before a task adds its own. */
export async function bareWall(settings: Settings, room: string): Promise<Wall> {
  if (process.platform !== 'linux') throw new Error('it needs Linux');
  const programs = await findPrograms(settings.sandbox.toolFolders);
  const tmp = join(room, 'tmp');
  await mkdir(join(tmp, basename(INSIDE.home)), { recursive: true });
  await giveToGuest(tmp);
  const etc = Object.entries(ETC).map(([to, text]) => fileMount(room, to, text));
  const wall: Wall = {
    programs,
    hidden: await findHidden(programs, settings.dataDir),
    mounts: [{ from: tmp, to: '/tmp', isWritable: true }, ...(await Promise.all(etc))],
    environment: {
      PATH: programs.path.join(':'),
      HOME: INSIDE.home,
      LANG: 'C.UTF-8',
      ...(programs.browser && { LOOKGATE_BROWSER: programs.browser }),
    },
    limits: settings.sandbox,
  };
  const certificates = await extraCertificates();
  if (certificates) {
    wall.mounts.push(await fileMount(room, INSIDE.certificates, certificates));
    wall.environment.NODE_EXTRA_CA_CERTS = INSIDE.certificates;
  }
  return wall;
}

/** A company's registry may need them. Their file may hold a key too, which is left out. */
async function extraCertificates(): Promise<string | undefined> {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  if (!path || !existsSync(path)) return undefined;
  const text = await readFile(path, 'utf8');
  return text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)?.join('\n');
}
