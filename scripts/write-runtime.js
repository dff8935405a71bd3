// The vendored Action installs only what the bundled CLI leaves out, at the versions of our lockfile.
// npm does not pack a file named package-lock.json, hence the other names.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { EXTERNAL } from './bundle-cli.js';

/** Posters read these packages' files, which no bundler sees. */
const FONTS = '@fontsource-variable/*';
const isExternal = picomatch([...EXTERNAL, FONTS]);

const readJson = async (path) => JSON.parse(await readFile(path, 'utf8'));
const writeJson = (path, value) => writeFile(path, `${JSON.stringify(value, null, 2)}\n`);

function externalsOf(dependencies) {
  return Object.fromEntries(Object.entries(dependencies).filter(([name]) => isExternal(name)));
}

/** Where Node finds a package from a folder of the lockfile. */
function locate(packages, folder, name) {
  const path = posix.join(folder, 'node_modules', name);
  if (path in packages) return path;
  return folder === '.' ? undefined : locate(packages, posix.dirname(folder), name);
}

function entriesNeededBy(root, packages) {
  const needed = new Map([['', root]]);
  // The loop also visits the entries that it adds.
  for (const [folder, entry] of needed) {
    const wanted = { ...entry.dependencies, ...entry.optionalDependencies };
    const peers = Object.keys(entry.peerDependencies ?? {}).filter(
      (name) => !entry.peerDependenciesMeta?.[name]?.optional,
    );
    for (const name of [...Object.keys(wanted), ...peers]) {
      const path = locate(packages, folder, name);
      if (path) needed.set(path, packages[path]);
    }
  }
  return Object.fromEntries(needed);
}

export async function writeRuntime() {
  const { name, version, type, dependencies, optionalDependencies } =
    await readJson('package.json');
  const root = {
    name,
    version,
    dependencies: externalsOf(dependencies),
    optionalDependencies: externalsOf(optionalDependencies),
  };
  const lockfile = await readJson('package-lock.json');
  const packages = entriesNeededBy(root, lockfile.packages);

  await mkdir('dist/runtime', { recursive: true });
  await writeJson('dist/runtime/manifest.json', { ...root, type, private: true });
  await writeJson('dist/runtime/lockfile.json', { ...lockfile, packages });
}
