import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Octokit } from '@octokit/rest';
import { execa } from 'execa';
import { Probot, ProbotOctokit } from 'probot';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startServer } from '../../support/server.ts';
import { gitEnvironment } from './git.ts';
import { startGitHub } from './index.ts';

const shop = { owner: 'acme', repo: 'shop' };
const log = { debug() {}, info() {}, warn() {}, error() {} };
let hub: Awaited<ReturnType<typeof startGitHub>>;
let asApp: Awaited<ReturnType<Probot['auth']>>;

function client(token) {
  const octokit = new Octokit({ baseUrl: hub.url, auth: token, log });
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-api-version'] = '2022-11-28';
  });
  return octokit;
}

async function mint(narrowing = {}) {
  const request = { installation_id: hub.installationId, ...narrowing };
  return (await asApp.rest.apps.createInstallationAccessToken(request)).data.token;
}

const refused = (request, status) => expect(request).rejects.toMatchObject({ status });

beforeEach(async () => {
  hub = await startGitHub({ app: true, private: true, files: { 'a.txt': 'a\n' } });
  const { id: appId, privateKey } = hub.app();
  const octokit = { throttle: { enabled: false }, retry: { enabled: false } };
  const Plain = ProbotOctokit.defaults(octokit);
  const options = { appId, privateKey, baseUrl: hub.url, logLevel: 'fatal', Octokit: Plain };
  asApp = await new Probot(options).auth();
});
afterEach(async () => {
  await hub.close();
  expect(hub.violations).toEqual([]);
});

test('narrows a token to its repositories and permissions, until it expires', async () => {
  const blog = hub.addRepository('acme/blog', { private: true });
  expect(hub.addRepository('zeta/shop').installationId).not.toBe(blog.installationId);
  const token = await mint({ repositories: ['shop'], permissions: { contents: 'read' } });
  const list = ({ cloneUrl }) =>
    execa('git', ['ls-remote', cloneUrl.replace('//', `//x-access-token:${token}@`)], {
      env: gitEnvironment,
      extendEnv: false,
    });
  expect((await list(hub)).stdout).toContain('refs/heads/main');
  await expect(list(blog)).rejects.toThrow('not found');
  await refused(client(token).repos.get({ owner: 'acme', repo: 'blog' }), 404);
  await refused(client(token).pulls.list(shop), 403);
  await refused(client(token).apps.getAuthenticated(), 401);
  await refused(mint({ permissions: { actions: 'read' } }), 422);
  await refused(mint({ repositories: ['other'] }), 422);

  hub.expireTokens();
  await refused(client(token).repos.get(shop), 401);
  hub.suspend(hub.installationId);
  await refused(mint(), 403);
  hub.uninstall(hub.installationId);
  await refused(mint(), 404);
});

test('lets only its own app change a check, and only a shown button be pressed', async () => {
  const api = client(await mint());
  const head_sha = hub.push('topic', { 'a.txt': 'b\n' }, { fork: true });
  hub.openPull({ branch: 'topic', fork: true });
  const { id } = (await api.checks.create({ ...shop, name: 'gate', head_sha })).data;
  const actions = [{ label: 'Fix', description: 'Mend it', identifier: 'fix' }];
  const end = { ...shop, check_run_id: id, conclusion: 'failure', actions };
  await refused(client(hub.token()).checks.update(end), 403);
  expect(() => hub.press(id, 'writer', 'fix')).toThrow('no button');
  await api.checks.update(end);
  expect(hub.checks()[0].statuses).toEqual(['queued', 'completed']);
  expect(hub.press(id, 'writer', 'fix')).toMatchObject({
    check_run: { app: { slug: 'lookgate' }, pull_requests: [] },
    installation: { id: hub.installationId },
  });
});

test('signs deliveries, lists them by cursor, and sends one again under its guid', async () => {
  const payload = hub.installationEvent(hub.installationId);
  const missed = await hub.deliver('installation', payload);
  const received = [];
  hub.app().hookUrl = await startServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.end();
  });
  await hub.deliver('installation', payload);
  const listed = await asApp.paginate(asApp.rest.apps.listWebhookDeliveries, { per_page: 1 });
  expect(listed.map(({ status_code }) => status_code)).toEqual([200, 0]);

  await asApp.rest.apps.redeliverWebhookDelivery({ delivery_id: listed[1].id });
  const { headers, body } = await vi.waitUntil(() => received[1]);
  const signature = createHmac('sha256', hub.app().webhookSecret).update(body).digest('hex');
  expect(headers).toMatchObject({
    'x-github-delivery': missed.guid,
    'x-hub-signature-256': `sha256=${signature}`,
  });
});
