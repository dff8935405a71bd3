// Which hosts a proxy connects to, and at which addresses.

import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { networkInterfaces } from 'node:os';

const NOT_PUBLIC = [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16'],
  ...['172.16.0.0/12', '192.0.0.0/24', '192.168.0.0/16', '198.18.0.0/15', '224.0.0.0/3'],
  // Three of these wrap an IPv4 address, which may be a private one.
  ...['::/96', '64:ff9b::/32', '2001::/32', '2002::/16', 'fc00::/7', 'fe80::/9', 'ff00::/8'],
];

export interface Endpoint {
  /** A name in lower case, or an address without brackets. */
  host: string;
  port: number;
}

export type Resolve = (name: string) => Promise<string[]>;

export class Refusal extends Error {}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** From a URL, or from `host` or `host:port`. The default port is 443. */
export function endpointOf(text: string): Endpoint {
  const url = new URL(text.includes('://') ? text : `https://${text}`);
  const port = Number(url.port || (url.protocol === 'http:' ? 80 : 443));
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port };
}

/** This machine's own addresses count too, public or not. */
export function isPrivate(address: string): boolean {
  const list = new BlockList();
  for (const range of NOT_PUBLIC) {
    const [start = '', bits] = range.split('/');
    list.addSubnet(start, Number(bits), familyOf(start));
  }
  for (const own of Object.values(networkInterfaces()).flat()) {
    if (own) list.addAddress(own.address, familyOf(own.address));
  }
  return list.check(address, familyOf(address));
}

const resolveName: Resolve = async (name) =>
  (await lookup(name, { all: true })).map(({ address }) => address);

/** The addresses to connect to. Looking the name up again could give others. */
export async function addressesOf(
  { host, port }: Endpoint,
  allowed: Endpoint[],
  resolve: Resolve = resolveName,
): Promise<string[]> {
  const isNamed = (name: string): boolean =>
    allowed.some((entry) => entry.host === name && entry.port === port);
  // Before the lookup, which would itself carry a message out.
  if (!isNamed(host)) throw new Refusal(`${host}:${port} is not among the sandbox's allowed hosts`);
  if (isIP(host)) return [host];
  if (host === 'localhost') return ['127.0.0.1', '::1'];
  const found = await resolve(host);
  const usable = found.filter((address) => isNamed(address) || !isPrivate(address));
  if (usable.length > 0) return usable;
  throw new Refusal(`${host} leads to a private address, which the operator has not allowed`);
}
