// The host's programs that a sandbox may read: the system's, Node, the browser and Lookgate.

import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { findBrowser, playwrightFolder } from '../../browser/find.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { INSIDE, isWithin, type Mount } from './places.ts';

const BINARIES = ['bin', 'sbin', 'lib', 'lib32', 'lib64'];
/** Not /usr whole: its etc holds registry tokens, and its src is where many images put an app. */
const SYSTEM = [
  ...BINARIES.map((name) => `/${name}`),
  ...['/usr', '/usr/local'].flatMap((prefix) =>
    [...BINARIES, 'libexec', 'include', 'share'].map((name) => `${prefix}/${name}`),
  ),
  '/etc/alternatives',
  '/etc/ld.so.cache',
  '/etc/os-release',
  '/etc/fonts',
  '/var/cache/fontconfig',
  '/etc/chromium.d',
  '/etc/ssl/certs',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust/extracted',
];
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
const BESIDE_NODE = [
  ...['npm', 'npx', 'corepack'].map((name) => `bin/${name}`),
  ...['npm', 'corepack'].map((name) => `lib/node_modules/${name}`),
  'include/node',
];
const OWN_FILES = ['package.json', 'dist', 'rules', 'posters', 'schema'];
const DRIVER = 'dist/app/sandbox/driver.js';

export interface Programs {
  /** Each at the path that it has on the host. */
  system: Mount[];
  tools: Mount[];
  lookgate: Mount[];
  links: { target: string; path: string }[];
  path: string[];
  browser?: string;
  driver: string;
}

const inPlace = (path: string): Mount => ({ from: realpathSync(path), to: path });
const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();

/** npm may have put the dependencies beside the package, and pnpm further up. */
function lookgateFiles(): Pick<Programs, 'lookgate' | 'driver'> {
  const modules = playwrightFolder().replace(/(\/node_modules)\/.*/, '$1');
  const dependencies = { from: modules, to: join(INSIDE.lookgate, 'node_modules') };
  if (isWithin(PACKAGE_ROOT, modules)) {
    const driver = join(dependencies.to, relative(modules, PACKAGE_ROOT), DRIVER);
    return { lookgate: [dependencies], driver };
  }
  const own = OWN_FILES.map((name) => ({
    from: realpathSync(join(PACKAGE_ROOT, name)),
    to: join(INSIDE.lookgate, name),
  }));
  return { lookgate: [...own, dependencies], driver: join(INSIDE.lookgate, DRIVER) };
}

/** The folder around a browser is shown only where it is the browser's own. */
function browserFiles(browser: string): string {
  return existsSync(join(dirname(browser), 'icudtl.dat')) ? dirname(browser) : browser;
}

function requireFolder(folder: string): string {
  if (existsSync(folder)) return folder;
  throw new Error(`the folder of tools ${folder} does not exist`);
}

export async function findPrograms(toolFolders: string[]): Promise<Programs> {
  const found = await findBrowser();
  const browser = found && realpathSync(found);
  const nodeFolder = dirname(process.execPath);
  const system = SYSTEM.filter(existsSync);
  const chosen = toolFolders.map(requireFolder);
  const needed = [
    process.execPath,
    ...BESIDE_NODE.map((name) => join(nodeFolder, '..', name)).filter(existsSync),
    ...(browser ? [browserFiles(browser)] : []),
  ].filter((path) => ![...system, ...chosen].some((folder) => isWithin(path, folder)));
  const toolPath = chosen.map((folder) =>
    basename(folder) !== 'bin' && existsSync(join(folder, 'bin')) ? join(folder, 'bin') : folder,
  );
  return {
    ...lookgateFiles(),
    system: system.filter((path) => !isLink(path)).map(inPlace),
    tools: [...chosen, ...needed.filter((path) => !isLink(path))].map(inPlace),
    links: [...system, ...needed]
      .filter(isLink)
      .map((path) => ({ path, target: readlinkSync(path) })),
    path: [...new Set([...toolPath, nodeFolder, ...SYSTEM_PATH])],
    browser,
  };
}
