import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../support/redis.ts';
import { REVIEW_ONLY, script } from './projects.ts';
import { prepareApp, startApp, until } from './support.ts';

const FETCH = { path: /git-upload-pack$/ };
const REVIEW = { method: 'POST', path: /\/reviews$/ };

/** The one right result of `script(true)`. */
async function expectBlockedOnce(app, { pull, head }) {
  await app.completed(head);
  await app.idle();
  expect(app.hub.checks(head)).toMatchObject([{ conclusion: 'failure' }]);
  expect(app.check(head).output.summary).toContain('no-debugger');
  expect(app.hub.threads(pull)).toMatchObject([{ path: 'total.js', line: 2 }]);
  expect(app.summaries(pull)).toHaveLength(1);
}

test('a delivery that was missed while down is fetched again', async () => {
  const app = await prepareApp();
  const opened = await app.openPull(script(true));
  expect(opened.delivery.status_code).toBe(0);
  await app.server.start();
  await expectBlockedOnce(app, opened);
});

test('a token that expires in mid-run is replaced', async () => {
  const app = await startApp();
  for (const request of [FETCH, REVIEW]) app.hub.before(request, () => app.hub.expireTokens());
  await expectBlockedOnce(app, await app.openPull(script(true)));
  expect(app.hub.requests.filter(({ status }) => status === 401)).toEqual(
    expect.arrayContaining([expect.objectContaining({ path: '/repos/acme/shop/pulls/1/reviews' })]),
  );
});

test('the jobs of a revoked installation end, and those of another go on', async () => {
  const app = await startApp();
  const { hub } = app;
  const fetching = app.hold(FETCH);
  const { pull } = await app.openPull(script(true));
  await fetching.reached();
  await hub.deliver('installation', hub.uninstall(hub.installationId));
  fetching.release();

  const other = hub.addRepository('zeta/shop', { files: REVIEW_ONLY });
  other.push('feature', script(false));
  await hub.deliver('pull_request', other.pullEvent(other.openPull({ branch: 'feature' })));
  await app.idle();
  expect(other.checks()).toMatchObject([{ conclusion: 'success' }]);
  expect(hub.comments(pull)).toEqual([]);
});

test('what is accepted while GitHub is down is done when it is back', async () => {
  const app = await startApp();
  const { hub } = app;
  hub.setDown(true);
  const opened = await app.openPull(script(true));
  expect(opened.delivery.status).toBe('OK');
  await until(() => hub.requests.some(({ path }) => path.endsWith('/access_tokens')));
  hub.fail({ ...FETCH, status: 503 });
  hub.fail({ ...REVIEW, status: 502, applied: true });
  hub.setDown(false);
  await expectBlockedOnce(app, opened);
});

test('a job that is killed resumes after a restart, and repeats nothing', async () => {
  const app = await startApp();
  const summary = app.hold({ method: 'POST', path: /issues\/1\/comments$/ });
  const opened = await app.openPull(script(true));
  await summary.reached();
  await app.server.kill();
  // GitHub carries out the write, of which the App never hears.
  summary.release();
  await app.server.start();
  await expectBlockedOnce(app, opened);
});

test('with Redis, a worker takes over the job of one that was killed', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  const app = await startApp({ env: { REDIS_URL: redis.url, LOOKGATE_CONCURRENCY: '0' } });
  const opened = await app.openPull(script(true));
  await until(() => app.check(opened.head));
  expect(app.check(opened.head).status).toBe('queued');

  const fetching = app.hold(FETCH);
  const first = await app.startWorker({ LOOKGATE_CONCURRENCY: '1' });
  await fetching.reached();
  await first.kill();
  await app.startWorker({ LOOKGATE_CONCURRENCY: '1' });
  await expectBlockedOnce(app, opened);
});
