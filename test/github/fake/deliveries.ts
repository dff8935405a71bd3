import { createHmac, randomUUID } from 'node:crypto';
import { found, Refusal } from './errors.ts';
import { timestamp } from './state.ts';

const PATIENCE_MS = 10_000;
/** These ids are 64-bit integers, and too large for a JavaScript number. */
const FIRST_ID = 3_800_000_000_000_000_001n;

export function signedRequest(app, { guid, event, payload }) {
  const body = JSON.stringify(payload);
  const signature = createHmac('sha256', app.webhookSecret).update(body).digest('hex');
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'GitHub-Hookshot/fake',
    'x-github-delivery': guid,
    'x-github-event': event,
    'x-github-hook-installation-target-id': String(app.id),
    'x-github-hook-installation-target-type': 'integration',
    'x-hub-signature-256': `sha256=${signature}`,
  };
  return { method: 'POST', headers, body };
}

async function send(app, delivery) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(app.hookUrl, { ...signedRequest(app, delivery), signal });
    await response.arrayBuffer();
    return response.status;
  } catch {
    return 0;
  }
}

const isSuccess = (code) => code >= 200 && code < 300;

/** Puts an attempt on the list that the App can read. */
export function recordAttempt(site, { guid, event, payload }, code, milliseconds) {
  const failure = code ? `Invalid HTTP Response: ${code}` : 'failed to connect to host';
  const attempt = {
    id: String(FIRST_ID + BigInt(site.deliveries.length)),
    guid,
    delivered_at: timestamp(),
    redelivery: site.deliveries.some((earlier) => earlier.guid === guid),
    duration: milliseconds / 1000,
    status: isSuccess(code) ? 'OK' : failure,
    status_code: code,
    event,
    action: payload.action ?? null,
    installation_id: payload.installation?.id ?? null,
    repository_id: payload.repository?.id ?? null,
    throttled_at: null,
    payload,
  };
  site.deliveries.push(attempt);
  return attempt;
}

export async function redeliver(site, delivery) {
  const start = performance.now();
  const code = await send(site.app, delivery);
  return recordAttempt(site, delivery, code, performance.now() - start);
}

export function deliver(site, event, payload) {
  if (!event.startsWith('installation') && !site.app.events.includes(event))
    throw new Error(`The App does not subscribe to ${event}`);
  return redeliver(site, { guid: randomUUID(), event, payload });
}

const itemJson = ({ payload, ...item }) => item;

function withBareIds(value, headers) {
  const body = JSON.stringify(value).replace(/"id":"(\d{19})"/g, '"id":$1');
  return { body, headers: { 'content-type': 'application/json; charset=utf-8', ...headers } };
}

/** Newest first, by cursor. */
function list({ site, query, request }) {
  const { cursor, status, per_page: size = 30 } = query;
  if (cursor && !/^v1_\d{19}$/.test(cursor)) throw new Refusal(400, 'Invalid cursor');
  const attempts = site.deliveries
    .filter(({ id }) => !cursor || id < cursor.slice(3))
    .filter(({ status_code }) => !status || isSuccess(status_code) === (status === 'success'))
    .reverse();
  const shown = attempts.slice(0, Math.min(size, 100));
  if (shown.length === attempts.length) return withBareIds(shown.map(itemJson));
  const next = new URL(request.url);
  next.searchParams.set('cursor', `v1_${shown.at(-1).id}`);
  return withBareIds(shown.map(itemJson), { link: `<${next}>; rel="next"` });
}

const target = ({ site, request }) =>
  found(site.deliveries.find(({ id }) => id === request.path.split('/')[4]));

export const deliveryRoutes = {
  'apps/list-webhook-deliveries': list,
  'apps/get-webhook-delivery': (call) => {
    const attempt = target(call);
    const { app } = call.site;
    const request = { headers: signedRequest(app, attempt).headers, payload: attempt.payload };
    const response = { headers: {}, payload: '' };
    return withBareIds({ ...itemJson(attempt), url: app.hookUrl, request, response });
  },
  'apps/redeliver-webhook-delivery': (call) => {
    void redeliver(call.site, target(call));
    return { body: {} };
  },
};
