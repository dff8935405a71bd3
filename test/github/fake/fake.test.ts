import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Octokit } from '@octokit/rest';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { gitEnvironment } from './git.ts';
import { startGitHub } from './index.ts';

const repo = { owner: 'acme', repo: 'shop' };
const onPull = { ...repo, pull_number: 1 };
const onIssue = { ...repo, issue_number: 1 };
const log = { debug() {}, info() {}, warn() {}, error() {} };
const text = (...changed) =>
  Array.from({ length: 40 }, (_, i) => (changed.includes(i + 1) ? 'new\n' : `${i + 1}\n`)).join('');
let github: Awaited<ReturnType<typeof startGitHub>>;
let api: Octokit;
let head: string;

function client(permissions) {
  const octokit = new Octokit({ baseUrl: github.url, auth: github.token(permissions), log });
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-api-version'] ??= '2022-11-28';
  });
  return octokit;
}

const refused = (request, status, message = '') =>
  expect(request).rejects.toMatchObject({ status, message: expect.stringContaining(message) });

const review = (...anchors) =>
  api.pulls.createReview({
    ...onPull,
    event: 'COMMENT',
    body: 'Review',
    comments: anchors.map((anchor) => ({ path: 'a.txt', body: 'Here', ...anchor })),
  });

beforeEach(async () => {
  github = await startGitHub({ files: { 'a.txt': text() }, private: true });
  head = github.push('topic', { 'a.txt': text(10, 30) });
  github.openPull({ branch: 'topic' });
  api = client();
});
afterEach(() => github.close());

test('records requests that break the specification', async () => {
  const check = (output) =>
    api.checks.create({ ...repo, name: 'c', head_sha: head, output: { title: 't', ...output } });
  const note = { path: 'a', start_line: 1, end_line: 1, annotation_level: 'notice', message: 'm' };
  await check({ summary: 'x'.repeat(65_535), annotations: Array(50).fill(note) });
  expect(github.violations).toEqual([]);
  await refused(check({ summary: 'x'.repeat(65_536) }), 422, 'summary');
  await refused(check({ summary: 's', annotations: Array(51).fill(note) }), 422, 'annotations');
  await refused(api.issues.createComment({ ...onIssue, body: 'a', colour: 1 }), 422, 'colour');
  await refused(api.pulls.list({ ...repo, state: 'merged' }), 422, 'query.state');
  await refused(api.request('GET /repos/acme/shop/nothing'), 400);
  await refused(api.repos.get({ ...repo, headers: { 'x-github-api-version': '' } }), 400);
  expect(github.violations).toHaveLength(6);
});

test('one bad anchor rejects a whole review, and threads follow their lines', async () => {
  await refused(review({ line: 10 }, { line: 14 }), 422);
  await refused(review({ start_line: 10, line: 10 }), 422);
  await refused(review({ start_line: 10, line: 30 }), 422);
  await refused(review(...Array(101).fill({ line: 10 })), 502);
  expect(github.threads(1)).toEqual([]);
  await review({ start_line: 7, line: 13 }, { line: 30 });
  github.push('topic', { 'a.txt': `top\n${text(10)}` });
  expect(github.threads(1)).toMatchObject([
    { startLine: 8, line: 14, isOutdated: false },
    { line: null, isOutdated: true },
  ]);
});

test('limits the size and rate of comments, and pages them', async () => {
  const post = (body) => api.issues.createComment({ ...onIssue, body });
  await refused(post('x'.repeat(65_537)), 422, '65536');
  for (let i = 1; i < 80; i++) await post(`Comment ${i}`);
  await refused(post('Too fast'), 403, 'secondary rate limit');
  github.passTime(60);
  await post('Later');
  expect((await api.issues.listComments(onIssue)).data).toHaveLength(30);
  expect(await api.paginate(api.issues.listComments, onIssue)).toHaveLength(80);
});

test('lists 3,000 files at most, with no patch for big or binary ones', async () => {
  const many = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`z/${i}`, `${i}\n`]));
  github.push('topic', { ...many, big: 'x\n'.repeat(20_001), binary: Buffer.from([0, 1]) });
  const files = await api.paginate(api.pulls.listFiles, { ...onPull, per_page: 100 });
  expect(files).toHaveLength(3000);
  expect(files.filter((file) => !file.patch).map((file) => file.filename)).toEqual([
    'big',
    'binary',
  ]);
});

test('holds tokens to their permissions, and knows roles', async () => {
  const reader = client({ 'pull-requests': 'read' });
  await refused(reader.issues.createComment({ ...onIssue, body: 'a' }), 403, 'not accessible');
  const ask = (username) => reader.repos.getCollaboratorPermissionLevel({ ...repo, username });
  expect((await ask('maintainer')).data).toMatchObject({
    permission: 'write',
    role_name: 'maintain',
  });
  await refused(ask('nobody'), 404);

  await review({ line: 10 });
  const resolve =
    'mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }';
  const [{ id }] = github.threads(1);
  await expect(client({ 'pull-requests': 'write' }).graphql(resolve, { id })).rejects.toMatchObject(
    {
      errors: [{ type: 'FORBIDDEN' }],
    },
  );
  await api.graphql(resolve, { id });
  expect(github.threads(1)[0].isResolved).toBe(true);
});

test('runs GraphQL against the real schema', async () => {
  const ask = async (fields) => {
    const query = `{ repository(owner: "acme", name: "shop") { pullRequest(number: 1) { ${fields} } } }`;
    return (await api.graphql(query)).repository.pullRequest;
  };
  github.comment(1, 'writer', 'First');
  const { data } = await api.issues.createComment({ ...onIssue, body: 'Ours' });
  github.editComment(data.id, 'admin', 'Edited');
  const first = await ask('comments(first: 1) { pageInfo { endCursor } }');
  const { comments } =
    await ask(`comments(first: 1, after: "${first.comments.pageInfo.endCursor}") {
    nodes { fullDatabaseId author { __typename login } editor { login } } }`);
  expect(comments.nodes).toEqual([
    {
      fullDatabaseId: String(data.id),
      author: { __typename: 'Bot', login: 'github-actions' },
      editor: { login: 'admin' },
    },
  ]);
  await expect(ask('headSha')).rejects.toThrow('Cannot query field');
  await expect(ask('comments { nodes { id } }')).rejects.toThrow('must provide');
  await expect(ask('comments(first: 101) { nodes { id } }')).rejects.toThrow('up to 100');
  expect(github.violations).toHaveLength(3);
});

test('stores pictures on a hidden ref that only moves forward', async () => {
  const ref = 'lookgate/pictures/2027-01-02';
  const commit = async (path, base) => {
    const blob = await api.git.createBlob({ ...repo, content: 'AAEC', encoding: 'base64' });
    const entries = [{ path, mode: '100644', type: 'blob', sha: blob.data.sha }];
    const tree = await api.git.createTree({ ...repo, tree: entries, base_tree: base?.tree.sha });
    const parents = base ? [base.sha] : [];
    return (await api.git.createCommit({ ...repo, message: 'm', tree: tree.data.sha, parents }))
      .data;
  };
  const first = await commit('p/a.png');
  const create = () => api.git.createRef({ ...repo, ref: `refs/${ref}`, sha: first.sha });
  await create();
  await refused(create(), 422, 'already exists');
  await refused(api.git.updateRef({ ...repo, ref, sha: head }), 422, 'fast forward');
  const { sha } = await commit('p/b.png', first);
  await api.git.updateRef({ ...repo, ref, sha });
  const picture = await fetch(`${github.url}/acme/shop/blob/${sha}/p/a.png?raw=true`);
  expect(Buffer.from(await picture.arrayBuffer())).toEqual(Buffer.from([0, 1, 2]));
  expect((await api.git.listMatchingRefs({ ...repo, ref: 'lookgate/' })).data).toHaveLength(1);
  await api.git.deleteRef({ ...repo, ref });
  expect(github.refs('refs/lookgate')).toEqual([]);
});

test('serves forks and merge groups over git, to a token only', async () => {
  github.push('idea', { 'b.txt': 'fork' }, { fork: true });
  const pull = github.openPull({ branch: 'idea', fork: true });
  const refs = [`refs/pull/${pull}/merge`, github.enqueue(pull).merge_group.head_sha];
  github.mergePull(1, { squash: true });
  for (const ref of refs) {
    const folder = await github.clone({ ref, depth: 1 });
    expect(readFileSync(join(folder, 'b.txt'), 'utf8')).toBe('fork');
  }
  expect(readFileSync(join(await github.clone(), 'a.txt'), 'utf8')).toBe(text(10, 30));
  expect(github.runEvent(github.addRun({ pull })).workflow_run.pull_requests).toEqual([]);
  const anonymous = execa('git', ['ls-remote', github.cloneUrl], {
    env: gitEnvironment,
    extendEnv: false,
  });
  await expect(anonymous).rejects.toThrow('could not read Username');
});

test('starts a run again only once it has ended', async () => {
  const { id } = github.addRun({ pull: 1 });
  await api.actions.reRunWorkflow({ ...repo, run_id: id });
  await refused(api.actions.reRunWorkflow({ ...repo, run_id: id }), 403, 'already running');
  expect(github.reruns).toEqual([id]);
});

test('injects faults and races', async () => {
  const post = (body) => api.issues.createComment({ ...onIssue, body });
  github.fail({ method: 'POST', status: 429 });
  github.fail({ path: /comments$/, status: 502, applied: true });
  await expect(post('Lost')).rejects.toHaveProperty('response.headers.retry-after', '1');
  await refused(post('Kept'), 502);
  github.before({ method: 'POST', path: /comments$/ }, () => github.comment(1, 'writer', 'Raced'));
  await post('Last');
  expect(github.comments(1).map(({ body }) => body)).toEqual(['Kept', 'Raced', 'Last']);
});

test('lists the latest check of a name, and appends annotations', async () => {
  const note = { path: 'a', start_line: 1, end_line: 1, annotation_level: 'notice', message: 'm' };
  const output = { title: 't', summary: 's', text: 'state', annotations: [note] };
  const create = () => api.checks.create({ ...repo, name: 'gate', head_sha: head, output });
  await create();
  const { id } = (await create()).data;
  await api.checks.update({ ...repo, check_run_id: id, conclusion: 'failure', output });
  const list = (filter) => api.paginate(api.checks.listForRef, { ...repo, ref: head, filter });
  expect(await list('all')).toHaveLength(2);
  expect(await list('latest')).toMatchObject([
    { id, status: 'completed', output: { text: 'state', annotations_count: 2 } },
  ]);
});

test('keeps review comments apart from the conversation', async () => {
  const anchor = { commit_id: head, path: 'a.txt', body: 'Here' };
  await refused(api.pulls.createReviewComment({ ...onPull, ...anchor, line: 20 }), 422);
  const root = (await api.pulls.createReviewComment({ ...onPull, ...anchor, line: 10 })).data;
  const { comment } = github.reply(1, root.id, 'writer', 'Why?');
  expect(comment.in_reply_to_id).toBe(root.id);
  const eyes = { ...repo, comment_id: comment.id, content: 'eyes' };
  await refused(api.reactions.createForIssueComment(eyes), 404);
  await api.reactions.createForPullRequestReviewComment(eyes);
  expect(github.reactions(comment.id)).toEqual(['eyes']);
  const reply = (id) =>
    api.pulls.createReplyForReviewComment({ ...onPull, comment_id: id, body: 'So' });
  await refused(reply(comment.id), 422);
  await reply(root.id);
  expect(github.threads(1)[0].comments.map(({ body }) => body)).toEqual(['Here', 'Why?', 'So']);
});

test('associates a commit with open and merged pull requests only', async () => {
  github.closePull(1);
  github.mergePull(github.openPull({ branch: 'topic' }), { squash: true });
  github.openPull({ branch: 'topic' });
  const { repository } = await api.graphql(`{ repository(owner: "acme", name: "shop") {
    pullRequest(number: 3) { commits(first: 1) { nodes { commit {
      associatedPullRequests(first: 5) { nodes { number state } } } } } } } }`);
  expect(repository.pullRequest.commits.nodes[0].commit.associatedPullRequests.nodes).toEqual([
    { number: 2, state: 'MERGED' },
    { number: 3, state: 'OPEN' },
  ]);
});
