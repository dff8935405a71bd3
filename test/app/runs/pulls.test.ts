import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TryLater } from '../../../src/app/queue/queue.ts';
import { digestOf } from '../../../src/app/runs/work.ts';
import { connect } from '../../../src/github/client.ts';
import { BROKEN, CLEAN, startHandlers } from './support.ts';

test("a fork's run that is stopped at each of its writes ends with one of everything", async () => {
  const { hub, open, run, states, dataDir } = await startHandlers();
  const { head, pull, gate } = await open(BROKEN, { fork: true });
  expect(states(head)).toEqual(['queued']);
  mkdirSync(join(dataDir, 'jobs', `${digestOf(gate.id)}-killed`), { recursive: true });
  for (const path of [/check-runs\/\d+$/, /\/reviews$/, /issues\/\d+\/comments$/]) {
    const stop = new AbortController();
    hub.before({ path }, () => stop.abort('stopping'));
    await expect(run(gate, stop.signal)).rejects.toBeDefined();
    expect(states(head)).toEqual(['in_progress']);
  }
  await run(gate);
  await run(gate);

  expect(hub.checks(head)).toMatchObject([{ conclusion: 'failure', actions: [{ label: 'Fix' }] }]);
  expect([hub.comments(pull).length, hub.threads(pull).length]).toEqual([1, 1]);
  expect(readdirSync(join(dataDir, 'jobs'))).toEqual([]);
  expect(hub.mintedTokens().map(({ repositories }) => repositories)).toEqual(
    Array(3).fill(['acme/shop']),
  );
});

test('a late delivery follows the newest head, and an old head is cancelled', async () => {
  const { hub, open, run, jobOf, waiting, handlers, drain, deliver, states } =
    await startHandlers();
  const { head: old, pull, gate } = await open(BROKEN);
  const late = hub.pullEvent(pull, 'synchronize');
  const head = hub.push('feature', CLEAN);
  await run(jobOf('pull_request', hub.pullEvent(pull, 'synchronize')));
  await run(jobOf('pull_request', late));
  expect(waiting.map(({ lane }) => lane)).toEqual([gate.lane, gate.lane]);
  expect(waiting[1].supersedes).toBe(waiting[0].supersedes);
  expect(waiting[0].supersedes).not.toBe(gate.supersedes);
  await handlers.cancel(gate);
  await drain();
  await deliver('check_run', hub.rerunCheck(hub.checks(old)[0].id));
  expect([states(old), states(head)]).toEqual([['cancelled'], ['success']]);
});

test('a delivery that is ahead of the API waits for it', async () => {
  const { hub, open, run, jobOf } = await startHandlers();
  const { pull } = await open(CLEAN);
  const early = hub.pullEvent(pull, 'synchronize');
  early.pull_request.head.sha = 'a'.repeat(40);
  early.pull_request.updated_at = new Date(Date.now() + 60_000).toISOString();
  await expect(run(jobOf('pull_request', early))).rejects.toBeInstanceOf(TryLater);
});

test('closing cancels a check whose job was lost, and a deleted target fails the next', async () => {
  const { hub, open, deliver, states } = await startHandlers();
  const { head, pull } = await open(CLEAN);
  hub.deleteBranch('feature');
  await deliver('pull_request', hub.pullEvent(pull, 'closed'));
  expect(states(head)).toEqual(['cancelled']);

  hub.push('release', { 'NEWS.md': '# News\n' });
  const second = hub.push('second', CLEAN);
  const event = hub.pullEvent(hub.openPull({ branch: 'second', base: 'release' }));
  hub.deleteBranch('release');
  await deliver('pull_request', event);
  const summary = expect.stringContaining('is gone');
  expect(hub.checks(second)).toMatchObject([{ conclusion: 'failure', output: { summary } }]);
});

test('a new target is checked anew, even if its delivery is lost', async () => {
  const { hub, open, run, drain, states } = await startHandlers();
  hub.push('release', { 'NEWS.md': '# News\n' });
  const { head, pull, gate } = await open(CLEAN);
  const token = hub.token({ 'pull-requests': 'write' });
  const { octokit, repo } = connect({ token, repository: hub.name, apiUrl: hub.url, pauseMs: 0 });
  await octokit.rest.pulls.update({ ...repo, pull_number: pull, base: 'release' });
  await run(gate);
  await drain();
  expect(states(head)).toEqual(['cancelled', 'success']);
});

test('a re-run, a review and a merge group each get one more check', async () => {
  const { hub, open, run, jobOf, drain, deliver, states } = await startHandlers();
  const { head, pull, gate } = await open(CLEAN, { fork: true });
  await run(gate);
  await deliver('check_suite', hub.rerunSuite(hub.checks(head)[0].id));
  const rerun = jobOf('check_run', hub.rerunCheck(hub.checks(head)[0].id));
  for (const _ of [1, 2]) await run(rerun).then(drain);
  await deliver('issue_comment', hub.comment(pull, 'stranger', '/lookgate review'));
  await deliver('issue_comment', hub.comment(pull, 'writer', '/lookgate review'));
  expect(states(head)).toEqual(Array(4).fill('success'));

  const group = hub.enqueue(pull);
  await deliver('merge_group', group);
  expect(states(group.merge_group.head_sha)).toEqual(['success']);
});

test("an override completes the waiting check, and another app's check counts for nothing", async () => {
  const { hub, run, jobOf, waiting, deliver, states } = await startHandlers();
  const head = hub.push('feature', BROKEN);
  const pull = hub.openPull({ branch: 'feature' });
  const token = hub.token({ checks: 'write' });
  const { octokit, repo } = connect({ token, repository: hub.name, apiUrl: hub.url, pauseMs: 0 });
  const forged = { name: 'Lookgate', head_sha: head, external_id: `lookgate:${pull}` };
  await octokit.rest.checks.create({ ...repo, ...forged, conclusion: 'neutral' });
  await run(jobOf('pull_request', hub.pullEvent(pull)));
  const gate = waiting.pop();
  // A comment's time is in seconds, and must be after the check's.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await deliver('issue_comment', hub.comment(pull, 'admin', '/lookgate override urgent'));
  expect(states(head)).toEqual(['neutral', 'success']);
  await run(gate);
  expect(states(head)).toEqual(['neutral', 'success']);
  expect(hub.checks(head)[1].output.title).toBe('Overridden: 1 problem to fix');
});

test('Approve needs write access and the newest result, and answers once', async () => {
  const { hub, open, run, jobOf, deliver, states } = await startHandlers();
  const { head, pull, gate } = await open({ '.lookgate/config.yml': 'app: off\nmode: advisory\n' });
  await run(gate);
  const [first] = hub.checks(head);
  await deliver('check_run', hub.press(first.id, 'stranger', 'approve'));
  await deliver('check_run', hub.rerunCheck(first.id));
  await deliver('check_run', hub.press(first.id, 'writer', 'approve'));
  expect(states(head)).toEqual(['failure', 'failure']);

  const press = jobOf('check_run', hub.press(hub.checks(head)[1].id, 'writer', 'approve'));
  await run(press);
  await run(press);
  expect(hub.checks(head)[1]).toMatchObject({ conclusion: 'success', actions: [] });
  expect(
    hub
      .comments(pull)
      .slice(1)
      .map(({ body }) => body),
  ).toEqual([
    expect.stringContaining('need write access'),
    expect.stringContaining('Look at it'),
    expect.stringContaining('Approved by'),
  ]);
});

test('an outage and a suspension are waited out, and expired tokens are renewed', async () => {
  const { hub, open, run, states, lines } = await startHandlers();
  const { head, gate } = await open(CLEAN);
  hub.before({ method: 'PATCH', path: /check-runs/ }, () => hub.setDown(true));
  await expect(run(gate)).rejects.toBeInstanceOf(TryLater);
  hub.setDown(false);
  hub.suspend(hub.installationId);
  await expect(run(gate)).rejects.toThrow('The installation is suspended');
  hub.unsuspend(hub.installationId);
  hub.before({ path: /git-upload-pack/ }, () => hub.expireTokens());
  await run(gate);
  expect(states(head)).toEqual(['success']);

  const second = await open(CLEAN, { branch: 'second' });
  hub.uninstall(hub.installationId);
  await run(second.gate);
  expect(lines.at(-1)).toContain('no longer installed');
});

test('a job that cannot use the disk, or cannot comment, ends as a failed check that says why', async () => {
  const { hub, open, run, handlers, dataDir } = await startHandlers();
  const { head, gate } = await open(CLEAN);
  rmSync(join(dataDir, 'jobs'), { recursive: true, force: true });
  writeFileSync(join(dataDir, 'jobs'), '');
  hub.fail({ method: 'POST', path: /issues\/\d+\/comments$/, status: 500, times: 99 });
  const error = await run(gate).catch((thrown) => thrown);
  expect(error).not.toBeInstanceOf(TryLater);
  await handlers.giveUp(gate, error.message);
  await handlers.giveUp(gate, error.message);
  const summary = expect.stringContaining('EEXIST');
  expect(hub.checks(head)).toMatchObject([{ conclusion: 'failure', output: { summary } }]);
  expect(hub.checks(head)[0].output.summary).not.toContain(dataDir);
});

test("a job that is given up late ends its own commit's check, and not a newer head's", async () => {
  const { hub, handlers, jobOf, run, open, states } = await startHandlers();
  const { head, pull } = await open(BROKEN);
  const failed = jobOf('pull_request', hub.pullEvent(pull));
  const newer = hub.push('feature', CLEAN);
  await run(jobOf('pull_request', hub.pullEvent(pull)));
  await handlers.giveUp(failed, 'fault');
  expect([states(head), states(newer)]).toEqual([['cancelled'], ['queued']]);
});
