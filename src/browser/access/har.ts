import { z } from 'zod';
import { isLoopback, isPartOfBuild } from './addresses.ts';
import { validate } from './json-file.ts';
import type { Mock } from './mocks.ts';

/** A recorded body is decoded already, and a recorded permission names another origin. */
const NOT_REPLAYED = /^(:|access-control-|(content-(encoding|length)|transfer-encoding)$)/;

const entrySchema = z.object({
  /** Recorded before the login. */
  _anonymous: z.boolean().optional(),
  request: z.object({
    method: z.string(),
    url: z.string(),
    postData: z.object({ text: z.string().optional() }).nullish(),
  }),
  response: z.object({
    status: z.number(),
    headers: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
    content: z.object({
      size: z.number().optional(),
      mimeType: z.string().default(''),
      text: z.string().nullish(),
      encoding: z.string().nullish(),
    }),
  }),
});

const harSchema = z.object({
  log: z.object({
    /** The app that `lookgate record` visited. */
    _origin: z.url().optional(),
    pages: z.array(z.object({ title: z.string().optional() })).optional(),
    entries: z.array(entrySchema),
  }),
});

type Entry = z.infer<typeof entrySchema>;

function hasAnswer({ request, response: { status, content } }: Entry): boolean {
  if (!/^https?:/.test(request.url) || !URL.canParse(request.url)) return false;
  if (status < 200 || status === 304 || request.method === 'OPTIONS') return false;
  return typeof content.text === 'string' || (content.size ?? 0) <= 0;
}

function recordedOrigin({ _origin, pages, entries }: z.infer<typeof harSchema>['log']): string {
  const page = entries.find(({ response }) => response.content.mimeType.includes('html'));
  const addresses = [_origin, pages?.[0]?.title, page?.request.url];
  const address = addresses.find((text = '') => /^https?:/.test(text) && URL.canParse(text));
  return address ? new URL(address).origin : '';
}

function toMock({ request, response, _anonymous }: Entry, isLocal: boolean): Mock {
  const url = new URL(request.url);
  const { text, encoding, mimeType } = response.content;
  const headers = response.headers
    .map(({ name, value }): [string, string] => [name.toLowerCase(), value])
    .filter(([name, value]) => !NOT_REPLAYED.test(name) && !/[\r\n]/.test(value))
    .map(([name, value]): [string, string] => [
      name,
      name === 'location' && value.startsWith(`${url.origin}/`)
        ? value.slice(url.origin.length)
        : value,
    ]);
  if (!headers.some(([name]) => name === 'content-type')) headers.push(['content-type', mimeType]);
  const body = Buffer.from(text ?? '', encoding === 'base64' ? 'base64' : 'utf8');
  return {
    method: request.method.toUpperCase(),
    hostname: isLocal ? undefined : url.hostname,
    path: url.pathname,
    query: url.searchParams,
    recording: { postData: request.postData?.text, isAnonymous: _anonymous ?? false },
    answer: { state: 'answered', status: response.status, headers, body },
  };
}

export function mocksOfHar(data: unknown, name: string): Mock[] {
  const { log } = validate(harSchema, data, name, 'Export the HAR again, or use lookgate record');
  const origin = recordedOrigin(log);
  const mocks = log.entries.filter(hasAnswer).flatMap((entry) => {
    const url = new URL(entry.request.url);
    const isLocal = url.origin === origin || isLoopback(url.hostname);
    const isApp = origin ? url.origin === origin : isLocal;
    return isApp && isPartOfBuild(url, entry.response.content.mimeType)
      ? []
      : toMock(entry, isLocal);
  });
  if (mocks.length > 0) return mocks;
  throw new Error(
    `${name} holds no answer to a call for data. Export the HAR with its content, or use lookgate record`,
  );
}
