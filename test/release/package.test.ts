import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import semver from 'semver';
import { glob } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';
import { createFolder } from '../support/repo.ts';

const MAX_PACKED_BYTES = 5_000_000;

interface Locked {
  dev?: boolean;
  resolved?: string;
  integrity?: string;
  engines?: { node?: string };
}

const readJson = (path: string) => JSON.parse(readFileSync(join(PACKAGE_ROOT, path), 'utf8'));
const manifest = readJson('package.json');
const locked = Object.entries<Locked>(readJson('package-lock.json').packages);

/** Packs a copy with no scripts, since npm 10 would build again under the other tests' feet. */
async function pack(): Promise<{ size: number; files: { path: string }[] }> {
  const copy = createFolder({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of [...manifest.files, 'LICENSE', 'README.md']) {
    cpSync(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
  }
  const { stdout } = await execa('npm', ['pack', '--dry-run', '--json'], { cwd: copy });
  return JSON.parse(stdout)[0];
}

test('the package is small, and holds its entry points and licences and nothing stray', async () => {
  const { size, files } = await pack();
  const paths = files.map(({ path }) => path);
  expect(size).toBeLessThan(MAX_PACKED_BYTES);
  expect(paths).toEqual(
    expect.arrayContaining([
      manifest.bin.lookgate,
      'dist/index.js',
      'dist/index.d.ts',
      'dist/cli/LICENSES.txt',
      'dist/images/lettering.LICENSE.txt',
      'dist/runtime/lockfile.json',
      'LICENSE',
    ]),
  );
  const stray = /(^|\/)(\.|node_modules\/)|\.(test\.\w+|map|tgz|log|orig)$|(?<!\.d)\.ts$/;
  expect(paths.filter((path) => stray.test(path))).toEqual([]);
});

test('every built module has a source', async () => {
  const built = await glob('**/*.d.ts', { cwd: join(PACKAGE_ROOT, 'dist') });
  const sources = new Set(await glob('**/*.ts', { cwd: join(PACKAGE_ROOT, 'src') }));
  expect(built.length).toBeGreaterThan(0);
  expect(built.filter((path) => !sources.has(path.replace('.d.ts', '.ts')))).toEqual([]);
});

test('the lockfile names no registry, and has a hash for each package', () => {
  const loose = locked.filter(([path, entry]) => path && (entry.resolved || !entry.integrity));
  expect(loose.map(([path]) => path)).toEqual([]);
});

test('only the dependency that docs/releasing.md names asks for a newer Node than we do', () => {
  const oldest = semver.minVersion(manifest.engines.node)?.version ?? '';
  const stricter = locked.filter(
    ([, entry]) => !entry.dev && !semver.satisfies(oldest, entry.engines?.node ?? '*'),
  );
  expect(stricter.map(([path]) => path)).toEqual(['node_modules/content-type']);
});
