import type { Logger } from 'pino';
import type { ProbotOctokit } from 'probot';
import type { Metrics } from './metrics.ts';
import type { Queue } from './queue/queue.ts';
import { jobOfDelivery } from './runs/events.ts';

const HOUR_MS = 3_600_000;
/** As long as GitHub keeps a delivery. */
const KEPT_MS = 72 * HOUR_MS;
/** GitHub can list a delivery late, and its clock is not ours. */
const OVERLAP_MS = HOUR_MS;
/** One delivery that GitHub cannot give must not hold up the rest. This many mean an outage. */
const MOST_ERRORS = 5;

interface Services {
  /** Authenticated as the App. */
  octokit: ProbotOctokit;
  queue: Pick<Queue, 'add' | 'count'>;
  metrics: Metrics;
  log: Logger;
}

/** The id of one attempt by the delivery's own id, oldest first, where no attempt succeeded. */
async function listFailed(octokit: ProbotOctokit, since: number): Promise<Map<string, number>> {
  const isRecent = (attempt: { delivered_at: string }): boolean =>
    Date.parse(attempt.delivered_at) >= since;
  // An older GitHub Enterprise Server ignores `status`, and lists them all.
  const query = { per_page: 100, status: 'failure' } as const;
  const attempts = await octokit.paginate('GET /app/hook/deliveries', query, ({ data }, done) => {
    if (!data.some(isRecent)) done();
    return data.filter(isRecent);
  });
  const accepted = attempts.filter(({ status_code }) => status_code >= 200 && status_code < 300);
  const failed = new Map(attempts.reverse().map(({ guid, id }) => [guid, id]));
  for (const { guid } of accepted) failed.delete(guid);
  return failed;
}

async function recover(services: Services, guid: string, attempt: number): Promise<void> {
  const { octokit, queue, metrics, log } = services;
  const response = await octokit.rest.apps
    .getWebhookDelivery({ delivery_id: attempt })
    .catch((error) => {
      if (error.status !== 404) throw error;
      log.warn({ delivery: guid }, 'GitHub no longer has a missed delivery');
    });
  if (!response) return;
  const { event, request } = response.data;
  const job = jobOfDelivery({ id: guid, event, payload: request.payload });
  if (!job || (await queue.add(job)) === 'known') return;
  metrics.countDelivery('recovered');
  log.info({ delivery: guid, event }, 'Fetched a missed delivery');
}

/** GitHub never sends a failed delivery again by itself. Each call queues those not yet seen. */
export function createCatchUp(services: Services): () => Promise<void> {
  const { octokit, queue } = services;
  let since = Date.now() - KEPT_MS;
  return async () => {
    const began = Date.now();
    const errors: unknown[] = [];
    for (const [guid, attempt] of await listFailed(octokit, since)) {
      // The mark outlasts a restart, and spares the other servers the same request.
      const mark = `missed:${guid}`;
      if ((await queue.count(mark, 0, KEPT_MS)) > 0) continue;
      try {
        await recover(services, guid, attempt);
        await queue.count(mark, 1, KEPT_MS);
      } catch (error) {
        if (errors.push(error) === MOST_ERRORS) break;
      }
    }
    if (errors.length > 0) throw errors[0];
    since = began - OVERLAP_MS;
  };
}
