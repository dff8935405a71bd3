// The package registry as installs see it. Its credentials are added on the host.

import { isIP } from 'node:net';
import { type Endpoint, endpointOf } from './allow-list.ts';

/** A name that exists only in the proxy, which can read plain HTTP and so add a header. */
const STAND_IN = 'http://registry.lookgate.internal';
/** Yarn's lockfiles name this alias of the public registry. */
const ALIASES: Record<string, string> = { 'registry.npmjs.org': 'registry.yarnpkg.com' };

export interface Registry {
  /** For the sandbox. It holds no credentials. */
  url: string;
  endpoints: Endpoint[];
  /** Present where the sandbox does not talk to the registry itself. */
  relay?: { standIn: string; origin: string; path: string; authorization?: string };
}

/** `user:password@` is basic authentication, and `:token@` or `token@` a bearer token. */
function authorizationOf(url: URL): string | undefined {
  const parts = [url.username, url.password].filter(Boolean).map(decodeURIComponent);
  if (parts.length === 2) return `Basic ${Buffer.from(parts.join(':')).toString('base64')}`;
  return parts.length === 1 ? `Bearer ${parts[0]}` : undefined;
}

export function registryOf(address: string): Registry {
  const url = new URL(address);
  const path = url.pathname.replace(/\/?$/, '/');
  const endpoint = endpointOf(url.origin);
  const alias = ALIASES[url.host];
  const endpoints = alias ? [endpoint, endpointOf(alias)] : [endpoint];
  const authorization = authorizationOf(url);
  // Package managers pass a proxy by for loopback, which in the sandbox is its own.
  const mayBeLocal = endpoint.host === 'localhost' || isIP(endpoint.host) !== 0;
  if (!authorization && !mayBeLocal) return { url: `${url.origin}${path}`, endpoints };
  const relay = { standIn: STAND_IN, origin: url.origin, path, authorization };
  return { url: `${STAND_IN}${path}`, endpoints, relay };
}

export function registryVariables({ url, relay }: Registry): Record<string, string> {
  return {
    npm_config_registry: url,
    YARN_REGISTRY: url,
    YARN_NPM_REGISTRY_SERVER: url,
    // A lockfile names the registry's true address, which would be asked without credentials.
    ...(relay?.authorization && { npm_config_replace_registry_host: 'always' }),
  };
}
