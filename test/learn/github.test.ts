import { expect, test } from 'vitest';
import { publishLesson } from '../../src/github/learn/publish.ts';
import { READ_ONLY, startJob } from '../action/job.ts';
import { BROKEN, startHandlers } from '../app/runs/support.ts';
import { onLine, openShop } from '../github/support.ts';
import { says, startModel } from '../model/support.ts';
import { runGit } from '../support/repo.ts';
import { DRAFT } from './support.ts';

const changedBy = (hub, { head }) => runGit(hub.bareDir, 'diff', '--name-only', 'main', head.ref);

test('the App makes one pull request of a dismissed finding, with no model', async () => {
  const app = await startHandlers();
  const { hub } = app;
  const { pull, gate } = await app.open(BROKEN);
  await app.run(gate);
  const [root] = hub.threads(pull)[0].comments;
  const say = async (user, body) => {
    const event = hub.reply(pull, root.id, user, body);
    await app.deliver('pull_request_review_comment', event);
    return event;
  };
  const lastReply = () => hub.threads(pull)[0].comments.at(-1).body;
  await say('stranger', '/lookgate learn');
  expect(lastReply()).toContain('write access');
  await say('writer', '/lookgate learn');
  expect(lastReply()).toContain('takes a model');

  await say('writer', '/lookgate dismiss it teaches @everyone the tools');
  const event = await say('writer', '/lookgate learn');
  await app.deliver('pull_request_review_comment', event);
  const [, offered, ...others] = hub.pulls();
  expect(offered, lastReply()).toMatchObject({
    title: 'Add an exception to no-debugger',
    base: { ref: 'main' },
  });
  expect(others).toEqual([]);
  expect(offered.body).toContain('it teaches `@everyone` the tools');
  expect(changedBy(hub, offered)).toBe('.lookgate/rules/no-debugger.yml');
  expect(lastReply()).toContain(`#${offered.number}`);
});

test("the Action drafts from a thread's remark with a token that only reads, then offers", async () => {
  const { hub, pull, github, head } = await openShop();
  const requests = await startModel(() => says({ ...DRAFT, paths: ['*.js'] }));
  const place = { pull_number: pull, commit_id: head, path: 'app.js', line: 3 };
  const remark = await github.octokit.rest.pulls.createReviewComment({
    ...github.repo,
    ...place,
    body: 'Please use the logger',
  });
  const event = hub.reply(pull, remark.data.id, 'writer', '/lookgate learn');
  const trigger = { name: 'pull_request_review_comment', event };
  const writer = await startJob(hub, trigger);
  const [LOOKGATE_REQUEST] = JSON.parse((await writer.step('command')).outputs.lessons);
  const reader = await startJob(hub, trigger, hub.token(READ_ONLY));
  const { outputs, stdout } = await reader.step('draft', { LOOKGATE_REQUEST });
  expect(requests[0]?.text, stdout).toContain('Please use the logger');
  expect(requests[0].text).toContain('+line 3');

  await writer.step('offer', { LOOKGATE_REQUEST, LOOKGATE_DRAFT: outputs.draft });
  expect(hub.pulls()[1].body).toContain('It would fire 0 times today');
  expect(changedBy(hub, hub.pulls()[1])).toBe('.lookgate/rules/use-logger.yml');
  expect((await writer.step('command')).outputs.lessons).toBeUndefined();
});

test('the pusher refuses any file but a rule or the config, and a policy that has moved', async () => {
  const shop = await openShop();
  const parent = shop.hub.git.resolve('refs/heads/main');
  async function offerAt(path) {
    const event = await shop.hub.comment(shop.pull, 'writer', '/lookgate learn no logging');
    const [request] = (await shop.handle(event)).lessons;
    const lists = { bad: [], good: [], facts: [], places: [] };
    const offer = { kind: 'rule', rule: 'a', parent, path, content: 'a', why: 'b', ...lists };
    await publishLesson(shop.github, request, { offer });
    return shop.hub.comments(shop.pull).at(-1).body;
  }
  for (const path of ['.github/workflows/a.yml', '.lookgate/rules/../../a.yml', '.lookgate/a.js']) {
    expect(await offerAt(path)).toContain('is no rule or config file');
  }
  await shop.hub.push('main', { '.lookgate/config.yml': 'failOn: warning\n' });
  expect(await offerAt('.lookgate/config.yml')).toContain('changed on main meanwhile');
  expect(shop.hub.refs('refs/heads/lookgate')).toEqual([]);
});

test('with no text it lists what keeps being dismissed', async () => {
  const shop = await openShop();
  await shop.publish([onLine(1), onLine(2)]);
  expect(await shop.say('writer', '/lookgate learn')).toContain('Nothing keeps coming back');
  await shop.say('writer', '/lookgate dismiss no-debugger on purpose');
  expect(await shop.say('writer', '/lookgate learn')).toContain(
    '`no-debugger`: in #1, dismissed 2 times',
  );
});
