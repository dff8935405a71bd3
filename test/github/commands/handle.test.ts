import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { handleCommands } from '../../../src/github/commands/handle.ts';
import { page, view } from '../../output/reports.ts';
import { onLine, openShop, overflow, recolouring } from '../support.ts';

const DISMISS = '/lookgate dismiss 3f9a1c07 the table scrolls on purpose';
const LONG_AGO = '2020-01-01T00:00:00Z';

/** GitHub's clock counts whole seconds. */
const nextSecond = () => sleep(1100);

async function blockedShop(findings = [overflow()], options = {}) {
  const shop = await openShop(options);
  await shop.publish(findings);
  return shop;
}

test('a dismissal turns the check green at once, on the record, and lasts over a push', async () => {
  const shop = await blockedShop();
  const event = await shop.hub.comment(shop.pull, 'writer', DISMISS);
  await shop.handle(event);
  expect(JSON.stringify(shop.hub.reactions(event.comment.id))).toContain('eyes');
  expect(shop.check().conclusion).toBe('success');
  expect(shop.summary().body).toContain('Dismissed by `writer`: the table scrolls on purpose');
  expect(shop.threads()[0].isResolved).toBe(true);

  await shop.handle(event);
  expect(shop.hub.comments(shop.pull)).toHaveLength(3);
  await shop.push();
  expect((await shop.publish([overflow()])).passes).toBe(true);
});

test.each([
  ['another page', { views: [view(), view({ route: '/cart.html' })] }, false],
  ['another variant', { views: [view({ variant: 'dark' })] }, false],
  ['far wider screens', { views: [view({ widths: [[320, 1400]] })] }, false],
  ['nearly the same widths', { views: [view({ widths: [[320, 620]] })] }, true],
  ['an old view besides', { views: [view(), view({ route: '/a', status: 'existing' })] }, true],
])('a dismissed finding on %s', async (_, later, passes) => {
  const shop = await blockedShop();
  await shop.say('writer', DISMISS);
  await shop.push();
  expect((await shop.publish([overflow(later)])).passes).toBe(passes);
  expect(shop.threads()[0].isResolved).toBe(passes);
});

test('a dismissed warning blocks when it has become an error', async () => {
  const shop = await blockedShop([overflow({ severity: 'warning' })]);
  await shop.say('writer', DISMISS);
  await shop.push();
  expect((await shop.publish([overflow()])).passes).toBe(false);
});

test('a rule stands for the findings that it has now, and no dismissal makes a run complete', async () => {
  const shop = await blockedShop([onLine(1), onLine(2)]);
  await shop.say('writer', '/lookgate dismiss `no-debugger`: examples');
  expect(shop.check().conclusion).toBe('success');
  await shop.push();
  await shop.publish([onLine(1), onLine(3)], { coverage: [page('/', 'failed', 'it hung')] });
  expect(shop.check().output.title).toMatch(/^Blocked: 1 problem/);
  await shop.say('writer', '/lookgate dismiss 00000003 an example');
  expect(shop.check()).toMatchObject({ conclusion: 'failure' });
  expect(shop.check().output.title).toMatch(/^Incomplete/);
});

test.each([
  ['stranger', DISMISS, 'need write access'],
  ['triager', DISMISS, 'need write access'],
  ['writer', '/lookgate override late', 'Only a maintainer'],
  ['admin', '/lookgate override', 'Give a reason'],
  ['writer', '/lookgate dismiss 3f9a1c07', 'Give a reason'],
  ['writer', '/lookgate dismiss 3f9a1c07 deadbeef fine', 'no new finding `deadbeef`'],
  ['writer', '/lookgate dismiss it is fine', '(`page-overflow`)'],
  ['writer', '/lookgate approve', 'no visual change'],
  ['writer', '/lookgate constructor', 'no command `constructor`'],
  ['writer', '/lookgate', '| `/lookgate review` |'],
])('%s saying "%s" changes nothing', async (user, body, answer) => {
  const shop = await blockedShop();
  expect(await shop.say(user, body)).toContain(answer);
  expect(shop.check().conclusion).toBe('failure');
  expect((await shop.publish([overflow()])).passes).toBe(false);
});

test('a stranger is answered once', async () => {
  const shop = await blockedShop();
  await shop.say('stranger', DISMISS);
  expect(await shop.say('stranger', DISMISS)).toBe(DISMISS);
});

test("a bot's command, and one that somebody else edited in, are ignored", async () => {
  const shop = await blockedShop();
  const before = shop.writes().length;
  await shop.say('other-bot[bot]', DISMISS);
  const event = await shop.hub.comment(shop.pull, 'admin', '/lookgate help');
  await shop.hub.editComment(event.comment.id, 'writer', '/lookgate override late');
  await shop.handle(event);
  expect(shop.writes()).toHaveLength(before);
});

test('a decision counts only in our own, unedited answer', async () => {
  const shop = await blockedShop();
  const answer = await shop.say('writer', DISMISS);
  const { id } = shop.hub.comments(shop.pull).at(-1);
  await shop.hub.editComment(id, 'writer', `${answer} `);
  await shop.hub.comment(shop.pull, 'admin', answer);
  await shop.hub.comment(shop.pull, 'other-bot[bot]', answer);
  // Another workflow has our login, and may quote anybody.
  const echo = { ...shop.github.repo, issue_number: shop.pull, body: `Title:\n${answer}` };
  await shop.github.octokit.rest.issues.createComment(echo);
  expect((await shop.publish([overflow()])).passes).toBe(false);
});

test('a command does not reach a commit that came after it', async () => {
  const shop = await blockedShop([recolouring('red')]);
  const approval = await shop.hub.comment(shop.pull, 'writer', '/lookgate approve');
  const override = await shop.hub.comment(shop.pull, 'admin', '/lookgate override late');
  await nextSecond();
  await shop.push();
  await shop.hub.addRun({ pull: shop.pull });
  await shop.handle(override);
  expect(shop.check()).toBeUndefined();
  await shop.publish([recolouring('blue')]);
  await shop.handle(approval);
  expect(shop.check().conclusion).toBe('failure');
  expect(shop.hub.comments(shop.pull).at(-1).body).toContain('came after your comment');
});

test('in a thread a command needs no id, and is answered there', async () => {
  const shop = await blockedShop([onLine(1), onLine(2)], { fork: true });
  const root = shop.threads()[0].comments[0].id;
  await shop.hub.reply(shop.pull, root, 'writer', '/lookgate dismiss no-debugger is wrong here');
  for (const handled of [1, 0]) {
    expect(await handleCommands(shop.github, { pull: shop.pull })).toMatchObject({ handled });
  }
  expect(shop.threads().map(({ isResolved }) => isResolved)).toEqual([true, false]);
  expect(shop.threads()[0].comments.at(-1).body).toContain('Dismissed by `writer`');
  expect(shop.check().output.title).toBe('Blocked: 1 problem to fix, 1 accepted');
});

test('an approval holds until the change changes again, and accepts no defect', async () => {
  const policy = (fingerprint) => onLine(7, { rule: 'policy-change', fingerprint });
  const shop = await blockedShop([recolouring('red'), policy('off'), onLine(1)]);
  await shop.say('writer', '/lookgate approve');
  expect(shop.check().output.title).toBe('Blocked: 1 problem to fix, 2 accepted');
  await shop.push();
  expect((await shop.publish([recolouring('red'), policy('off')])).passes).toBe(true);
  expect((await shop.publish([recolouring('blue'), policy('off')])).passes).toBe(false);
  expect((await shop.publish([recolouring('red'), policy('all off')])).passes).toBe(false);
});

test.each(['maintainer', 'admin'])('an override by %s passes this head alone', async (user) => {
  const shop = await blockedShop();
  await shop.say(user, '/lookgate override release day');
  expect(shop.check().conclusion).toBe('success');
  expect(shop.check().output.summary).toContain(`Overridden by \`${user}\`: release day`);
  await shop.push();
  expect((await shop.publish([overflow()])).passes).toBe(false);
});

test('an override needs no result, and a late one does not undo it', async () => {
  const shop = await openShop();
  await shop.hub.addRun({ pull: shop.pull, status: 'in_progress', createdAt: LONG_AGO });
  await shop.say('admin', '/lookgate override the runner hangs');
  expect(shop.check().conclusion).toBe('success');
  await shop.publish([overflow()]);
  expect(shop.check().conclusion).toBe('success');
});

test('with no sign of when the head came, an override is confirmed by saying it again', async () => {
  const shop = await openShop();
  expect(await shop.say('admin', '/lookgate override late')).toContain('say this again');
  expect(shop.check()).toBeUndefined();
  await shop.say('admin', '/lookgate override late');
  expect(shop.check().conclusion).toBe('success');
});

test('a dismissal while a run publishes is not lost', async () => {
  const shop = await blockedShop();
  const event = await shop.hub.comment(shop.pull, 'writer', DISMISS);
  shop.hub.before({ method: 'POST', path: /check-runs/ }, () =>
    handleCommands(shop.another(), { pull: shop.pull, commentId: event.comment.id }),
  );
  await shop.publish([overflow()]);
  expect(shop.check().conclusion).toBe('success');
});

test('review runs the workflow again, unless it is running', async () => {
  const shop = await openShop();
  expect(await shop.say('writer', '/lookgate review')).toContain('No workflow has run');
  const { pull } = shop;
  const run = await shop.hub.addRun({ pull, status: 'completed', conclusion: 'success' });
  await shop.hub.addRun({ pull, status: 'completed', conclusion: 'skipped' });
  await shop.hub.addRun({
    pull,
    status: 'completed',
    name: 'CI',
    path: '.github/workflows/ci.yml',
  });
  expect(await shop.say('writer', '/lookgate review')).toContain('again');
  expect(await shop.say('writer', '/lookgate review')).toContain('already');
  const reruns = shop.writes().filter(({ path }) => path.endsWith('/rerun'));
  expect(reruns.map(({ path }) => path)).toEqual([expect.stringContaining(`/${run.id}/`)]);
});

test('errors on the way lose no command and answer none twice', async () => {
  const shop = await blockedShop();
  shop.hub.fail({ path: /permission$/, status: 429, headers: { 'retry-after': '0' } });
  shop.hub.fail({ path: /reactions$/, status: 403 });
  shop.hub.fail({ method: 'POST', path: /comments$/, status: 502, applied: true });
  shop.hub.fail({ method: 'PATCH', path: /check-runs/, status: 502 });
  await shop.say('writer', DISMISS);
  expect(shop.hub.comments(shop.pull)).toHaveLength(3);
  expect(shop.check().conclusion).toBe('success');
});

test.each([DISMISS, '/lookgate override late'])(
  '"%s" carries into the merge queue',
  async (body) => {
    const shop = await blockedShop();
    const head = (await shop.hub.enqueue(shop.pull)).merge_group.head_sha;
    await shop.publish([overflow()], { head, queue: true });
    expect(shop.check(head).conclusion).toBe('failure');
    await shop.say('admin', body);
    const summary = shop.summary().body;
    await shop.publish([overflow()], { head, queue: true });
    expect(shop.check(head).conclusion).toBe('success');
    expect(shop.summary().body).toBe(summary);
  },
);

test.each([false, true])('a dismissal carries into the release (squash: %s)', async (squash) => {
  const shop = await blockedShop();
  await shop.hub.push('release', { 'release.txt': '1' });
  const unrelated = await shop.hub.push('unrelated', { 'other.txt': '1' });
  await shop.say('writer', DISMISS);
  await shop.hub.mergePull(shop.pull, { squash });
  const head = await shop.hub.push('main', { 'later.txt': '1' });
  const pull = await shop.hub.openPull({ branch: 'main', base: 'release' });
  expect((await shop.publish([overflow()], { head, pull })).passes).toBe(true);

  const other = await shop.hub.openPull({ branch: 'unrelated' });
  expect((await shop.publish([overflow()], { head: unrelated, pull: other })).passes).toBe(false);
});

test('a dismissal carries into a new pull request from the same branch', async () => {
  const shop = await blockedShop();
  await shop.say('writer', DISMISS);
  await shop.hub.closePull(shop.pull);
  shop.pull = await shop.hub.openPull({ branch: 'feature' });
  expect((await shop.publish([overflow()])).passes).toBe(true);
});

test.each(['c010c01', 'visual-change', 'only c010c010'])(
  '"approve %s" is no more than that',
  async (words) => {
    const shop = await blockedShop([recolouring('red'), onLine(7, { rule: 'policy-change' })]);
    await shop.say('writer', `/lookgate approve ${words}`);
    expect(shop.check().conclusion).toBe('failure');
  },
);

test('deleting an answer takes its decision back for good', async () => {
  const shop = await blockedShop([onLine(1)]);
  await shop.hub.reply(
    shop.pull,
    shop.threads()[0].comments[0].id,
    'writer',
    '/lookgate dismiss x',
  );
  await handleCommands(shop.github, { pull: shop.pull });
  await shop.hub.deleteComment(shop.threads()[0].comments.at(-1).id);
  expect(await handleCommands(shop.github, { pull: shop.pull })).toMatchObject({ handled: 0 });
  expect((await shop.publish([onLine(1)])).passes).toBe(false);
});

test('a command does not write an old result over a new one', async () => {
  const shop = await blockedShop();
  const { github } = shop;
  shop.hub.before({ method: 'PATCH', path: /check-runs/ }, async () => {
    shop.github = shop.another();
    await shop.publish([overflow(), onLine(1)]);
    shop.github = github;
  });
  await shop.say('writer', DISMISS);
  expect(shop.check().conclusion).toBe('failure');
  expect(shop.summary().body).toContain('Blocked: 1 problem to fix, 1 accepted');
});

test('an invalid config cannot be dismissed', async () => {
  const shop = await blockedShop([onLine(1, { rule: 'invalid-policy' })]);
  expect(await shop.say('writer', '/lookgate dismiss invalid-policy x')).toContain('Push a repair');
  expect(shop.check().conclusion).toBe('failure');
});
