import { tryJson } from '../../browser/access/json-file.ts';
import { VERSION } from '../../report/version.ts';
import type { Redactor } from './secrets.ts';

/** Any other header may hold a secret, and a page seldom reads it. */
const KEPT_HEADER = /^(content-type|content-range|x-(wp-)?total(-?(count|pages))?)$/;

export interface Exchange {
  method: string;
  url: URL;
  postData?: string;
  status: number;
  headers: Record<string, string>;
  body: string;
  isAnonymous: boolean;
}

async function toEntry(exchange: Exchange, redactor: Redactor): Promise<object> {
  const { method, postData, status } = exchange;
  const common = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };
  const text = await redactor.body(exchange.body);
  // Only JSON tells one call from another, as in GraphQL, and has names to find secrets by.
  const sent = tryJson(postData) && {
    postData: { mimeType: 'application/json', text: await redactor.body(postData ?? '') },
  };
  const url = await redactor.address(exchange.url);
  const headers = Object.entries(exchange.headers)
    .filter(([name]) => KEPT_HEADER.test(name))
    .map(([name, value]) => ({ name, value }));
  const mimeType = exchange.headers['content-type'] ?? '';
  const content = { size: Buffer.byteLength(text), mimeType, text };
  return {
    ...(exchange.isAnonymous && { _anonymous: true }),
    // The same data gives the same file.
    startedDateTime: new Date(0).toISOString(),
    time: 0,
    request: { ...common, method, url, headers: [], queryString: [], ...(sent || {}) },
    response: { ...common, status, statusText: '', headers, redirectURL: '', content },
    cache: {},
    timings: { send: 0, wait: 0, receive: 0 },
  };
}

/** Of calls that are the same, the last is kept. */
export async function toHar(
  exchanges: Exchange[],
  origin: string,
  redactor: Redactor,
): Promise<{ text: string; count: number }> {
  const keyOf = ({ method, url, postData, isAnonymous }: Exchange): string =>
    JSON.stringify([url, method, postData, isAnonymous]);
  const distinct = new Map(exchanges.map((exchange) => [keyOf(exchange), exchange]));
  const sorted = [...distinct].sort(([one], [other]) => (one < other ? -1 : 1));
  const entries = await Promise.all(sorted.map(([, exchange]) => toEntry(exchange, redactor)));
  const creator = { name: 'lookgate', version: VERSION };
  const log = { version: '1.2', creator, _origin: origin, entries };
  return { text: `${JSON.stringify({ log }, null, 2)}\n`, count: entries.length };
}
