import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { messageOf } from '../../report/errors.ts';
import { entryOf } from '../../sandbox/folder-cache.ts';
import { withRegistry } from '../../sandbox/network.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import { PosterFailure } from '../failure.ts';
import { PINS } from './pins.ts';

const FETCH_TIMEOUT_MS = 180_000;
const KEPT_FILE = /(\.css|-normal\.woff2|LICENSE)$/;
const underWay = new Map<string, Promise<void>>();

/** npm knows the user's registry, proxy and credentials. Packing runs none of the package's code. */
async function download(spec: string, folder: string): Promise<string> {
  const patience = ['--fetch-retries=1', '--fetch-retry-mintimeout=1000'];
  const options = ['--ignore-scripts', '--prefer-offline', '--loglevel=error', ...patience];
  const { failed, stderr, shortMessage } = await withRegistry((env) =>
    execa('npm', ['pack', spec, ...options], {
      cwd: folder,
      env,
      timeout: FETCH_TIMEOUT_MS,
      reject: false,
    }),
  );
  if (failed) {
    const lines = stderr.replace(/^npm (error|ERR!) ?/gm, '').split('\n');
    throw new Error(lines.slice(0, 3).join('; ') || shortMessage);
  }
  return join(folder, (await readdir(folder)).find((name) => name.endsWith('.tgz')) ?? '');
}

async function fetchInto(entry: string, spec: string, integrity: string): Promise<void> {
  const scratch = await createScratch();
  const draft = `${entry}.${randomUUID()}`;
  try {
    const tarball = await download(spec, scratch.dir);
    const hash = createHash('sha512').update(await readFile(tarball));
    if (`sha512-${hash.digest('base64')}` !== integrity)
      throw new Error('the registry sent other bytes than the pinned ones');
    await mkdir(draft, { recursive: true, mode: 0o700 });
    await extract({ file: tarball, cwd: draft, strip: 1, filter: (path) => KEPT_FILE.test(path) });
    await rename(draft, entry);
  } catch (error) {
    // Another run was first.
    if (existsSync(entry)) return;
    throw new PosterFailure(
      `Could not fetch the font package ${spec}: ${messageOf(error)}. Check that \`npm pack ${spec}\` works here and that ${dirname(entry)} can be written, then run again.`,
      { cause: error },
    );
  } finally {
    await Promise.all([scratch.remove(), rm(draft, { recursive: true, force: true })]);
  }
}

/** The folder of a font package: a dependency's own, or one in the cache, fetched if need be. */
export async function fontPackageFolder(name: string): Promise<string> {
  const pin = PINS[name];
  if (!pin) return dirname(createRequire(import.meta.url).resolve(`${name}/index.css`));
  const entry = entryOf('fonts', pin.integrity);
  if (existsSync(entry)) return entry;
  const fetching =
    underWay.get(entry) ??
    fetchInto(entry, `${name}@${pin.version}`, pin.integrity).finally(() => underWay.delete(entry));
  underWay.set(entry, fetching);
  await fetching;
  return entry;
}
