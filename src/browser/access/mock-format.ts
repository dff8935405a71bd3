// The mocks that a person writes.

import { z } from 'zod';
import { isLoopback } from './addresses.ts';
import { validate } from './json-file.ts';
import type { Mock } from './mocks.ts';

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE)$/i;
const REMEDY =
  'Write { "GET /api/items": [] }, or { "version": 1, "mocks": [{ "url": "/api/items", "body": [] }] }';

const isAddress = (text: string): boolean =>
  /^(\/(?!\/)|https?:\/\/)/.test(text) && URL.canParse(text, 'http://localhost');

const entrySchema = z.strictObject({
  method: z.string().regex(METHOD, 'expected a method such as GET or POST').optional(),
  url: z.string().refine(isAddress, 'expected a path that starts with /, or a whole address'),
  status: z.int().min(200).max(599).default(200),
  headers: z
    .record(z.string().regex(/^[\w-]+$/), z.union([z.string().regex(/^.*$/), z.number()]))
    .default({}),
  body: z.unknown().optional(),
});

const version = z.literal(1, 'this Lookgate reads version 1');
const listSchema = z.strictObject({ version, mocks: z.array(entrySchema) });
const mapSchema = z.looseObject({ version: version.optional() });

type Entry = z.infer<typeof entrySchema>;

function toMock({ method, url, status, headers, body }: Entry): Mock {
  const { hostname, pathname, searchParams } = new URL(url, 'http://localhost');
  const isText = typeof body === 'string';
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]);
  const type = isText ? 'text/plain; charset=utf-8' : 'application/json';
  return {
    method: method?.toUpperCase(),
    hostname: isLoopback(hostname) ? undefined : hostname,
    path: pathname,
    query: searchParams,
    answer: {
      state: 'answered',
      status,
      headers: Object.entries({ 'content-type': type, ...Object.fromEntries(named) }),
      body: Buffer.from(isText ? body : (JSON.stringify(body) ?? '')),
    },
  };
}

function entriesOfMap(data: unknown, name: string): Entry[] {
  const { version: _, ...bodies } = validate(mapSchema, data, name, REMEDY);
  return Object.entries(bodies).map(([key, body]) => {
    const [, method, url] = /^\s*(?:([a-z]+)\s+)?(.*?)\s*$/is.exec(key) ?? [];
    return validate(entrySchema, { method, url, body }, `${name}, in "${key}"`, REMEDY);
  });
}

export function mocksOfJson(data: unknown, name: string): Mock[] {
  const isList = typeof data === 'object' && data !== null && 'mocks' in data;
  const entries = isList
    ? validate(listSchema, data, name, REMEDY).mocks
    : entriesOfMap(data, name);
  return entries.map(toMock);
}
