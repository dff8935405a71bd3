import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import send from 'send';
import { filesOfRoute, isInside } from './routes.ts';

export interface Server {
  /** Such as `http://127.0.0.1:41234`. */
  origin: string;
  close(): Promise<void>;
}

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

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  root: string,
  boundary: string,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
  // Not as a relative URL, which would read `//a/b` as the host `a`.
  const url = new URL(`http://localhost${request.url}`);
  const route = decodeURIComponent(url.pathname);
  for (const file of filesOfRoute(route)) {
    const path = join(root, file);
    if (!isInside(root, path) || !(await findServable(path, boundary))?.isFile) continue;
    if (!route.endsWith('/') && file === `${route}/index.html`) {
      // The page's relative references need the slash.
      const location = `${url.pathname.replace(/^\/+/, '/')}/${url.search}`;
      response.writeHead(301, { Location: location }).end();
      return;
    }
    send(request, encodeURIComponent(file), { ...SEND_OPTIONS, root }).pipe(response);
    return;
  }
  refuse(response, 404);
}

/** Serves `dir` on loopback. A symlink is followed only as far as `boundary`, a folder around it. */
export async function serveFolder(dir: string, boundary: string = dir): Promise<Server> {
  const [root, realBoundary] = await Promise.all([realpath(dir), realpath(boundary)]);
  const server = createServer((request, response) => {
    respond(request, response, root, realBoundary).catch((error: unknown) => {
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
