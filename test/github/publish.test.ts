import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { page, view } from '../output/reports.ts';
import { at, onLine, openShop, overflow, png } from './support.ts';

const pictureIn = (body) => /<img src="(\S+)"/.exec(body)?.[1];
const download = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const anchors = (shop) => shop.threads().map(({ path, line }) => `${path}:${line}`);

describe.each([false, true])('from a fork: %s', (fork) => {
  test('a bad push blocks, a second repeats nothing, and the fix turns it green', async () => {
    const shop = await openShop({ fork });
    const result = await shop.publish([overflow()]);
    expect(result).toMatchObject({ verdict: 'fail', checkPosted: true, problems: [] });
    expect(shop.check().conclusion).toBe('failure');
    expect(shop.summary().body).toContain('Blocked: 1 problem to fix');
    expect(anchors(shop)).toEqual(['site.css:41']);
    expect(await download(pictureIn(shop.threads()[0].comments[0].body))).toEqual(await png('red'));
    expect(await download(pictureIn(shop.summary().body))).toEqual(await png('red'));

    await shop.push();
    await shop.publish([overflow()]);
    expect(shop.check().conclusion).toBe('failure');
    expect(shop.hub.comments(shop.pull)).toHaveLength(1);
    expect(shop.hub.reviews(shop.pull)).toHaveLength(1);
    expect(shop.threads()).toHaveLength(1);

    await shop.push();
    await shop.publish([]);
    expect(shop.check().conclusion).toBe('success');
    expect(shop.summary().body).toContain('Passed: no new problems');
    expect(shop.threads()[0].isResolved).toBe(true);
    expect(shop.threads()[0].comments[0].body).toContain(`**Fixed** in ${shop.head.slice(0, 7)}`);
  });
});

test('a clean first run posts the check alone', async () => {
  const shop = await openShop();
  await shop.publish([overflow({ status: 'existing' })]);
  expect(shop.check().conclusion).toBe('success');
  expect(shop.writes()).toHaveLength(1);
});

test('an incomplete run fails the check, and only the advisory mode is neutral', async () => {
  const shop = await openShop();
  const coverage = [page('/map.html', 'failed', 'it did not load')];
  await shop.publish([], { coverage });
  expect(shop.check().conclusion).toBe('failure');
  expect(shop.summary().body).toContain('`/map.html`: it did not load');
  await shop.publish([overflow()], { coverage, mode: 'advisory' });
  expect(shop.check().conclusion).toBe('neutral');
});

test('a run for a stale head, or a closed pull request, writes nothing', async () => {
  const shop = await openShop();
  const stale = shop.head;
  await shop.push();
  expect((await shop.publish([overflow()], { head: stale })).outcome).toBe('stale');
  await shop.hub.closePull(shop.pull);
  expect((await shop.publish([overflow()])).outcome).toBe('stale');
  expect(shop.writes()).toEqual([]);
});

test('a push while the pictures upload stops the check and the comments', async () => {
  const shop = await openShop();
  const stale = shop.head;
  shop.hub.before({ method: 'POST', path: /git\/trees/ }, () => shop.push());
  expect((await shop.publish([overflow()])).outcome).toBe('stale');
  expect([...shop.hub.checks(stale), ...shop.hub.comments(shop.pull)]).toEqual([]);
});

test('a finding that nobody could look for is not marked fixed', async () => {
  const shop = await openShop();
  await shop.publish([overflow(), onLine(3)]);
  await shop.push();
  await shop.publish([], { coverage: [page('/pricing.html', 'failed', 'it did not load')] });
  const resolved = shop.threads().filter(({ isResolved }) => isResolved);
  expect(resolved.map(({ path }) => path)).toEqual(['app.js']);
});

test('a finding that comes back opens its old thread, as it was', async () => {
  const shop = await openShop();
  await shop.publish([overflow()]);
  const first = shop.threads()[0].comments[0].body;
  for (const findings of [[], [overflow()]]) {
    await shop.push();
    await shop.publish(findings);
  }
  expect(shop.threads()).toMatchObject([{ isResolved: false, comments: [{ body: first }] }]);
});

test('a fix is a suggestion on exactly its lines, in a fence that its code cannot close', async () => {
  const shop = await openShop();
  const edits = [{ ...at(5, 'app.js', 7), replacement: 'const fence = "```";' }];
  const removal = [{ ...at(9), replacement: '' }];
  await shop.publish([onLine(6, { edits }), onLine(9, { edits: removal })]);
  const [range, single] = shop.threads();
  expect(range).toMatchObject({ startLine: 5, line: 7 });
  expect(range.comments[0].body).toContain('\n````suggestion\nconst fence = "```";\n````\n');
  expect(single.comments[0].body).toContain('\n```suggestion\n```\n');
});

test('a finding outside the diff is in the summary, and a range is cut to its hunk', async () => {
  const shop = await openShop();
  const edits = [{ ...at(41, 'site.css', 60), replacement: 'x' }];
  await shop.publish([
    onLine(1, { location: at(90, 'site.css') }),
    onLine(2, { location: at(1, 'elsewhere.js') }),
    onLine(3, { location: at(41, 'site.css', 60), edits }),
  ]);
  expect(shop.threads()).toMatchObject([{ startLine: 41, line: 44 }]);
  expect(shop.threads()[0].comments[0].body).not.toContain('suggestion');
  expect(shop.summary().body).toContain('site.css:90');
  expect(shop.summary().body).toContain('elsewhere.js:1');
});

test('one refused anchor loses no other comment', async () => {
  const shop = await openShop();
  shop.hub.fail({ method: 'POST', path: /reviews$/, status: 422 });
  shop.hub.fail({ method: 'POST', path: /pulls\/\d+\/comments$/, status: 422 });
  const { problems } = await shop.publish([onLine(1), onLine(2), onLine(3)]);
  expect(anchors(shop)).toEqual(['app.js:2', 'app.js:3']);
  expect(problems).toEqual([]);
});

const WRITES = [/git\/blobs/, /git\/refs$/, /check-runs$/, /issues\/\d+\/comments$/, /reviews$/];

test.each([
  ['429', { status: 429, headers: { 'retry-after': '0' } }],
  ['a rate limit as 403', { status: 403, headers: { 'retry-after': '0' } }],
  ['502', { status: 502, times: 2 }],
  ['502 after the write', { status: 502, applied: true }],
])('%s on every write ends with each thing posted once', async (_, fault) => {
  const shop = await openShop();
  for (const path of WRITES) shop.hub.fail({ method: 'POST', path, ...fault });
  shop.hub.fail({ path: /graphql/, ...fault });
  expect((await shop.publish([overflow()])).problems).toEqual([]);
  expect(shop.hub.requests.filter(({ status }) => status === fault.status).length).toBeGreaterThan(
    5,
  );
  expect(shop.hub.checks(shop.head)).toHaveLength(1);
  expect(shop.hub.comments(shop.pull)).toHaveLength(1);
  expect(shop.hub.reviews(shop.pull)).toHaveLength(1);
  expect(await download(pictureIn(shop.summary().body))).toEqual(await png('red'));
});

test('without contents: write, pictures fall back to the artifact and fixes are still marked', async () => {
  const permissions = { contents: 'read', checks: 'write', 'pull-requests': 'write' };
  const shop = await openShop({ permissions });
  const reportUrl = 'https://example.com/artifacts/1';
  const { problems } = await shop.publish([overflow()], { reportUrl });
  expect(problems).toEqual([expect.stringContaining('"contents: write"')]);
  expect(pictureIn(shop.summary().body)).toBeUndefined();
  expect(shop.summary().body).toContain(`is in [the full report](${reportUrl})`);
  await shop.push();
  await shop.publish([]);
  expect(shop.threads()[0].comments[0].body).toContain('Fixed');
});

test('a read-only token leaves the verdict and the job summary', async () => {
  const permissions = { contents: 'read', checks: 'read', 'pull-requests': 'read' };
  const shop = await openShop({ permissions });
  const result = await shop.publish([overflow()]);
  expect(result).toMatchObject({ checkPosted: false, passes: false, verdict: 'fail' });
  expect(result.markdown).toContain('612 px wide');
});

test('two runs at once both keep their pictures, and old days are pruned', async () => {
  const shop = await openShop();
  const { octokit, repo } = shop.github;
  const old = 'refs/lookgate/pictures/2020-01-01';
  await octokit.rest.git.createRef({ ...repo, ref: old, sha: shop.head });
  const head = await shop.hub.push('other', { 'other.txt': 'x' });
  const pull = await shop.hub.openPull({ branch: 'other' });
  const blue = overflow({ views: [view({ image: 'images/0b0b0b0b.png' })] });
  await Promise.all([shop.publish([overflow()]), shop.publish([blue], { head, pull })]);

  const { data: refs } = await octokit.rest.git.listMatchingRefs({ ...repo, ref: 'lookgate/' });
  expect(refs.map(({ ref }) => ref)).toEqual([expect.not.stringContaining('2020')]);
  const { data } = await octokit.rest.git.getTree({ ...repo, tree_sha: refs[0].object.sha });
  expect(data.tree).toHaveLength(2);
  expect(await download(pictureIn(shop.summary().body))).toEqual(await png('red'));
  expect(await download(pictureIn(shop.hub.comments(pull)[0].body))).toEqual(await png('blue'));
});

test('our comment is found behind pages of others, and a copy of it is not taken for it', async () => {
  const shop = await openShop();
  await shop.publish([onLine(1)]);
  const { id, body } = shop.summary();
  await shop.hub.deleteComment(id);
  await shop.hub.comment(shop.pull, 'stranger', body);
  for (let index = 0; index < 120; index++) await shop.hub.comment(shop.pull, 'writer', 'Hm');
  await shop.publish([onLine(1)]);
  await shop.publish([]);
  const comments = shop.hub.comments(shop.pull);
  expect(comments).toHaveLength(122);
  expect(comments[0].body).toBe(body);
  expect(comments.at(-1).body).toContain('Passed');
});

test('500 findings stay within every limit, and a second push adds no more', async () => {
  const shop = await openShop();
  const findings = Array.from({ length: 500 }, (_, index) =>
    onLine(index + 1, { message: `変数 ${index} は使われていません。`.repeat(10) }),
  );
  const coverage = [page('/map.html', 'failed', 'it did not load')];
  const { problems, markdown } = await shop.publish(findings, { coverage });
  expect(problems).toEqual([]);
  expect(markdown).toContain('app.js:500');
  expect(Buffer.byteLength(shop.summary().body)).toBeLessThan(61_000);
  expect(shop.summary().body).toMatch(/500 problems to fix.*more in the full report.*map\.html/s);
  await shop.push();
  await shop.publish(findings);
  expect(shop.threads()).toHaveLength(30);
  expect(shop.writes().length).toBeLessThan(10);

  await shop.say('writer', '/lookgate dismiss no-debugger generated code');
  expect(shop.check().conclusion).toBe('success');
});

test('findings that there was no room to store still block after a dismissal', async () => {
  const shop = await openShop();
  const noise = (seed) => createHash('sha512').update(`${seed}`).digest('base64');
  const findings = Array.from({ length: 900 }, (_, index) =>
    onLine(index + 1, { message: noise(index), location: undefined }),
  );
  await shop.publish(findings);
  await shop.say('writer', '/lookgate dismiss no-debugger generated code');
  expect(shop.check().conclusion).toBe('failure');
  await shop.publish(findings);
  await shop.say('writer', '/lookgate dismiss no-debugger generated code');
  expect(shop.check().conclusion).toBe('success');
});

test('a thread follows its finding, and is not called fixed where nothing was rendered', async () => {
  const shop = await openShop();
  await shop.publish([overflow({ severity: 'warning', message: 'Old words' })]);
  await shop.publish([overflow()]);
  expect(shop.threads()[0].comments[0].body).toContain('**Blocks** · The plan table');
  await shop.publish([], { coverage: [{ kind: 'step', subject: 'pages', state: 'skipped' }] });
  expect(shop.threads()[0].comments[0].body).toContain('No longer reported');
});

test('a thread that could not be resolved is resolved by the next run', async () => {
  const shop = await openShop();
  await shop.publish([onLine(1)]);
  shop.hub.fail({ graphql: /resolveReviewThread/, status: 502, times: 5 });
  expect((await shop.publish([])).problems).toHaveLength(1);
  await shop.publish([]);
  expect(shop.threads()[0].isResolved).toBe(true);
  expect(shop.threads()[0].comments[0].body.match(/Fixed/g)).toHaveLength(1);
});

test('a second pull request does not turn a blocked commit green', async () => {
  const shop = await openShop();
  await shop.publish([overflow()]);
  await shop.hub.push('old', { 'old.txt': '1' });
  const pull = await shop.hub.openPull({ branch: 'feature', base: 'old' });
  await shop.publish([], { pull });
  expect(shop.check().conclusion).toBe('failure');
  await shop.publish([]);
  expect(shop.check().conclusion).toBe('success');
});
