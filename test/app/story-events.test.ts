import { expect, test } from 'vitest';
import { REVIEW_ONLY, script } from './projects.ts';
import { startApp, until } from './support.ts';

const FETCH = { path: /git-upload-pack$/ };
const writes = (hub) =>
  hub.requests.filter(({ method, path }) => method !== 'GET' && path.startsWith('/repos/'));

test('a redelivery does nothing twice, and a re-run repeats no comment', async () => {
  const app = await startApp();
  const { hub } = app;
  hub.addRepository('acme/blog', { files: REVIEW_ONLY });
  const { pull, head, delivery } = await app.openPull(script(true), { fork: true });
  await hub.redeliver(delivery);
  await app.completed(head);
  const help = await hub.deliver('issue_comment', hub.comment(pull, 'writer', '/lookgate help'));
  await app.idle();
  expect(hub.checks()).toMatchObject([{ conclusion: 'failure', app: { slug: 'lookgate' } }]);
  expect(hub.comments(pull)).toHaveLength(3);

  const written = writes(hub).length;
  await app.server.stop();
  await app.server.start();
  for (const each of [delivery, help]) expect((await hub.redeliver(each)).status).toBe('OK');
  await app.idle();
  expect(writes(hub)).toHaveLength(written);

  await hub.deliver('check_run', hub.rerunCheck(app.check(head).id));
  await app.idle();
  await hub.deliver('check_suite', hub.rerunSuite(app.check(head).id));
  await app.idle();
  expect(hub.checks().map(({ conclusion }) => conclusion)).toEqual(Array(3).fill('failure'));
  expect(hub.threads(pull)).toHaveLength(1);
  expect(app.summaries(pull)).toHaveLength(1);
  for (const { repositories } of hub.mintedTokens()) expect(repositories).toEqual(['acme/shop']);
});

test('a new push cancels the old run', async () => {
  const app = await startApp();
  const { hub } = app;
  const fetching = app.hold(FETCH);
  const { pull, head: old } = await app.openPull(script(true));
  await fetching.reached();
  const head = hub.push('feature', script(false));
  await hub.deliver('pull_request', hub.pullEvent(pull, 'synchronize'));
  await app.completed(head);
  await app.idle();
  expect(hub.checks()).toMatchObject([
    { head_sha: old, conclusion: 'cancelled' },
    { head_sha: head, conclusion: 'success' },
  ]);
  expect(hub.threads(pull)).toEqual([]);
});

test('the Approve button passes a change of policy, for a writer only', async () => {
  const app = await startApp();
  const { hub } = app;
  const { head } = await app.openPull({ '.lookgate/config.yml': 'app: off\nmode: advisory\n' });
  const { id, conclusion } = await app.completed(head);
  expect(conclusion).toBe('failure');
  await hub.deliver('check_run', hub.press(id, 'triager', 'approve'));
  await app.idle();
  expect(app.check(head).conclusion).toBe('failure');
  await hub.deliver('check_run', hub.press(id, 'writer', 'approve'));
  await app.idle();
  expect(app.check(head)).toMatchObject({ conclusion: 'success', actions: [] });
});

test('a merge group is checked, and keeps what its pull request dismissed', async () => {
  const app = await startApp();
  const { hub } = app;
  const { pull, head } = await app.openPull(script(true));
  await app.completed(head);
  async function enqueue() {
    const event = hub.enqueue(pull);
    await hub.deliver('merge_group', event);
    const { conclusion } = await app.completed(event.merge_group.head_sha);
    await hub.deliver('merge_group', hub.dequeue(event));
    return conclusion;
  }
  expect(await enqueue()).toBe('failure');

  const [root] = hub.threads(pull)[0].comments;
  const reply = hub.reply(pull, root.id, 'writer', '/lookgate dismiss It is meant to stop here');
  await hub.deliver('pull_request_review_comment', reply);
  await until(() => app.check(head).conclusion === 'success');
  hub.push('main', { 'notes.txt': 'Another merge\n' });
  expect(await enqueue()).toBe('success');
  expect(hub.threads(pull)).toHaveLength(1);
});

test('a branch that is deleted in mid-run leaves no pending or passing check', async () => {
  const app = await startApp();
  const { hub } = app;
  const fetching = app.hold(FETCH);
  const { pull } = await app.openPull(script(true));
  await fetching.reached();
  hub.deleteBranch('feature');
  await hub.deliver('pull_request', hub.pullEvent(pull, 'closed'));
  await app.idle();
  expect(hub.checks()).toMatchObject([{ conclusion: 'cancelled' }]);
  expect(hub.threads(pull)).toEqual([]);
});
