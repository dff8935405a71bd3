// The vendored Action installs only what the bundled CLI leaves out, at the versions of our lockfile.
// npm does not pack a file named package-lock.json, hence the other names.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import picomatch from 'picomatch';
import { EXTERNAL } from './bundle-cli.js';

const isExternal = picomatch(EXTERNAL);

const readJson = async (path) => JSON.parse(await readFile(path, 'utf8'));
const writeJson = (path, value) => writeFile(path, `${JSON.stringify(value, null, 2)}\n`);

function externalsOf(dependencies) {
  return Object.fromEntries(Object.entries(dependencies).filter(([name]) => isExternal(name)));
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
  // npm leaves out the remaining entries that nothing depends on.
  const shipped = Object.entries(lockfile.packages).filter(([, entry]) => !entry.dev);
  const packages = { ...Object.fromEntries(shipped), '': root };

  await mkdir('dist/runtime', { recursive: true });
  await writeJson('dist/runtime/manifest.json', { ...root, type, private: true });
  await writeJson('dist/runtime/lockfile.json', { ...lockfile, packages });
}
