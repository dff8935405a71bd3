import type { Logger } from 'pino';
import type { Metrics } from '../metrics.ts';
import type { Queue } from '../queue/queue.ts';
import type { Store } from '../store/store.ts';
import { isSameSecret, type Route, reply } from './server.ts';

interface Services {
  queue: Pick<Queue, 'depth' | 'findTrouble'>;
  store: Pick<Store, 'findTrouble'>;
  metrics: Metrics;
  log: Logger;
}

interface Options {
  metricsToken?: string;
  isRegistered(): boolean;
  stopping: AbortSignal;
}

/** Anyone may ask, so an answer is reused for this long rather than cost a write each. */
const REUSE_MS = 1000;

function reused<T>(ask: () => Promise<T>): () => Promise<T> {
  let answer: Promise<T> | undefined;
  const forget = (): void => {
    answer = undefined;
  };
  return () => {
    answer ??= ask().finally(() => setTimeout(forget, REUSE_MS).unref());
    return answer;
  };
}

export function healthRoute(services: Services, options: Options): Route {
  const { queue, metrics, log } = services;
  const { metricsToken, stopping, isRegistered } = options;
  const findTrouble = reused(async () => {
    const [ofQueue, ofStore] = await Promise.all([
      queue.findTrouble(),
      services.store.findTrouble(),
    ]);
    // The reasons name hosts and paths, so only the log gets them.
    if (ofQueue || ofStore) log.warn({ queue: ofQueue, store: ofStore }, 'Not ready');
    if (ofQueue) return 'The queue cannot store jobs. The log says why.';
    return ofStore && 'Reports cannot be saved. The log says why.';
  });

  async function whyNotReady(): Promise<string | undefined> {
    if (stopping.aborted) return 'Stopping.';
    if (!isRegistered()) return 'The App is not registered yet.';
    return findTrouble();
  }

  return async (request, response, { pathname }) => {
    if (pathname === '/ping') return reply(response, 200, 'PONG');
    if (pathname === '/ready') {
      const reason = await whyNotReady();
      return reason ? reply(response, 503, reason) : reply(response, 200, 'Ready.');
    }
    if (pathname !== '/metrics') return false;
    if (metricsToken && !isSameSecret(request.headers.authorization, `Bearer ${metricsToken}`)) {
      const challenge = { 'www-authenticate': 'Bearer' };
      return reply(response, 401, 'Send LOOKGATE_METRICS_TOKEN as a bearer token.', challenge);
    }
    const text = await metrics.render(queue);
    return reply(response, 200, text, { 'content-type': metrics.contentType });
  };
}
