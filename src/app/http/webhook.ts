import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import type { Probot } from 'probot';
import type { Metrics } from '../metrics.ts';
import type { Queue } from '../queue/queue.ts';
import { jobOfDelivery } from '../runs/events.ts';
import { type Route, reply } from './server.ts';

export const WEBHOOK_PATH = '/api/github/webhooks';

/** GitHub sends nothing larger. */
const MAX_BODY_BYTES = 25 * 1024 * 1024;
/** A body is held before its signature is known, so only a few may be larger than this at once. */
const USUAL_BODY_BYTES = 1024 * 1024;
const MAX_LARGE_BODIES = 4;

const LATER = 'The delivery will be fetched from GitHub later.';
const ANSWERS = {
  stored: [202, 'Stored.'],
  known: [202, 'Stored before.'],
  ignored: [202, 'There is nothing to do for this event.'],
  'bad-headers': [400, 'X-GitHub-Event or X-GitHub-Delivery is missing or malformed.'],
  malformed: [400, "The body is no JSON object. Set the webhook's content type to JSON."],
  'bad-signature': [401, "The signature is wrong. WEBHOOK_SECRET must be the App's secret."],
  oversized: [413, 'The body is larger than 25 MB.'],
  busy: [503, `Too many large bodies at once. ${LATER}`],
  unregistered: [503, `The App is not registered yet. ${LATER}`],
  unstored: [503, `The queue cannot store anything now. ${LATER}`],
} as const;

type Outcome = keyof typeof ANSWERS;

interface Services {
  /** Undefined until the App is registered. */
  getProbot(): Probot | undefined;
  /** Told of each delivery with the right signature. */
  onDelivery?(): void;
  queue: Pick<Queue, 'add'>;
  metrics: Metrics;
  log: Logger;
}

function readName(request: IncomingMessage, header: string): string | undefined {
  const value = request.headers[header];
  return typeof value === 'string' && /^[\w.-]{1,100}$/.test(value) ? value : undefined;
}

function parseObject(body: string): object | undefined {
  try {
    const value = JSON.parse(body);
    return value instanceof Object && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function createBodyReader(): (request: IncomingMessage) => Promise<Buffer | Outcome> {
  const large = new Set<IncomingMessage>();
  return async (request) => {
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return 'oversized';
    const chunks: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        bytes += chunk.length;
        if (bytes > MAX_BODY_BYTES) return 'oversized';
        if (bytes > USUAL_BODY_BYTES && large.add(request).size > MAX_LARGE_BODIES) return 'busy';
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    } finally {
      large.delete(request);
    }
  };
}

/** Probot's own middleware reads a body of any size, and acknowledges after 9 s, stored or not. */
export function webhookRoute({ getProbot, onDelivery, queue, metrics, log }: Services): Route {
  const readBody = createBodyReader();

  async function receive(request: IncomingMessage, id?: string, event?: string): Promise<Outcome> {
    const probot = getProbot();
    if (!probot) return 'unregistered';
    const signature = request.headers['x-hub-signature-256'];
    if (typeof signature !== 'string' || !signature) return 'bad-signature';
    if (!id || !event) return 'bad-headers';
    const bytes = await readBody(request);
    if (typeof bytes === 'string') return bytes;
    const body = bytes.toString();
    if (body === '') return 'malformed';
    if (!(await probot.webhooks.verify(body, signature))) return 'bad-signature';
    onDelivery?.();
    const payload = parseObject(body);
    if (!payload) return 'malformed';
    const job = jobOfDelivery({ id, event, payload });
    if (!job) return 'ignored';
    return queue.add(job).catch((error) => {
      log.error({ err: error, delivery: id }, 'A delivery could not be stored');
      return 'unstored';
    });
  }

  return async (request, response, url) => {
    if (url.pathname !== WEBHOOK_PATH) return false;
    if (request.method !== 'POST') return reply(response, 405, 'Use POST.', { allow: 'POST' });
    const delivery = readName(request, 'x-github-delivery');
    const event = readName(request, 'x-github-event');
    const outcome = await receive(request, delivery, event);
    const [status, text] = ANSWERS[outcome];
    // The rest of a refused body is dropped: a sender that is cut off never reads the answer.
    request.resume();
    reply(response, status, text);
    metrics.countDelivery(outcome);
    log[status < 400 ? 'info' : 'warn']({ delivery, event, outcome }, 'Answered a delivery');
    return true;
  };
}
