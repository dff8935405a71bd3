import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../launch.ts';
import type { Outside } from '../outside.ts';
import { type Traffic, watchTraffic } from '../traffic.ts';
import type { Visitor } from './gateway.ts';
import type { Access } from './types.ts';

const QUIET_MS = 250;
/** A page that polls is never quiet. */
const MAX_REST_MS = 5000;

/** A page on the real clock, in a browser of its own. */
export interface Visit {
  page: Page;
  visitor: Visitor;
  traffic: Traffic;
  /** Waits until the page has asked for nothing new for a moment. */
  rest(quietMs?: number): Promise<void>;
}

async function rest(traffic: Traffic, quietMs: number, timeoutMs: number): Promise<void> {
  const deadline = Date.now() + MAX_REST_MS;
  for (let seen = -1; seen !== traffic.requests.length && Date.now() < deadline; ) {
    seen = traffic.requests.length;
    await Promise.race([traffic.idle(), sleep(timeoutMs, undefined, { ref: false })]);
    await sleep(quietMs);
  }
}

export async function withVisit<T>(
  access: Access,
  shared: Outside,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  const browser = await launchBrowser();
  try {
    const context = await browser.newContext({
      locale: 'en-US',
      timezoneId: 'UTC',
      serviceWorkers: 'block',
      acceptDownloads: false,
      storageState: access.login?.state,
    });
    context.setDefaultTimeout(access.timeoutMs);
    const page = await context.newPage();
    // The same question has another answer after the login.
    const outside: Outside = (request) => shared({ ...request, isFresh: true });
    const visitor = { access, outside, isAnonymous: !access.login, isDirected: true };
    const traffic = await watchTraffic(await context.newCDPSession(page), outside, visitor);
    traffic.reset(access.origin);
    return await work({
      page,
      visitor,
      traffic,
      rest: (quietMs = QUIET_MS) => rest(traffic, quietMs, access.timeoutMs),
    });
  } finally {
    await browser.close();
  }
}
