// Chooses the mock that answers a request.

import type { Answered, OutsideRequest } from '../outside.ts';
import { isLoopback } from './addresses.ts';
import { tryJson } from './json-file.ts';

const CACHE_BUSTER =
  /^(_|_?ts?|_dc|cb|timestamp|(no|bust)?[-_]?cache([-_]?bust(er)?)?|rand(om)?)$/i;

export interface Mock {
  /** Any method when absent. */
  method?: string;
  /** Absent for the app itself, and for a backend on this machine, whatever its port. */
  hostname?: string;
  /** `*` stands for a part of one segment, and `**` for any number of segments. */
  path: string;
  query: URLSearchParams;
  /** Absent where a person wrote the mock. */
  recording?: { postData?: string; isAnonymous: boolean };
  answer: Answered;
}

interface Asker {
  origin: string;
  isAnonymous: boolean;
}

const barePath = (path: string): string => path.replace(/(?<=.)\/$/, '');

function matchesPath({ path, recording }: Mock, asked: string): boolean {
  if (recording || !path.includes('*')) return barePath(path) === barePath(asked);
  const pattern = barePath(path)
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, (stars) => (stars === '*' ? '[^/]*' : '.*'));
  return new RegExp(`^${pattern}$`).test(barePath(asked));
}

const meaningful = (query: URLSearchParams): [string, string][] =>
  [...query].filter(([name]) => !CACHE_BUSTER.test(name) && !/^\d{10,}$/.test(name));

const namesOf = (query: URLSearchParams): string =>
  [...new Set(meaningful(query).map(([name]) => name))].sort().join('&');

/** GraphQL asks everything at one address. */
function operationOf(body: string | undefined): string {
  const calls = [tryJson(body)].flat() as ({ operationName?: string; query?: unknown } | null)[];
  const isQuery = (query: unknown): boolean => typeof query === 'string' && query.includes('{');
  return calls
    .map((call) => call?.operationName ?? (isQuery(call?.query) ? call?.query : ''))
    .join();
}

/** How well a mock fits, the weightiest reason first. Nothing if it does not fit. */
function rank(mock: Mock, request: OutsideRequest, url: URL, asker: Asker): number[] | undefined {
  const isLocal = url.origin === asker.origin || isLoopback(url.hostname);
  if (mock.hostname ? mock.hostname !== url.hostname : !isLocal) return undefined;
  if (mock.method && mock.method !== request.method) return undefined;
  if (!matchesPath(mock, url.pathname)) return undefined;

  const wanted = meaningful(mock.query);
  const shared = wanted.filter(([name, value]) => url.searchParams.getAll(name).includes(value));
  const { recording } = mock;
  if (!recording) {
    if (shared.length < wanted.length) return undefined;
    const isExact = Number(!mock.path.includes('*'));
    return [1, isExact, mock.path.replaceAll('*', '').length, shared.length, mock.method ? 1 : 0];
  }
  // Values may differ from the recording's, as today's date does.
  if (namesOf(mock.query) !== namesOf(url.searchParams)) return undefined;
  if (operationOf(recording.postData) !== operationOf(request.postData)) return undefined;
  const isSameVisitor = Number(recording.isAnonymous === asker.isAnonymous);
  return [0, isSameVisitor, shared.length, Number(recording.postData === request.postData)];
}

const compare = (one: number[], other: number[]): number =>
  one.map((value, index) => value - (other[index] ?? 0)).find(Boolean) ?? 0;

/** Of mocks that fit equally well, the last one answers. */
export function findMock(mocks: Mock[], request: OutsideRequest, asker: Asker): Mock | undefined {
  const url = new URL(request.url);
  let best: { mock: Mock; ranks: number[] } | undefined;
  for (const mock of mocks) {
    const ranks = rank(mock, request, url, asker);
    if (ranks && (!best || compare(ranks, best.ranks) >= 0)) best = { mock, ranks };
  }
  return best?.mock;
}
