import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { afterEach, expect, test, vi } from 'vitest';
import { fontPackageFolder } from '../../src/poster/fonts/fetch.ts';
import { PINS } from '../../src/poster/fonts/pins.ts';
import { cacheFolder } from '../../src/sandbox/cache.ts';
import { startServer } from '../support/server.ts';

const name = '@fontsource-variable/noto-sans-hebrew';
const version = PINS[name]?.version ?? '';

afterEach(() => vi.unstubAllEnvs());

/** Configures a registry that has this tarball as the package, or nothing. */
async function useRegistry(tarball?: Buffer): Promise<void> {
  const registry = await startServer(({ url = '', headers }, response) => {
    const dist = { tarball: `http://${headers.host}/font.tgz` };
    const listing = JSON.stringify({ name, versions: { [version]: { name, version, dist } } });
    if (tarball) response.end(url.endsWith('.tgz') ? tarball : listing);
    else response.writeHead(404).end('{}');
  });
  vi.stubEnv('npm_config_registry', registry);
  vi.stubEnv('npm_config_cache', join(cacheFolder(), 'npm'));
}

test('a failed fetch gives its cause and the next step, and is tried again', async () => {
  await useRegistry();
  await expect(fontPackageFolder(name)).rejects.toThrow(/noto-sans-hebrew@.*404.*`npm pack /);
  vi.unstubAllEnvs();
  expect(readdirSync(await fontPackageFolder(name))).toContain('index.css');
});

test('other bytes than the pinned ones are refused', async () => {
  writeFileSync(join(cacheFolder(), 'package.json'), JSON.stringify({ name, version }));
  const packed = create({ cwd: cacheFolder(), gzip: true, prefix: 'package' }, ['package.json']);
  await useRegistry(await packed.concat());
  await expect(fontPackageFolder(name)).rejects.toThrow('other bytes than the pinned ones');
  expect(existsSync(join(cacheFolder(), 'fonts'))).toBe(false);
});

test('two runs at once leave one entry, which then needs no registry', async () => {
  vi.resetModules();
  const other = await import('../../src/poster/fonts/fetch.ts');
  const folders = await Promise.all([fontPackageFolder(name), other.fontPackageFolder(name)]);
  expect(readdirSync(join(cacheFolder(), 'fonts'))).toHaveLength(1);
  await useRegistry();
  expect(folders).toEqual(Array(2).fill(await fontPackageFolder(name)));
});
