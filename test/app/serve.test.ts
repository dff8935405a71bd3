import { mkdirSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Parser } from 'htmlparser2';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/ports.ts';
import { startRedis } from '../support/redis.ts';
import { AppProcess } from './processes.ts';
import { prepareApp, startApp, until } from './support.ts';

const get = (url: string) => fetch(url, { redirect: 'manual' });
const statusOf = async (url: string) => (await get(url)).status;

/** Sends the page's form to GitHub, as a browser would, and returns the address to come back to. */
async function submitManifest(page: string) {
  const form = { action: '', manifest: '' };
  const onopentag = (_tag: string, attributes: Record<string, string>) => {
    if (attributes.method === 'post') form.action = attributes.action;
    if (attributes.name === 'manifest') form.manifest = attributes.value;
  };
  new Parser({ onopentag }).end(page);
  const body = new URLSearchParams({ manifest: form.manifest });
  const { headers } = await fetch(form.action, { method: 'POST', body, redirect: 'manual' });
  return {
    action: form.action,
    manifest: JSON.parse(form.manifest),
    back: headers.get('location'),
  };
}

test('registers an App for the holder of its link alone, and goes on without a restart', async () => {
  const { hub, server, dataDir, openPull } = await startApp({ app: false });
  const [link] = await until(() => /http\S+\/setup\S+/.exec(server.log));
  const home = await (await get(server.url)).text();
  expect(home).toContain('open the link');
  expect(home).not.toContain('token');
  expect(await statusOf(`${server.url}/setup`)).toBe(403);
  expect(await statusOf(`${server.url}/setup?token=`)).toBe(403);
  expect(await statusOf(`${server.url}/ready`)).toBe(503);
  expect(await (await get(`${link}&organization="><i>`)).text()).not.toContain('<i>');

  const page = await (await get(`${link}&organization=acme`)).text();
  const { action, manifest, back } = await submitManifest(page);
  expect(action).toContain(`${hub.url}/organizations/acme/settings/apps/new?state=`);
  expect(manifest.public).toBe(false);
  expect(manifest.default_permissions).toEqual({
    checks: 'write',
    contents: 'write',
    issues: 'read',
    merge_queues: 'read',
    metadata: 'read',
    pull_requests: 'write',
  });
  expect(await statusOf(back.replace(/state=\w+/, 'state=0'))).toBe(403);
  expect(await statusOf(back.replace(/code=\w+/, 'code=0'))).toBe(502);
  expect(hub.app()).toBeUndefined();

  // GitHub gives the key once, so a failure to save it must not lose it.
  const file = join(dataDir, 'credentials.json');
  mkdirSync(file);
  expect(await (await get(back)).text()).toContain('could not be saved');
  rmdirSync(file);
  expect((await get(back)).headers.get('location')).toMatch(/\/installations\/new$/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.parse(readFileSync(file, 'utf8')).webhookSecret).toBe(hub.app().webhookSecret);
  expect(await statusOf(link)).toBe(404);
  expect(await statusOf(`${server.url}/ready`)).toBe(200);
  hub.installEverywhere();
  expect((await openPull({ 'a.txt': 'a\n' })).delivery.status_code).toBe(202);

  await server.kill();
  await server.start();
  expect(await statusOf(`${server.url}/ready`)).toBe(200);
  expect(server.log.match(/To register/g)).toHaveLength(1);
  expect(server.log).not.toContain(hub.app().webhookSecret);
});

test('fetches each missed delivery once: at the start, after an outage and later', async () => {
  const env = { LOOKGATE_CATCH_UP_SECONDS: '1', LOOKGATE_CONCURRENCY: '0' };
  const { hub, server, openPull } = await prepareApp({ env });
  const recovered = () => server.log.match(/"delivery":"[^"]+"(?=.*Fetched a missed)/g) ?? [];
  const named = ({ delivery }) => `"delivery":"${delivery.guid}"`;
  const first = await openPull({ 'a.txt': 'a\n' }, { branch: 'a' });
  // More than one page of the list.
  for (let count = 0; count < 101; count++) await hub.redeliver(first.delivery);
  const second = await openPull({ 'b.txt': 'b\n' }, { branch: 'b' });

  hub.setDown(true);
  await server.start();
  await until(() => server.log.includes('Missed deliveries could not be fetched'));
  hub.setDown(false);
  await until(() => recovered().length === 2);

  await server.kill();
  await server.start();
  hub.app().hookUrl = `${server.url}/wrong`;
  hub.setDown(true);
  const { delivery: broken } = await openPull({ 'd.txt': 'd\n' }, { branch: 'd' });
  hub.fail({ path: `/app/hook/deliveries/${broken.id}`, status: 500, times: Infinity });
  hub.setDown(false);
  const third = await openPull({ 'c.txt': 'c\n' }, { branch: 'c' });
  await until(() => recovered().length >= 3);
  expect(recovered()).toEqual([first, second, third].map(named));

  expect(await server.stop()).toBe(0);
  const lines = server.log.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line).msg).at(-1)).toBe('Stopped');
  for (const { secret } of hub.mintedTokens()) expect(server.log).not.toContain(secret);
});

test('refuses deliveries while Redis is down, fetches them later, and stops without it', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  const env = { REDIS_URL: redis.url, LOOKGATE_CATCH_UP_SECONDS: '1', LOOKGATE_CONCURRENCY: '0' };
  const { server, startWorker, openPull } = await startApp({ env });
  const worker = await startWorker();
  const metricsOf = async ({ url }) => (await get(`${url}/metrics`)).text();
  const becomes = (status: number) =>
    until(async () => {
      const statuses = await Promise.all(
        [server, worker].map(({ url }) => statusOf(`${url}/ready`)),
      );
      return statuses.every((each) => each === status);
    });
  await becomes(200);
  expect(await metricsOf(worker)).toContain('lookgate_queue_depth{');

  await redis.kill();
  expect((await openPull({ 'a.txt': 'a\n' })).delivery.status_code).toBe(503);
  expect(await metricsOf(server)).toContain('{outcome="unstored"} 1');
  await server.kill();
  await server.start();
  await becomes(503);
  await redis.restart();
  await becomes(200);
  await until(async () => (await metricsOf(server)).includes('{outcome="recovered"} 1'));

  expect(await worker.stop('SIGINT')).toBe(0);
  await redis.kill();
  expect(await server.stop()).toBe(0);
});

test('exits with 2 and the remedy where it cannot start', async () => {
  const { env, server, dataDir } = await startApp();
  for (const [command, own, message] of [
    ['serve', { PORT: String(server.port) }, /Cannot listen .*EADDRINUSE/],
    ['serve', { LOOKGATE_DATA_DIR: join(process.execPath, 'a') }, /Set LOOKGATE_DATA_DIR/],
    ['serve', {}, new RegExp(dataDir)],
    ['worker', {}, /REDIS_URL is not set/],
  ] as const) {
    const second = new AppProcess(command, await freePort(), { ...env, ...own });
    await expect(second.start()).rejects.toThrow(message);
    expect(second.child.exitCode).toBe(2);
  }
});
