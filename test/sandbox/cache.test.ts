import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cacheFolder, openCache } from '../../src/sandbox/cache.ts';
import { openFileCache } from '../../src/sandbox/file-cache.ts';
import { entryOf, openFolderCache } from '../../src/sandbox/folder-cache.ts';
import { listTree } from '../../src/sandbox/tree.ts';

const LONG_AGO = new Date(2020, 0);

function filesIn(name: string): string[] {
  const folder = join(cacheFolder(), name);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
}

test('small results keep to their bound, and those in use stay', async () => {
  const cache = openCache<number>('bounded', 256 * 2 * 4096);
  for (let key = 0; key < 1000; key++) await cache.set(key, key);
  await cache.set('used', 7);
  for (const path of filesIn('bounded')) utimesSync(path, LONG_AGO, LONG_AGO);
  expect(filesIn('bounded').length).toBeLessThanOrEqual(512);
  expect(await cache.get('used')).toBe(7);
  const fresh = filesIn('bounded').filter((path) => statSync(path).mtime > LONG_AGO);
  expect(fresh).toHaveLength(1);
});

test('large texts keep to their bound, and what a kill left goes', async () => {
  const cache = openFileCache('texts', 1);
  await cache.write('old', 'a');
  await cache.write('new', 'b');
  const draft = `${entryOf('texts', 'killed')}.draft`;
  writeFileSync(draft, 'half');
  for (const path of [draft, entryOf('texts', 'old')]) utimesSync(path, LONG_AGO, LONG_AGO);
  await cache.prune();
  expect(readdirSync(dirname(draft))).toHaveLength(1);
  expect([await cache.read('old'), await cache.read('new')]).toEqual([undefined, 'b']);
});

test('two saves of a folder at once leave one entry, and the next one displaces it', async () => {
  const cache = openFolderCache<string>('folders', 1);
  const folder = join(cacheFolder(), 'source');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'a.txt'), 'text');
  const items = await listTree(folder);
  await Promise.all(['a', 'b'].map((data) => cache.save('key', folder, { data, items })));
  expect(readdirSync(join(cacheFolder(), 'folders'))).toHaveLength(1);
  const found = await cache.find('key');
  expect(await found?.restore(join(cacheFolder(), 'copy'))).toBe(true);

  utimesSync(entryOf('folders', 'key'), LONG_AGO, LONG_AGO);
  await cache.save('next', folder, { data: 'c', items });
  expect(await found?.restore(join(cacheFolder(), 'late'))).toBe(false);
});

test('a reader sees only whole entries while two runs write them, and after both are killed', async () => {
  const moduleOf = (name: string): string =>
    JSON.stringify(new URL(`../../dist/sandbox/${name}.js`, import.meta.url));
  const script = `
    import { openCache } from ${moduleOf('cache')};
    import { openFileCache } from ${moduleOf('file-cache')};
    const text = process.argv[1].repeat(200000);
    for (;;) {
      await openCache('raced').set('key', text);
      await openFileCache('raced-texts', 1).write('key', text);
      console.log('written');
    }`;
  const writers = ['a', 'b'].map((letter) =>
    execa(process.execPath, ['--input-type=module', '--eval', script, letter], { reject: false }),
  );
  async function expectWhole(): Promise<void> {
    const small = await openCache<string>('raced').get('key');
    for (const text of [small, await openFileCache('raced-texts', 1).read('key')]) {
      expect(['a', 'b'].some((letter) => text === letter.repeat(200_000))).toBe(true);
    }
  }
  try {
    await Promise.all(writers.map(({ stdout }) => new Promise((go) => stdout.once('data', go))));
    for (let round = 0; round < 30; round++) await expectWhole();
  } finally {
    for (const writer of writers) writer.kill('SIGKILL');
    await Promise.all(writers);
  }
  await expectWhole();
});
