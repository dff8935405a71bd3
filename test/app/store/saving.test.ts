import { readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openStore } from '../../../src/app/store/open.ts';
import { programPath } from '../../support/programs.ts';
import { folderOf, hostStore, log, reportOf, statusAt, textAt } from './support.ts';

test('no link is followed, and no pipe is read', async () => {
  const { store } = await hostStore();
  const outside = folderOf({ 'report.html': 'planted' });
  const folder = reportOf('page');
  symlinkSync(join(outside, 'report.html'), join(folder, 'a.png'));
  symlinkSync(outside, join(folder, 'images'));
  await execa('mkfifo', [join(folder, 'b.png')]);
  const { reportUrl, links } = await store.save('key', folder);
  expect(Object.keys(links)).toEqual(['report.html']);
  expect(await statusAt(new URL('images/report.html', reportUrl))).toBe(404);
  for (const linked of ['images', 'images/'])
    await expect(store.save('key', join(folder, linked))).rejects.toThrow('not a plain folder');
});

test('a folder that is too large, or is no report, leaves the last one', async () => {
  const { store, settings } = await hostStore();
  const { reportUrl } = await store.save('key', reportOf('kept'));
  const sandbox = { ...settings.sandbox, outputBytes: 5 };
  const strict = await openStore({ ...settings, sandbox }, log);
  await expect(strict.save('key', reportOf('too long'))).rejects.toThrow('larger than 5 bytes');
  await expect(store.save('key', folderOf())).rejects.toThrow('has no report.html');
  expect(await textAt(reportUrl)).toBe('kept');
});

test('a full disk says so, keeps the last report and leaves no part of the new one', async () => {
  const { settings } = await hostStore();
  const outfile = join(folderOf(), 'save-twice.mjs');
  const entryPoints = [join(import.meta.dirname, 'save-twice.ts')];
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  const smallDisk = ['--dev-bind', '/', '/', '--size', '65536', '--tmpfs', settings.dataDir];
  const inputs = [JSON.stringify(settings), reportOf('kept'), reportOf('x'.repeat(200_000))];
  const command = [process.execPath, outfile, ...inputs];
  const { stdout } = await execa(programPath('bwrap'), [...smallDisk, ...command]);
  expect(JSON.parse(stdout)).toEqual({
    error: expect.stringMatching(/^StorageError: .*the disk is full\. Free some space/),
    left: [expect.stringMatching(/kept$/)],
  });
});

test('a data folder that cannot be written is trouble', async () => {
  const { store } = await hostStore({ dataDir: join(folderOf({ file: '' }), 'file') });
  expect(await store.findTrouble()).toMatch(/cannot be saved in .*ENOTDIR/);
});

test('pruning clears what a killed save left, but not a save under way', async () => {
  const dataDir = folderOf({ 'reports/killed.partial': '', 'reports/running.partial': '' });
  const yesterday = new Date(Date.now() - 86_400_000);
  utimesSync(join(dataDir, 'reports/killed.partial'), yesterday, yesterday);
  await (await hostStore({ dataDir })).store.prune();
  expect(readdirSync(join(dataDir, 'reports'))).toEqual(['running.partial']);
});

test('a damaged report gets a page, not a crash', async () => {
  const { store, settings } = await hostStore();
  const { reportUrl } = await store.save('key', reportOf('page'));
  const folder = join(settings.dataDir, 'reports');
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), 'damaged');
  expect(await textAt(reportUrl)).toContain('<h1>This report cannot be read now</h1>');
});
