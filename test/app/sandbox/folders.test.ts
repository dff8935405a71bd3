import { chmodSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { filesOf, shelveCache, takeCache } from '../../../src/app/sandbox/cache.ts';
import {
  bytesIn,
  copyPlainFiles,
  giveToGuest,
  removeFolder,
} from '../../../src/app/sandbox/folders.ts';
import { withRoom } from '../../../src/app/sandbox/room.ts';
import type { Settings } from '../../../src/app/settings.ts';
import { createFolder, writeFiles } from '../../support/repo.ts';
import { MEGABYTE, settingsWith } from './support.ts';

test('the host follows no link, opens no pipe and keeps no mode', async () => {
  const host = createFolder({ secret: Buffer.alloc(MEGABYTE) });
  chmodSync(join(host, 'secret'), 0o400);
  const before = statSync(join(host, 'secret'));
  const made = createFolder({ 'images/a.png': 'picture' });
  symlinkSync(host, join(made, 'folder'));
  symlinkSync(join(host, 'secret'), join(made, 'images', 'b.png'));
  await execa('mkfifo', [join(made, 'pipe')]);
  chmodSync(join(made, 'images', 'a.png'), 0o4755);

  const copy = createFolder();
  await copyPlainFiles(made, copy);
  expect(readdirSync(copy, { recursive: true })).toEqual(['images', 'images/a.png']);
  expect(statSync(join(copy, 'images', 'a.png')).mode & 0o4111).toBe(0);
  expect(await bytesIn(made)).toBeLessThan(MEGABYTE);
  await giveToGuest(made);
  await removeFolder(made);
  expect(statSync(join(host, 'secret'))).toMatchObject({ uid: before.uid, mode: before.mode });
});

/** What a run finds in its cache, before it adds a file. */
function visit(settings: Settings, scope: string, kilobytes = 1): Promise<string[]> {
  return withRoom(settings, async (room) => {
    const cache = join(room, 'cache');
    await takeCache(settings, scope, cache);
    const found = readdirSync(filesOf(cache));
    writeFiles(filesOf(cache), { [scope]: Buffer.alloc(kilobytes * 1024) });
    await shelveCache(settings, scope, cache);
    return found;
  });
}

test('a cache serves its scope alone, and only while it is small', async () => {
  const settings = settingsWith({ diskBytes: MEGABYTE });
  await visit(settings, 'a');
  expect(await visit(settings, 'b')).toEqual([]);
  expect(await visit(settings, 'a', 600)).toEqual(['a']);
  expect(await visit(settings, 'a')).toEqual([]);
});

test('the caches that were used longest ago make room', async () => {
  const settings = settingsWith({ diskBytes: MEGABYTE });
  for (const scope of 'abcde') await visit(settings, scope, 450);
  expect(await visit(settings, 'b')).toEqual(['b']);
  expect(await visit(settings, 'a')).toEqual([]);
});

test('old caches go, and so does what a killed worker left', async () => {
  const settings = settingsWith();
  const folder = join(settings.dataDir, 'sandbox');
  const old = ['runs/run-old', `caches/${'0'.repeat(64)}`];
  for (const path of [...old, 'runs/run-busy']) writeFiles(folder, { [`${path}/file`]: '' });
  for (const path of old) utimesSync(join(folder, path), 0, 0);
  await visit(settings, 'a');
  expect(readdirSync(join(folder, 'runs'))).toEqual(['run-busy']);
  expect(readdirSync(join(folder, 'caches'))).toHaveLength(1);
});
