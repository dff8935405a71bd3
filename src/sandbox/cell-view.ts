import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../report/package-root.ts';
import { cacheFolder } from './cache.ts';
import { readConfinement } from './confinement.ts';
import { isWithin, listToolFolders } from './links-out.ts';

export const KEEPER: string = join(PACKAGE_ROOT, 'dist', 'sandbox', 'keeper.js');
export const PROXY_IN_CELL = '/run/proxy.sock';

export interface CellView {
  /** Each is a mount of its own, so that none can be swapped for a link. */
  writable: string[];
  readable: string[];
  proxySocket?: string;
}

/** The folders of checkouts, report, cache and proxies. A read-only mount would leave sockets usable. */
function listHidden(): string[] {
  const { installSocket, networkSocket } = readConfinement() ?? {};
  const sockets = [installSocket, networkSocket].flatMap((path) => (path ? [dirname(path)] : []));
  const folders = ['/tmp', '/run', '/job', tmpdir(), homedir(), cacheFolder(), ...sockets]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => path !== '/');
  return [...new Set(folders)].sort();
}

/** The tools, the keeper, and the operator's certificates and registry settings. */
function listNeeded(): string[] {
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE, SSL_CERT_DIR, npm_config_userconfig } = process.env;
  return [
    ...listToolFolders(),
    dirname(KEEPER),
    join(PACKAGE_ROOT, 'package.json'),
    ...[NODE_EXTRA_CA_CERTS, SSL_CERT_FILE, SSL_CERT_DIR, npm_config_userconfig].flatMap(
      (path) => path ?? [],
    ),
  ];
}

/** The arguments of bubblewrap that decide what a cell sees. */
export function describeView({ writable, readable, proxySocket }: CellView): string[] {
  const hidden = listHidden();
  const uncovered = listNeeded()
    .filter((path) => hidden.some((folder) => isWithin(folder, path)))
    .filter((path) => !hidden.some((folder) => isWithin(path, folder)));
  return [
    ['--unshare-all', '--unshare-user', '--cap-drop', 'ALL', '--new-session', '--die-with-parent'],
    ['--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev', '--chdir', '/'],
    ...hidden.map((folder) => ['--tmpfs', folder]),
    ...[...uncovered, ...readable].map((path) => ['--ro-bind-try', path, path]),
    ...writable.map((path) => ['--bind', path, path]),
    proxySocket ? ['--ro-bind', proxySocket, PROXY_IN_CELL] : [],
  ].flat();
}
