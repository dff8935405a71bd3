// Decides who answers a page's request: a mock, a backend, nobody, or whom the page asked.

import {
  type Answered,
  forward,
  headerOf,
  type Outside,
  type OutsideAnswer,
  type OutsideRequest,
  onlyReads,
} from '../outside.ts';
import { baseAnswersLocal, baseAnswersOwn } from './absence.ts';
import { isFilePath, isLogout, isLoopback, isSameServer } from './addresses.ts';
import { findMock } from './mocks.ts';
import { askBackend, proxied } from './proxy.ts';
import type { Access } from './types.ts';

const CALLS_FOR_DATA = /^(XHR|Fetch|EventSource)$/;
/** What is being checked, which no mock may replace. */
const CODE = /^(Document|Script|Stylesheet)$/;
const NO_CONTENT: Answered = { state: 'answered', status: 204, headers: [], body: Buffer.alloc(0) };

export interface Visitor {
  access: Access;
  /** The base's, where this visitor is on the head. */
  base?: Access;
  outside: Outside;
  isAnonymous: boolean;
  /** It does what a person asked for, step by step, so it may write to any backend. */
  isDirected?: boolean;
  /** Is told of each call for data. The browser would forget an answer when its page is left. */
  record?(request: OutsideRequest, answer: Answered): void;
}

/** Lets the page read a mock, whatever its origin. */
function permitted(answer: Answered, request: OutsideRequest): Answered {
  const origin = headerOf(request, 'origin');
  if (!origin) return answer;
  const permissions = {
    'access-control-allow-origin': origin,
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': headerOf(request, 'access-control-request-method') ?? '',
    'access-control-allow-headers': headerOf(request, 'access-control-request-headers') ?? '',
    'access-control-expose-headers': answer.headers.map(([name]) => name).join(),
  };
  const own = answer.headers.filter(([name]) => !(name in permissions));
  return { ...answer, headers: [...own, ...Object.entries(permissions)] };
}

function mocked(request: OutsideRequest, { access, isAnonymous }: Visitor): Answered | undefined {
  const asker = { origin: access.origin, isAnonymous };
  const method = headerOf(request, 'access-control-request-method');
  if (!method) {
    const mock = findMock(access.mocks, request, asker);
    return mock && permitted(mock.answer, request);
  }
  // A preflight has no body by which to tell recordings apart.
  const plain = access.mocks.map((mock) => ({
    ...mock,
    recording: mock.recording && { isAnonymous },
  }));
  return findMock(plain, { ...request, method }, asker) && permitted(NO_CONTENT, request);
}

async function answerOwn(
  request: OutsideRequest,
  type: string,
  { access, base }: Visitor,
): Promise<OutsideAnswer | undefined> {
  const url = new URL(request.url);
  const target = proxied(access.proxy, url);
  if (target) {
    const headers = withHeaders(request, access);
    const answer = await askBackend({ ...request, headers }, target, access.timeoutMs);
    if (answer.state === 'answered') return answer;
    return { state: base && (await baseAnswersOwn(base, request)) ? 'lost' : 'absent' };
  }

  const isForFile = onlyReads(request) && isFilePath(url.pathname);
  if (!access.isStatic || !CALLS_FOR_DATA.test(type) || isForFile) return undefined;
  const answer = await forward(request);
  if (answer.state !== 'answered' || ![404, 405].includes(answer.status)) return undefined;
  return { ...answer, isAbsent: !(base && (await baseAnswersOwn(base, request))) };
}

/** A port that the config does not name may be the developer's own backend, with real data. */
async function answerLocal(
  request: OutsideRequest,
  type: string,
  { access, base, outside, isDirected }: Visitor,
): Promise<OutsideAnswer | undefined> {
  const { port } = new URL(request.url);
  const mayWrite = isDirected || access.backends.some((backend) => backend.port === port);
  if (!mayWrite && !onlyReads(request)) return { state: 'withheld' };
  if (!CALLS_FOR_DATA.test(type) && request.method !== 'OPTIONS') return undefined;
  const answer = await outside(request);
  if (answer.state !== 'unreachable') return answer;
  const method = headerOf(request, 'access-control-request-method') ?? request.method;
  const isLost = base && (await baseAnswersLocal(base, access, { ...request, method }));
  return { state: isLost ? 'lost' : 'absent' };
}

/** The request's headers, with the app's if it goes to the app's own origin. */
export function withHeaders(request: OutsideRequest, access: Access): Record<string, string> {
  if (new URL(request.url).origin !== access.origin) return request.headers;
  const added = new Set(Object.keys(access.headers).map((name) => name.toLowerCase()));
  const kept = Object.entries(request.headers).filter(([name]) => !added.has(name.toLowerCase()));
  return { ...Object.fromEntries(kept), ...access.headers };
}

/** Nothing, where the request is to go its usual way. */
export async function answerFor(
  request: OutsideRequest,
  type: string,
  visitor: Visitor,
): Promise<OutsideAnswer | undefined> {
  const url = new URL(request.url);
  const isOwn = url.origin === visitor.access.origin;
  // Every tab of a side shares one session, and a prefetch would end it for them all.
  if (visitor.access.login && isLogout(url.pathname + url.search)) {
    return permitted(NO_CONTENT, request);
  }
  if (!isOwn && type === 'Document' && isSameServer(url, visitor.access.origin)) {
    const location = visitor.access.origin + url.pathname + url.search;
    return { ...NO_CONTENT, status: 307, headers: [['location', location]] };
  }
  if (visitor.record && /^(XHR|Fetch)$/.test(type)) {
    const headers = withHeaders(request, visitor.access);
    const answer = await (isOwn ? forward({ ...request, headers }) : visitor.outside(request));
    if (answer.state === 'answered') visitor.record(request, answer);
    return answer;
  }
  const mock = isOwn && CODE.test(type) ? undefined : mocked(request, visitor);
  if (mock) return mock;
  if (isOwn) return answerOwn(request, type, visitor);
  return isLoopback(url.hostname) ? answerLocal(request, type, visitor) : undefined;
}
