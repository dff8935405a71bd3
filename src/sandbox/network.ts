// Our own ways out. When confined, the only ones are the proxies.

import type { Dispatcher } from 'undici';
import { readConfinement } from './confinement.ts';
import { bridgeProxy, proxyEnvironment } from './relay.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;
const dispatchers = new Map<string, Dispatcher>();

export const isOwnMachine = (host: string): boolean => LOOPBACK.test(host);

/** `fetch`, for an address that may be on another machine. A host that is refused is a failure. */
export async function fetchAnywhere(url: string | URL, init: RequestInit): Promise<Response> {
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
