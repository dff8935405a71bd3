import { EventEmitter, once } from 'node:events';
import { isLogout } from './access/addresses.ts';
import { answerFor, type Visitor, withHeaders } from './access/gateway.ts';
import type { Session } from './chromium/connection.ts';
import type { RequestFact } from './log.ts';
import type { Answered, Outside, OutsideAnswer, OutsideRequest } from './outside.ts';
import { onlyReads } from './outside.ts';

/** A call for data that takes longer than this is a long poll, and the page is not waiting for it. */
const LONG_POLL_MS = 5000;
/** An answer that has begun and does not end is a stream. */
const STREAM_MS = 1000;
const NEVER_AWAITED = /^(EventSource|WebSocket|Media|Ping|Prefetch|Manifest|Other)$/;
const CARRIES_DATA = /^(XHR|Fetch)$/;

export interface Traffic {
  requests: RequestFact[];
  /** Media and container conditions of outside stylesheets, which the page may not read. */
  outsideConditions: string[];
  /** Texts to give the page in place of the site's own, by address. */
  substitutes: Map<string, string>;
  /** Stops what gets past the page's own hold, such as a worker's request. */
  holdsWrites: boolean;
  /** The session is that of the user's own browser, so nothing may end it. */
  holdsLogout?: boolean;
  /** Starts the record of a new page. */
  reset(origin: string): void;
  /** The origin of the page, after any redirects. */
  origin(): string;
  /** Resolves once nothing that the page waits for is in flight. */
  idle(): Promise<void>;
  /** The address of something still in flight. */
  waitingFor(): string | undefined;
  bodyOf(url: string): Promise<string>;
}

type Header = { name: string; value: string };

/** One answer serves both sides, so its permission must name whichever is asking. */
function headersFor(answer: Answered, request: OutsideRequest): Header[] {
  return answer.headers.map(([name, value]) => {
    const namesOrigin = name === 'access-control-allow-origin' && value.includes('//127.0.0.1:');
    return { name, value: namesOrigin ? (request.headers.Origin ?? value) : value };
  });
}

export async function watchTraffic(
  session: Session,
  outside: Outside,
  visitor?: Visitor,
): Promise<Traffic> {
  const { frameTree } = await session.send('Page.getFrameTree');
  const events = new EventEmitter();
  const byId = new Map<string, RequestFact>();
  const refusals = new Map<string, string>();
  /** Request id to the time until which the page is taken to wait for it. */
  const pending = new Map<string, number>();
  /** Which document asked. */
  const loaders = new WeakMap<RequestFact, string>();
  let ownOrigin = '';
  let hasArrived = false;

  const isOutside = (url: string): boolean =>
    ![ownOrigin, visitor?.access.origin].includes(new URL(url).origin);
  const isPage = (type: string | undefined, frameId: string | undefined): boolean =>
    type === 'Document' && frameId === frameTree.frame.id;

  function finish(id: string): void {
    pending.delete(id);
    events.emit('change');
  }

  session.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', ...event }) => {
    if (!request.url.startsWith('http')) return;
    if (isPage(type, event.frameId)) {
      // Such as http to https. A page that leaves by script or refresh does not take the site along.
      if (event.redirectResponse) ownOrigin = new URL(request.url).origin;
      pending.clear();
    }
    const { url, method } = request;
    const fact = { url, method, type, outside: isOutside(url) };
    byId.set(requestId, fact);
    loaders.set(fact, event.loaderId);
    traffic.requests.push(fact);
    // A worker's script ends its load on another target, where it is not seen.
    if (NEVER_AWAITED.test(type) || event.loaderId === '') return;
    pending.set(requestId, CARRIES_DATA.test(type) ? Date.now() + LONG_POLL_MS : Infinity);
  });
  // The page before runs on until this moment, and no end is told of what it has asked for since.
  session.on('Page.frameNavigated', ({ frame }) => {
    if (frame.id !== frameTree.frame.id) return;
    const isOwn = (fact?: RequestFact): boolean => !!fact && loaders.get(fact) === frame.loaderId;
    if (!hasArrived) traffic.requests = traffic.requests.filter(isOwn);
    hasArrived = true;
    for (const id of pending.keys()) if (!isOwn(byId.get(id))) finish(id);
  });
  session.on('Network.responseReceived', ({ requestId, response, type }) => {
    const fact = byId.get(requestId);
    if (fact) fact.status = response.status;
    if (fact && response.status >= 400 && refusals.get(fact.url) === 'absent')
      fact.failure = 'absent';
    if (!pending.has(requestId) || !CARRIES_DATA.test(type)) return;
    pending.set(requestId, Date.now() + STREAM_MS);
    events.emit('change');
  });
  session.on('Network.loadingFinished', ({ requestId }) => finish(requestId));
  session.on('Network.loadingFailed', ({ requestId, errorText, canceled, blockedReason }) => {
    const fact = byId.get(requestId);
    const reason = blockedReason ? `blocked by ${blockedReason}` : errorText;
    if (fact && !canceled) fact.failure = refusals.get(fact.url) ?? reason;
    finish(requestId);
  });

  function deliver(
    requestId: string,
    request: OutsideRequest,
    answer: OutsideAnswer,
  ): Promise<unknown> {
    if (answer.state !== 'answered') {
      refusals.set(request.url, answer.state);
      return session.send('Fetch.failRequest', { requestId, errorReason: 'AddressUnreachable' });
    }
    if (answer.isAbsent) refusals.set(request.url, 'absent');
    if (answer.headers.some(([name, value]) => name === 'content-type' && value.includes('css'))) {
      const conditions = answer.body.toString().match(/@(media|container)[^{;]+/g) ?? [];
      traffic.outsideConditions.push(...new Set(conditions));
    }
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: answer.status,
      responseHeaders: headersFor(answer, request),
      body: answer.body.toString('base64'),
    });
  }

  /** Added headers hold for this request alone, and not for where it redirects to. */
  function letThrough(requestId: string, request: OutsideRequest): Promise<unknown> {
    const addsHeaders = visitor && Object.keys(visitor.access.headers).length > 0;
    const headers = addsHeaders ? Object.entries(withHeaders(request, visitor.access)) : undefined;
    return session.send('Fetch.continueRequest', {
      requestId,
      headers: headers?.map(([name, value]) => ({ name, value })),
      // A substitute waits for the server's answer, whose headers it keeps.
      interceptResponse: traffic.substitutes.has(request.url) || undefined,
    });
  }

  function substitute(requestId: string, url: string, headers: Header[]): Promise<unknown> {
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: 200,
      responseHeaders: headers.filter(({ name }) => !/^content-(length|encoding)$/i.test(name)),
      body: Buffer.from(traffic.substitutes.get(url) ?? '').toString('base64'),
    });
  }

  async function route(
    requestId: string,
    request: OutsideRequest,
    type: string,
    redirectsPage: boolean,
  ): Promise<unknown> {
    const { pathname, search } = new URL(request.url);
    const endsSession = traffic.holdsLogout && isLogout(pathname + search);
    if (endsSession || (traffic.holdsWrites && !onlyReads(request))) {
      return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    }
    const answer = visitor && (await answerFor(request, type, visitor));
    if (answer) return deliver(requestId, request, answer);
    if (!isOutside(request.url) || redirectsPage) return letThrough(requestId, request);
    return deliver(requestId, request, await outside(request));
  }

  session.on('Fetch.requestPaused', ({ requestId, request, resourceType, ...event }) => {
    const redirectsPage = !!event.redirectedRequestId && isPage(resourceType, event.frameId);
    const sent = event.responseHeaders
      ? substitute(requestId, request.url, event.responseHeaders)
      : route(requestId, request, resourceType, redirectsPage);
    // The page may have dropped the request or closed meanwhile.
    sent.catch(() => {});
  });

  const traffic: Traffic = {
    requests: [],
    outsideConditions: [],
    substitutes: new Map(),
    holdsWrites: false,
    origin: () => ownOrigin,
    reset(origin) {
      ownOrigin = origin;
      hasArrived = false;
      traffic.requests = [];
      traffic.outsideConditions = [];
      refusals.clear();
      byId.clear();
      pending.clear();
    },
    async idle() {
      for (;;) {
        const wait = Math.max(0, ...pending.values()) - Date.now();
        if (wait <= 0) return;
        const signal = Number.isFinite(wait) ? AbortSignal.timeout(wait) : undefined;
        await once(events, 'change', { signal }).catch(() => {});
      }
    },
    waitingFor: () => byId.get([...pending.keys()][0] ?? '')?.url,
    async bodyOf(url) {
      const frameId = frameTree.frame.id;
      const found = await session.send('Page.getResourceContent', { frameId, url });
      return found.base64Encoded ? Buffer.from(found.content, 'base64').toString() : found.content;
    },
  };

  // Playwright's own routing would switch the cache off, which costs a fifth of each load.
  await Promise.all([
    session.send('Page.enable'),
    session.send('Network.enable'),
    session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] }),
  ]);
  return traffic;
}
