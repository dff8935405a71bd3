import picomatch from 'picomatch';
import { fetchAnywhere } from '../sandbox/network.ts';

const TIMEOUT_MS = 8000;
const NOT_FORWARDED = /^(content-encoding|content-length|transfer-encoding|connection|host)$/i;

/** Trackers: a check must not count as a visit, and what they do differs with every load. */
const ANALYTICS_HOSTS = [
  'google-analytics.com',
  'analytics.google.com',
  'googletagmanager.com',
  'googlesyndication.com',
  'googleadservices.com',
  'doubleclick.net',
  'connect.facebook.net',
  'segment.com',
  'segment.io',
  'mixpanel.com',
  'mxpnl.com',
  'amplitude.com',
  'heapanalytics.com',
  'hotjar.com',
  'fullstory.com',
  'clarity.ms',
  'bat.bing.com',
  'posthog.com',
  'plausible.io',
  'usefathom.com',
  'matomo.cloud',
  'cloudflareinsights.com',
  'vercel-insights.com',
  'vercel-scripts.com',
  'hs-analytics.net',
  'snap.licdn.com',
  'ads-twitter.com',
  'analytics.tiktok.com',
  'mc.yandex.ru',
  'hm.baidu.com',
  'nr-data.net',
  'sentry.io',
];

export interface OutsideRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  postData?: string;
  /** To be made anew, whatever the same request was answered before. */
  isFresh?: boolean;
}

export interface Answered {
  state: 'answered';
  status: number;
  headers: [string, string][];
  body: Buffer;
  /** It is a file server's refusal of a call that was meant for a backend. */
  isAbsent?: boolean;
}

/** `RequestFact.failure` tells what these mean. */
export type OutsideAnswer =
  Answered | { state: 'analytics' | 'blocked' | 'unreachable' | 'absent' | 'withheld' | 'lost' };

export type Outside = (request: OutsideRequest) => Promise<OutsideAnswer>;

const isUnder = (host: string, domain: string): boolean =>
  host === domain || host.endsWith(`.${domain}`);

/** Its method promises to change nothing. */
export const onlyReads = ({ method }: OutsideRequest): boolean =>
  /^(GET|HEAD|OPTIONS)$/.test(method);

export const headerOf = ({ headers }: OutsideRequest, name: string): string | undefined =>
  Object.entries(headers).find(([other]) => other.toLowerCase() === name)?.[1];

export async function forward(
  request: OutsideRequest,
  timeoutMs: number = TIMEOUT_MS,
): Promise<OutsideAnswer> {
  try {
    const response = await fetchAnywhere(request.url, {
      method: request.method,
      headers: Object.entries(request.headers).filter(([name]) => !NOT_FORWARDED.test(name)),
      body: request.postData,
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    return {
      state: 'answered',
      status: response.status,
      headers: [...response.headers].filter(([name]) => !NOT_FORWARDED.test(name)),
      body: Buffer.from(await response.arrayBuffer()),
    };
  } catch {
    return { state: 'unreachable' };
  }
}

/** Answers requests to other origins. Each is made once, so the two sides cannot differ by it. */
export function createOutside(block: string[]): Outside {
  const answers = new Map<string, Promise<OutsideAnswer>>();
  const matchesPattern = picomatch(block, { bash: true, dot: true });

  function isBlocked({ hostname, host, pathname, href }: URL): boolean {
    const isPrefix = (entry: string): boolean => `${href}/`.startsWith(entry.replace(/\/?$/, '/'));
    if (block.some((entry) => isUnder(hostname, entry) || isPrefix(entry))) return true;
    return [hostname, host, host + pathname, href].some((name) => matchesPattern(name));
  }

  return async (request) => {
    const url = new URL(request.url);
    if (ANALYTICS_HOSTS.some((domain) => isUnder(url.hostname, domain))) {
      return { state: 'analytics' };
    }
    if (isBlocked(url)) return { state: 'blocked' };
    if (request.isFresh) return forward(request);
    // One visitor's answer is not another's.
    const asker = [headerOf(request, 'authorization'), headerOf(request, 'cookie')];
    const key = JSON.stringify([request.method, request.url, request.postData, asker]);
    const answer = answers.get(key) ?? forward(request);
    answers.set(key, answer);
    return answer;
  };
}
