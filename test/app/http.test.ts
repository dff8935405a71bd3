import { createHmac, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { healthRoute } from '../../src/app/http/health.ts';
import { listen } from '../../src/app/http/server.ts';
import { WEBHOOK_PATH, webhookRoute } from '../../src/app/http/webhook.ts';
import { createMetrics } from '../../src/app/metrics.ts';
import { openProbot } from '../../src/app/probot.ts';

const MEGABYTE = 1024 * 1024;
const log = pino({ level: 'silent' });
const { privateKey: key } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const privateKey = key.export({ type: 'pkcs8', format: 'pem' }).toString();
const OPENED = JSON.stringify({
  action: 'opened',
  installation: { id: 1 },
  repository: { id: 2, full_name: 'acme/shop' },
  pull_request: { number: 3, title: 'Größe 🎉' },
});

const headersOf = (body: string, secret = 'hush') => ({
  'x-github-event': 'pull_request',
  'x-github-delivery': 'd-1',
  'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
});

/** The routes, over a queue whose answers the test decides. */
async function start({ metricsToken = undefined as string | undefined } = {}) {
  const listener = await listen('127.0.0.1', 0, log);
  onTestFinished(() => listener.close());
  const url = `http://127.0.0.1:${listener.port}`;
  const probot = await openProbot({ appId: 1, privateKey, webhookSecret: 'hush' }, url, log);
  const queue = { add: vi.fn().mockResolvedValue('stored'), depth: vi.fn(), findTrouble: vi.fn() };
  queue.depth.mockResolvedValue({ heavy: { waiting: 5, running: 1 } });
  const services = { queue, store: { findTrouble: vi.fn() }, metrics: createMetrics(), log };
  const stop = new AbortController();
  listener.answerWith([
    webhookRoute({ ...services, getProbot: () => probot }),
    healthRoute(services, { metricsToken, stopping: stop.signal, isRegistered: () => true }),
  ]);
  async function ask(path: string, options?: RequestInit): Promise<string> {
    const response = await fetch(url + path, options);
    return `${response.status} ${await response.text()}`;
  }
  const post = (body: string, headers = {}) =>
    ask(WEBHOOK_PATH, { method: 'POST', body, headers: { ...headersOf(body), ...headers } });
  return { ...services, url, stop, ask, post };
}

test('acknowledges a delivery only once it is stored, and says 503 where it cannot be', async () => {
  const { queue, post, ask } = await start();
  let fail = (_: Error) => {};
  queue.add.mockReturnValueOnce(
    new Promise((_, reject) => {
      fail = reject;
    }),
  );
  const answer = post(OPENED);
  await vi.waitUntil(() => queue.add.mock.calls.length > 0, 30_000);
  expect(await Promise.race([answer, ask('/ping')])).toBe('200 PONG');
  fail(new Error('ENOSPC: no space left on /srv/data'));
  expect(await answer).toMatch(/^503 The queue cannot store anything now\. .* later\.$/);
  expect(await post(OPENED)).toBe('202 Stored.');
  expect(queue.add).toHaveBeenLastCalledWith(expect.objectContaining({ id: 'd-1' }));
});

test('tells each kind of bad delivery, and stores none', async () => {
  const { queue, post, ask } = await start();
  for (const signature of ['', 'sha256=0', headersOf(OPENED, 'other')['x-hub-signature-256']]) {
    expect(await post(OPENED, { 'x-hub-signature-256': signature })).toMatch(/^401 The signature/);
  }
  for (const body of ['', '{"action":', 'null', '[]', 'payload=%7B%7D']) {
    expect(await post(body)).toMatch(/^400 The body is no JSON object/);
  }
  expect(await post(OPENED, { 'x-github-delivery': '../a' })).toMatch(/^400 X-GitHub-Event or/);
  expect(await post(' '.repeat(26 * MEGABYTE))).toBe('413 The body is larger than 25 MB.');
  expect(await post('{"zen":"","constructor":1}')).toMatch(/^202 There is nothing to do/);
  expect(await ask(WEBHOOK_PATH)).toBe('405 Use POST.');
  expect(await ask('//')).toMatch(/^404/);
  expect(queue.add).not.toHaveBeenCalled();
  expect(await ask('/metrics')).toContain('lookgate_deliveries_total{outcome="bad-signature"} 3');
});

test('refuses an oversized body that has no length, and holds few large ones at once', async () => {
  const { url, post } = await start();
  function upload(megabytes: number) {
    const sending = request(url + WEBHOOK_PATH, { method: 'POST', headers: headersOf('') });
    sending.on('error', () => {}).write(Buffer.alloc(megabytes * MEGABYTE));
    onTestFinished(() => void sending.destroy());
    return sending;
  }
  const statusOf = async (sending): Promise<IncomingMessage['statusCode']> =>
    (await once(sending, 'response'))[0].statusCode;
  expect(await statusOf(upload(26))).toBe(413);

  const unfinished = [2, 2, 2, 2, 2].map(upload);
  expect(await Promise.any(unfinished.map(statusOf))).toBe(503);
  expect(await post(OPENED)).toBe('202 Stored.');
  for (const sending of unfinished) sending.destroy();
  const large = OPENED + ' '.repeat(2 * MEGABYTE);
  await expect.poll(() => post(large), { timeout: 30_000 }).toBe('202 Stored.');
});

test('is ready only while jobs and reports can be stored, and tells strangers no path', async () => {
  const { queue, store, stop, ask } = await start();
  const ready = () => expect.poll(() => ask('/ready'), { timeout: 30_000 });
  await ready().toBe('200 Ready.');
  store.findTrouble.mockResolvedValue('/srv/data is full');
  await ready().toBe('503 Reports cannot be saved. The log says why.');
  queue.findTrouble.mockResolvedValue('/srv/data is full');
  await ready().toBe('503 The queue cannot store jobs. The log says why.');
  stop.abort();
  expect([await ask('/ready'), await ask('/ping')]).toEqual(['503 Stopping.', '200 PONG']);
});

test('gives metrics for the token, and no stale depth while the queue is down', async () => {
  const { queue, metrics, ask } = await start({ metricsToken: 'open' });
  const scrape = () => ask('/metrics', { headers: { authorization: 'Bearer open' } });
  metrics.observeRun('gate', 'pass', 12);
  metrics.countFailure('crashed');
  metrics.countTokens(900);
  expect(await ask('/metrics')).toMatch(/^401/);
  expect((await scrape()).split('\n')).toEqual(
    expect.arrayContaining([
      'lookgate_queue_depth{weight="heavy",state="waiting"} 5',
      'lookgate_run_seconds_sum{kind="gate",outcome="pass"} 12',
      'lookgate_failures_total{cause="crashed"} 1',
      'lookgate_model_tokens_total 900',
    ]),
  );
  queue.depth.mockRejectedValue(new Error('Redis is down'));
  expect(await scrape()).not.toContain('lookgate_queue_depth{');
});
