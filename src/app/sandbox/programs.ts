// The host's programs that a sandbox may read: the system's, Node, the browser and Lookgate.

import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import which from 'which';
import { findBrowser, playwrightFolder } from '../../browser/find.ts';
import { PACKAGE_ROOT } from '../../report/package-root.ts';
import { isWithin } from '../../sandbox/links-out.ts';
import { INSIDE, type Mount } from './places.ts';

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
  /** Where it is not the system's. */
  bubblewrap: Mount[];
  bwrap: string;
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
  if (isWithin(modules, PACKAGE_ROOT)) {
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

export async function findProgram(name: string, systemPackage: string): Promise<string> {
  const path = await which(name, { nothrow: true });
  if (!path) throw new Error(`${name} was not found. Install the package ${systemPackage}`);
  return realpathSync(path);
}

/** With the one library that a build of its own brings along. */
function bubblewrapFiles(bwrap: string): Mount[] {
  if (SYSTEM_PATH.includes(dirname(bwrap))) return [];
  return [
    { from: bwrap, to: join(INSIDE.bubblewrap, 'bin/bwrap') },
    { from: join(bwrap, '../../lib/libcap.so.2'), to: join(INSIDE.bubblewrap, 'lib/libcap.so.2') },
  ].filter(({ from }) => existsSync(from));
}

function requireFolder(folder: string): string {
  if (existsSync(folder)) return folder;
  throw new Error(`the folder of tools ${folder} does not exist`);
}

export async function findPrograms(toolFolders: string[]): Promise<Programs> {
  const bwrap = await findProgram('bwrap', 'bubblewrap');
  const bubblewrap = bubblewrapFiles(bwrap);
  const found = await findBrowser();
  const browser = found && realpathSync(found);
  const nodeFolder = dirname(process.execPath);
  const system = SYSTEM.filter(existsSync);
  const chosen = toolFolders.map(requireFolder);
  const needed = [
    process.execPath,
    ...BESIDE_NODE.map((name) => join(nodeFolder, '..', name)).filter(existsSync),
    ...(browser ? [browserFiles(browser)] : []),
  ].filter((path) => ![...system, ...chosen].some((folder) => isWithin(folder, path)));
  const toolPath = chosen.map((folder) =>
    basename(folder) !== 'bin' && existsSync(join(folder, 'bin')) ? join(folder, 'bin') : folder,
  );
  if (bubblewrap.length > 0) toolPath.push(join(INSIDE.bubblewrap, 'bin'));
  return {
    ...lookgateFiles(),
    bwrap,
    bubblewrap,
    system: system.filter((path) => !isLink(path)).map(inPlace),
    tools: [...chosen, ...needed.filter((path) => !isLink(path))].map(inPlace),
    links: [...system, ...needed]
      .filter(isLink)
      .map((path) => ({ path, target: readlinkSync(path) })),
    path: [...new Set([...toolPath, nodeFolder, ...SYSTEM_PATH])],
    browser,
  };
}
