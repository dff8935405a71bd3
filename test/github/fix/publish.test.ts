import { expect, test } from 'vitest';
import { connect } from '../../../src/github/client.ts';
import { at, shown } from '../support.ts';
import { BRANCH, FINDINGS, LATE, openBlockedShop, STOP, WIDE } from './support.ts';

const fetchText = async (url) => (await fetch(url)).text();
const changesOf = ({ hub, head }) =>
  hub.git.run(['diff', '-U0', head, BRANCH]).match(/(?<=^\+)\w+/gm);

test('one pull request holds the fixes, and a second request adds to it', async () => {
  const shop = await openBlockedShop();
  const { hub } = shop;
  const first = await shop.ask(`${WIDE} ${LATE}`);
  const opened = { outcome: 'opened', url: `${hub.url}/acme/shop/pull/2`, problems: [] };
  expect(await shop.deliver(first, { fixed: [WIDE] })).toEqual(opened);
  const { head, base, body } = hub.pulls()[1];
  expect([head.ref, base.ref, base.sha]).toEqual([BRANCH, 'feature', shop.head]);
  expect(body).toMatch(/✅.*Mend 3f9a1c07.*\n.*❌.*Every repair hid a column/);
  expect(body).not.toMatch(/(fix(e[sd])?|close[sd]?|resolve[sd]?):? #\d/i);
  const pictures = [...shown(body).matchAll(/<img src="(.*?)"/g)].map(([, url]) => fetchText(url));
  expect(new Set(await Promise.all(pictures)).size).toBe(2);
  expect(shop.lastComment()).toMatch(/Opened #2[\s\S]*Every repair hid a column/);

  const writes = shop.writes().length;
  expect(await shop.deliver(first, { fixed: [WIDE] })).toEqual(opened);
  expect(shop.writes()).toHaveLength(writes);

  const second = await shop.ask(STOP);
  expect(second.ids).toEqual([WIDE, STOP]);
  expect(await shop.deliver(second)).toEqual({ ...opened, outcome: 'updated' });
  expect(hub.pulls().map(({ title }) => title)).toEqual(['Change feature', 'Fix 2 findings of #1']);
  expect(changesOf(shop)).toEqual(['five', 'narrow']);
  expect(hub.git.resolve(`${BRANCH}^`)).toBe(shop.head);
});

test('an earlier fix that a round does not find again is kept, and a conflict loses none', async () => {
  const shop = await openBlockedShop();
  await shop.deliver(await shop.ask(STOP));
  await shop.deliver(await shop.ask(LATE), { fixed: [LATE] });
  expect(changesOf(shop)).toEqual(['five', 'fifty']);
  expect(shop.hub.pulls()[1].body).toMatch(/✅.*00000005.*Kept from an earlier request/);

  const edits = { [WIDE]: { ...at(5), replacement: 'other' } };
  const clash = await shop.deliver(await shop.ask(WIDE), { fixed: [WIDE], edits });
  expect(clash.outcome).toBe('suggested');
  expect(shop.lastComment()).toContain('conflict with the earlier fixes');
  expect(changesOf(shop)).toEqual(['five', 'fifty']);
});

test('an earlier fix that failed with the new one is not joined with it', async () => {
  const shop = await openBlockedShop();
  await shop.deliver(await shop.ask(STOP));
  const refusing = (replacement) => ({
    fixed: [LATE],
    alter(report) {
      const edits = [{ ...at(5), replacement }];
      const refused = [{ by: 'search', summary: 'Mend', edits, reason: 'fix.verify fails' }];
      report.fix.outcomes.find(({ id }) => id === STOP).refused = refused;
    },
  });
  expect((await shop.deliver(await shop.ask(LATE), refusing('five'))).outcome).toBe('suggested');
  expect(changesOf(shop)).toEqual(['five']);

  expect((await shop.deliver(await shop.ask(LATE), refusing('other'))).outcome).toBe('updated');
  expect(changesOf(shop)).toEqual(['five', 'fifty']);
});

test('after a force push the same pull request holds none of the old history', async () => {
  const shop = await openBlockedShop();
  const { hub } = shop;
  await shop.deliver(await shop.ask(STOP));
  shop.head = hub.push('feature', { 'app.js': shop.file(shop.head, 'app.js') }, { from: 'main' });
  await shop.publish(FINDINGS.slice(1));
  expect((await shop.deliver(await shop.ask(LATE))).outcome).toBe('updated');
  expect(hub.git.run(['rev-list', `feature..${BRANCH}`])).toBe(shop.tip());
  expect(changesOf(shop)).toEqual(['five', 'fifty']);
});

test('a head that moves before or during the upload gets nothing pushed', async () => {
  const shop = await openBlockedShop();
  const request = await shop.ask(STOP);
  shop.hub.before({ method: 'POST', path: /git\/commits$/ }, () =>
    shop.hub.push('feature', { 'a.txt': 'a' }),
  );
  for (const _ of ['during', 'before']) {
    expect((await shop.deliver(request)).outcome).toBe('stale');
    expect(shop.tip()).toBeUndefined();
  }
  const told = shop.hub.comments(1).filter(({ body }) => body.includes('nothing was pushed'));
  expect(told).toHaveLength(1);
});

const pushOnto = ({ hub }) => hub.push(BRANCH, { 'mine.txt': 'mine' });

function amend(shop) {
  const { git } = shop.hub;
  const message = git.run(['log', '-1', '--format=%B', BRANCH]);
  const commit = git.commitTree(`${pushOnto(shop)}^{tree}`, [shop.head], message);
  git.setRef(`refs/heads/${BRANCH}`, commit);
  return commit;
}

test.each([
  ['a commit', pushOnto, false],
  ['an amendment', amend, false],
  ['a commit at the last moment', pushOnto, true],
])("%s of a person's on the fix branch stays", async (_, act, isRace) => {
  const shop = await openBlockedShop();
  await shop.deliver(await shop.ask(STOP));
  let theirs: string;
  const work = () => {
    theirs = act(shop);
  };
  if (isRace) shop.hub.before({ graphql: /updateRefs/ }, work);
  else work();
  expect((await shop.deliver(await shop.ask(LATE))).outcome).toBe('suggested');
  expect(shop.tip()).toBe(theirs);
  expect(shop.lastComment()).toMatch(/Somebody has pushed[\s\S]*\+fifty/);
});

test('a closed fix is not offered again, and a merged branch is free for the next', async () => {
  const shop = await openBlockedShop();
  await shop.deliver(await shop.ask(STOP));
  shop.hub.closePull(2);
  expect((await shop.deliver(await shop.ask(LATE))).outcome).toBe('opened');
  expect(changesOf(shop)).toEqual(['fifty']);

  pushOnto(shop);
  shop.head = shop.hub.mergePull(3, { squash: true });
  await shop.publish(FINDINGS.slice(0, 2));
  expect((await shop.deliver(await shop.ask(STOP))).url).toMatch(/pull\/4$/);
  expect(changesOf(shop)).toEqual(['five']);
});

test('a fork gets suggestions and a patch, once', async () => {
  const shop = await openBlockedShop({ fork: true });
  const { hub } = shop;
  const request = await shop.ask();
  const round = { edits: { [WIDE]: { ...at(90, 'site.css'), replacement: 'outside' } } };
  const { outcome, url, problems } = await shop.deliver(request, round);
  expect([outcome, problems, shop.tip()]).toEqual(['suggested', [], undefined]);
  const suggested = hub.reviews(1)[1].comments.map(({ body }) => body.match(/suggestion\n(.*)/)[1]);
  expect(suggested).toEqual(['five', 'fifty']);
  expect(shop.lastComment()).toMatch(/fork[\s\S]*2 one-click suggestions[\s\S]*<img/);

  const env = { GIT_INDEX_FILE: `${hub.bareDir}/test-index` };
  hub.git.run(['read-tree', shop.head], { env });
  hub.git.run(['apply', '--cached'], { env, input: await fetchText(url) });
  expect(hub.git.run(['show', ':site.css'], { env })).toContain('\noutside\n');

  const writes = shop.writes().length;
  await shop.deliver(request, round);
  expect(shop.writes()).toHaveLength(writes);
  await shop.push();
  await shop.publish([]);
  expect(shop.threads().map(({ isResolved }) => isResolved)).toEqual(Array(5).fill(true));
});

test('where Actions may not open pull requests, the branch is linked', async () => {
  const shop = await openBlockedShop();
  shop.hub.settings.actionsOpenPulls = false;
  const request = await shop.ask();
  const { outcome, url, problems } = await shop.deliver(request);
  expect([outcome, problems]).toEqual(['suggested', [expect.stringContaining('Allow GitHub')]]);
  expect(url).toContain(`/compare/feature...${BRANCH}`);
  expect(shop.lastComment()).toContain(`](${url})`);
  expect(changesOf(shop)).toEqual(['five', 'fifty', 'narrow']);

  shop.hub.settings.actionsOpenPulls = true;
  const comments = shop.hub.comments(1).length;
  expect((await shop.deliver(request)).outcome).toBe('opened');
  expect(shop.hub.comments(1)).toHaveLength(comments);
});

test('with no fix, or no right to push, the reply says why', async () => {
  const shop = await openBlockedShop();
  const none = await shop.deliver(await shop.ask(), { fixed: [] });
  expect(none.outcome).toBe('nothing');
  expect(shop.lastComment().match(/Every repair hid a column/g)).toHaveLength(3);

  const token = shop.hub.token({ 'pull-requests': 'write', checks: 'read', contents: 'read' });
  const github = connect({ token, repository: 'acme/shop', apiUrl: shop.hub.url, pauseMs: 0 });
  expect((await shop.deliver(await shop.ask(), { github })).outcome).toBe('suggested');
  expect(shop.lastComment()).toMatch(/contents: write[\s\S]*\+narrow/);
});

test('a server error after each write ends with each thing made once', async () => {
  const shop = await openBlockedShop();
  const request = await shop.ask(STOP);
  for (const path of [/git\/refs$/, /pulls$/, /issues\/1\/comments$/])
    shop.hub.fail({ method: 'POST', path, status: 502, applied: true });
  expect(await shop.deliver(request)).toMatchObject({ outcome: 'opened', problems: [] });
  shop.hub.fail({ graphql: /updateRefs/, status: 502, applied: true });
  const second = await shop.deliver(await shop.ask(LATE));
  expect(second).toMatchObject({ outcome: 'updated', problems: [] });
  expect(shop.hub.pulls()).toHaveLength(2);
  expect(shop.hub.comments(1).filter(({ body }) => body.includes('#2'))).toHaveLength(2);
});
