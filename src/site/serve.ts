import { once } from 'node:events';
import { readFile, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, posix, relative, sep } from 'node:path';
import send from 'send';
import { filesOfRoute, isInside, urlOf } from './routes.ts';

export interface Server {
  /** Such as `http://127.0.0.1:41234`. */
  origin: string;
  close(): Promise<void>;
}

interface Mount {
  root: string;
  boundary: string;
  /** Such as `/shop`, or ''. */
  basePath: string;
  fallback?: string;
  extras?: Extras;
}

/** What is served besides the folder's files, by path. */
export type Extras = Map<string, { type: string; body: string | Buffer }>;

// The files do not change during a run, so a browser may keep what it has fetched.
const SEND_OPTIONS = { dotfiles: 'allow', maxAge: '1h', immutable: true } as const;

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(STATUS_CODES[status]);
}

/** What `path` really is, unless it is missing, outside the boundary or git's own. */
async function findServable(
  path: string,
  boundary: string,
): Promise<{ isFile: boolean } | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (!real || !isInside(boundary, real)) return undefined;
  if (relative(boundary, real).toLowerCase().split(sep).includes('.git')) return undefined;
  return { isFile: (await stat(real)).isFile() };
}

async function isServableFile({ root, boundary }: Mount, file: string): Promise<boolean> {
  const path = join(root, file);
  return isInside(root, path) && (await findServable(path, boundary))?.isFile === true;
}

function isNavigation({ headers }: IncomingMessage): boolean {
  const destination = headers['sec-fetch-dest'];
  if (destination) return /^(document|i?frame)$/.test(String(destination));
  return headers.accept?.includes('text/html') ?? false;
}

/** Only a navigation gets a page: a missing script that answered 200 would go unnoticed. */
async function respondWithoutFile(
  request: IncomingMessage,
  response: ServerResponse,
  mount: Mount,
): Promise<void> {
  const file = mount.fallback ?? '404.html';
  if (!isNavigation(request) || !(await isServableFile(mount, file))) return refuse(response, 404);
  const page = await readFile(join(mount.root, file));
  const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' };
  response.writeHead(mount.fallback ? 200 : 404, headers).end(page);
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  mount: Mount,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
  const { root, basePath } = mount;
  // Not as a relative URL, which would read `//a/b` as the host `a`.
  const url = new URL(`http://localhost${request.url}`);
  const path = decodeURIComponent(url.pathname);
  const extra = mount.extras?.get(path);
  if (extra) return void response.writeHead(200, { 'Content-Type': extra.type }).end(extra.body);
  if (basePath !== '' && (path === '/' || path === basePath)) {
    response.writeHead(302, { Location: `${urlOf('', basePath)}/${url.search}` }).end();
    return;
  }
  if (!path.startsWith(`${basePath}/`)) return refuse(response, 404);
  const route = path.slice(basePath.length);
  for (const file of filesOfRoute(route)) {
    if (!(await isServableFile(mount, file))) continue;
    if (!route.endsWith('/') && file === `${route}/index.html`) {
      // The page's relative references need the slash.
      const location = `${url.pathname.replace(/^\/+/, '/')}/${url.search}`;
      response.writeHead(301, { Location: location }).end();
      return;
    }
    send(request, encodeURIComponent(file), { ...SEND_OPTIONS, root }).pipe(response);
    return;
  }
  await respondWithoutFile(request, response, mount);
}

/** Serves `dir` on loopback. A symlink is followed only as far as `boundary`, a folder around it. */
export async function serveFolder(
  dir: string,
  boundary: string = dir,
  options: { basePath?: string; fallback?: string; extras?: Extras } = {},
): Promise<Server> {
  const mount: Mount = {
    root: await realpath(dir),
    boundary: await realpath(boundary),
    basePath: posix.join('/', options.basePath ?? '').replace(/\/$/, ''),
    fallback: options.fallback,
    extras: options.extras,
  };
  const server = createServer((request, response) => {
    respond(request, response, mount).catch((error: unknown) => {
      refuse(response, error instanceof URIError ? 400 : 500);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
