// Our own ways out. When confined, the only ones are the proxies.

import type { Dispatcher } from 'undici';
import { LIMITS, MEGABYTE } from '../report/limits.ts';
import { readConfinement } from './confinement.ts';
import { bridgeProxy, proxyEnvironment } from './relay.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;
const dispatchers = new Map<string, Dispatcher>();

export const isOwnMachine = (host: string): boolean => LOOPBACK.test(host);

type BoundedResponse = Pick<Response, 'ok' | 'status' | 'headers' | 'text' | 'arrayBuffer'>;

export function withinLimit({ ok, status, headers, body }: Response): BoundedResponse {
  let bytesLeft = LIMITS.responseMegabytes * MEGABYTE;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytesLeft -= chunk.length;
      if (bytesLeft < 0) {
        throw new RangeError(`its answer is over the limit of ${LIMITS.responseMegabytes} MB`);
      }
      controller.enqueue(chunk);
    },
  });
  // The status stays outside: a new Response refuses one such as 999, which servers do send.
  const read = (): Response => new Response(body?.pipeThrough(counter));
  return {
    ok,
    status,
    headers,
    text: () => read().text(),
    arrayBuffer: () => read().arrayBuffer(),
  };
}

async function send(url: string | URL, init: RequestInit): Promise<Response> {
  const socketPath = readConfinement()?.networkSocket;
  if (!socketPath || isOwnMachine(new URL(url).hostname)) return fetch(url, init);
  const { default: undici } = await import('undici');
  const dispatcher =
    dispatchers.get(socketPath) ??
    new undici.ProxyAgent({ uri: 'http://localhost', proxyTls: { socketPath } });
  dispatchers.set(socketPath, dispatcher);
  // Node's own types for these are those of another version of the same library.
  return undici.fetch(url, {
    ...(init as object),
    dispatcher,
  }) as Promise<unknown> as Promise<Response>;
}

/** `fetch`, for an address that may be on another machine. A refused host or a huge body is a failure. */
export async function fetchAnywhere(
  url: string | URL,
  init: RequestInit,
): Promise<BoundedResponse> {
  return withinLimit(await send(url, init));
}

/** Gives a program of ours the variables by which it reaches the registry. */
export async function withRegistry<T>(
  work: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  const socketPath = readConfinement()?.installSocket;
  if (!socketPath) return work({});
  const bridge = await bridgeProxy(socketPath);
  try {
    return await work(proxyEnvironment(bridge.address));
  } finally {
    bridge.close();
  }
}
