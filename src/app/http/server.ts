import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { messageOf, UsageError } from '../../report/errors.ts';

/** False where the request is not its own. */
export type Route = (
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
) => Promise<boolean>;

interface Listener {
  port: number;
  /** Requests that came earlier have waited for this. */
  answerWith(routes: Route[]): void;
  close(): Promise<void>;
}

/** GitHub gives up on a delivery after this long. */
const REQUEST_MS = 10_000;
/** Longer than a load balancer keeps a connection, so that it never writes to a closed one. */
const KEEP_ALIVE_MS = 75_000;
const BACKLOG = 4096;

export function reply(
  response: ServerResponse,
  status: number,
  text: string,
  headers: Record<string, string> = {},
): true {
  response.writeHead(status, {
    'content-type': 'text/plain; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...headers,
  });
  response.end(text);
  return true;
}

export function isSameSecret(given: string | null | undefined, secret: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(given ?? ''), hash(secret));
}

async function dispatch(
  routes: Route[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const address = `http://localhost${request.url}`;
  if (!URL.canParse(address)) return reply(response, 400, 'The address is malformed.');
  const url = new URL(address);
  for (const route of routes) {
    if (await route(request, response, url)) return true;
  }
  return reply(response, 404, 'There is nothing at this address.');
}

export async function listen(host: string, port: number, log: Logger): Promise<Listener> {
  let answerWith: Listener['answerWith'] = () => {};
  const routes = new Promise<Route[]>((resolve) => {
    answerWith = resolve;
  });
  const limits = { requestTimeout: 3 * REQUEST_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(limits, async (request, response) => {
    try {
      await dispatch(await routes, request, response);
    } catch (error) {
      if (request.socket.destroyed) return;
      log.error({ err: error }, 'A request failed');
      if (response.headersSent) response.destroy();
      else reply(response, 500, "The request failed. The server's log says why.");
    }
  });
  await once(server.listen({ host, port, backlog: BACKLOG }), 'listening').catch((error) => {
    const message = `Cannot listen (${messageOf(error)}). Choose another HOST or port.`;
    throw new UsageError('cannot-listen', message);
  });
  return {
    port: (server.address() as AddressInfo).port,
    answerWith,
    async close() {
      // A connection that is busy now would otherwise stay open for its next request.
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const late = setTimeout(() => server.closeAllConnections(), REQUEST_MS);
      await once(server.close(), 'close');
      clearInterval(idle);
      clearTimeout(late);
    },
  };
}
