// The sandbox's only way out: an HTTP proxy on a Unix socket, which runs on the host.

import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import https from 'node:https';
import { connect, isIP, type LookupFunction } from 'node:net';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../report/errors.ts';
import { addressesOf, type Endpoint, endpointOf, Refusal, type Resolve } from './allow-list.ts';
import type { Registry } from './registry.ts';
import { replacing } from './replace.ts';

const MAX_CONNECTIONS = 256;
const HOP_HEADERS = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|host)$/;

export interface ProxyRules {
  allowed: Endpoint[];
  relay?: Registry['relay'];
  resolve?: Resolve;
}

export interface RunningProxy {
  close(): Promise<void>;
}

interface Route {
  url: URL;
  headers: IncomingHttpHeaders;
  relay?: Registry['relay'];
}

/** Connection options that lead to the checked addresses alone. */
async function pinned(endpoint: Endpoint, { allowed, resolve }: ProxyRules) {
  const addresses = await addressesOf(endpoint, allowed, resolve);
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, found);
  return { ...endpoint, lookup, autoSelectFamily: true };
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.test(name)));
}

function routeOf(request: IncomingMessage, { relay }: ProxyRules): Route {
  const asked = new URL(request.url ?? '');
  const headers = endToEnd(request.headers);
  if (asked.origin !== relay?.standIn) return { url: asked, headers };
  if (!['GET', 'HEAD'].includes(request.method ?? '')) {
    throw new Refusal('the registry can only be read');
  }
  const url = new URL(`${relay.origin}${asked.pathname}${asked.search}`);
  const climbs = decodeURIComponent(url.pathname)
    .split(/[/\\;]/)
    .includes('..');
  const authorization = url.pathname.startsWith(relay.path) && !climbs && relay.authorization;
  // None of the sandbox's other headers goes out under the operator's name.
  const own = { accept: headers.accept ?? '*/*', ...(authorization && { authorization }) };
  return { url, headers: own, relay };
}

async function answer(from: IncomingMessage, to: ServerResponse, { relay }: Route): Promise<void> {
  const headers = endToEnd(from.headers);
  if (relay) {
    delete headers['set-cookie'];
    headers.location &&= headers.location.replace(relay.origin, relay.standIn);
  }
  const namesTarballs = relay && headers['content-type']?.includes('json');
  if (namesTarballs) delete headers['content-length'];
  to.writeHead(from.statusCode ?? 502, headers);
  if (namesTarballs) await pipeline(from, replacing(`${relay.origin}/`, `${relay.standIn}/`), to);
  else await pipeline(from, to);
}

async function forward(request: IncomingMessage, response: ServerResponse, rules: ProxyRules) {
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const route = routeOf(request, rules);
  const { url, headers } = route;
  const outgoing = (url.protocol === 'https:' ? https : http).request({
    ...(await pinned(endpointOf(url.origin), rules)),
    method: request.method,
    path: `${url.pathname}${url.search}`,
    headers,
    agent: false,
    signal: gone.signal,
  });
  outgoing.on('error', () => {});
  if (route.relay) outgoing.end();
  else request.pipe(outgoing);
  const [incoming] = await once(outgoing, 'response');
  await answer(incoming, response, route);
}

async function tunnel(request: IncomingMessage, client: Duplex, head: Buffer, rules: ProxyRules) {
  const options = await pinned(endpointOf(request.url ?? ''), rules);
  if (client.destroyed) return;
  const server = connect(options);
  client.on('close', () => server.destroy());
  await once(server, 'connect');
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  server.write(head);
  // Either side may hang up.
  await pipeline(client, server, client).catch(() => {});
}

/** Package managers show the status line alone, so the cause goes there. */
function statusOf(error: unknown): [number, string] {
  const text = messageOf(error).replace(/[^ -~]/g, ' ');
  return [error instanceof Refusal ? 403 : 502, text];
}

export async function startProxy(socketPath: string, rules: ProxyRules): Promise<RunningProxy> {
  const clients = new Set<Duplex>();
  const server = http.createServer((request, response) => {
    forward(request, response, rules).catch((error: unknown) => {
      const [status, text] = statusOf(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(status, text, { 'content-type': 'text/plain' }).end(`${text}\n`);
    });
  });
  server.on('connect', (request, client, head) => {
    tunnel(request, client, head, rules).catch((error: unknown) => {
      client.end(`HTTP/1.1 ${statusOf(error).join(' ')}\r\nconnection: close\r\n\r\n`);
    });
  });
  server.on('connection', (client) => {
    clients.add(client);
    client.on('error', () => client.destroy()).on('close', () => clients.delete(client));
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(socketPath), 'listening');
  // The folder around it keeps the host's other users out.
  await chmod(socketPath, 0o666);
  return {
    async close() {
      for (const client of clients) client.destroy();
      await once(server.close(), 'close');
    },
  };
}
