// A backend that fails the head is absent only if the base has none either.

import { forward, type OutsideRequest } from '../outside.ts';
import { findMock } from './mocks.ts';
import { proxied } from './proxy.ts';
import type { Access } from './types.ts';

/** Looking for a backend must change nothing in it. */
const look = (url: string, headers: Record<string, string> = {}): ReturnType<typeof forward> =>
  forward({ url, method: 'HEAD', headers });

/** Whether the base gets an answer where it sends this request to its own origin. */
export async function baseAnswersOwn(base: Access, request: OutsideRequest): Promise<boolean> {
  const { pathname, search } = new URL(request.url);
  const url = new URL(base.origin + pathname + search);
  if (baseMocks(base, { ...request, url: url.href })) return true;
  const target = proxied(base.proxy, url);
  if (target) return (await look(target.href)).state === 'answered';
  if (base.isStatic && request.method !== 'GET') return false;

  const answer = await look(url.href, base.headers);
  if (answer.state !== 'answered' || answer.status === 404) return false;
  // A server's page for every route is no backend.
  const type = answer.headers.find(([name]) => name === 'content-type')?.[1] ?? '';
  return base.isStatic || !type.includes('html');
}

/** Whether the base gets an answer where the head's backend on this machine gives none. */
export async function baseAnswersLocal(
  base: Access,
  head: Access,
  request: OutsideRequest,
): Promise<boolean> {
  if (baseMocks(base, request)) return true;
  // Each side may have a port of its own, named at the same place in its config.
  const { port, pathname } = new URL(request.url);
  const counterpart = base.backends[head.backends.findIndex((url) => url.port === port)];
  return !!counterpart && (await look(counterpart.origin + pathname)).state === 'answered';
}

function baseMocks({ mocks, origin }: Access, request: OutsideRequest): boolean {
  return findMock(mocks, request, { origin, isAnonymous: false }) !== undefined;
}
