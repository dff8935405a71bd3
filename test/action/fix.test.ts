import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { workflows } from '../../src/cli/init/files.ts';
import { joinRequests } from '../../src/github/action/fix/request.ts';
import { createFolder } from '../support/repo.ts';
import { mergeAndPublish, prepareParts, READ_ONLY, startJob, type Trigger } from './job.ts';
import { type FakeGitHub, SITE, startShop, stylesheet } from './shop.ts';

const WORKFLOW = { '.github/workflows/gate.yml': 'name: Lookgate\n' };
const COMMENT: Trigger = { name: 'issue_comment', event: {} };

/** A job of lookgate-fix.yml. `resume` is the folder that the job before it uploaded. */
async function runFixJob(
  github: FakeGitHub,
  name: string,
  request: string,
  { resume, cacheMode = 'read' }: { resume?: string; cacheMode?: string } = {},
) {
  const job = await startJob(
    github,
    COMMENT,
    github.token(name === 'push' ? undefined : READ_ONLY),
  );
  const variables = {
    GITHUB_REF: 'refs/heads/main',
    LOOKGATE_JOB: name,
    LOOKGATE_REQUEST: request,
    LOOKGATE_RESUME: resume ? '1' : '',
    LOOKGATE_CACHE_MODE: cacheMode,
  };
  await job.step('prepare', variables);
  if (resume) cpSync(resume, job.out, { recursive: true });
  return { ...(await job.step(name, variables)), out: job.out };
}

async function propose(project: Record<string, string> = {}) {
  const github = await startShop({ ...WORKFLOW, ...project });
  const head = github.push('change', {
    'app.js': 'debugger;\n',
    'a.css': 'a {\n  color: --brand;\n}\n',
  });
  const pull = github.openPull({ branch: 'change' });
  const request = JSON.stringify({ pull, head, ids: [], by: 'writer' });
  return { github, head, pull, request, answer: () => github.comments(pull).at(-1)?.body };
}

const readReport = (folder: string) =>
  JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));

test('a fork gets a proved suggestion, and a patch for a command in its thread', async () => {
  const github = await startShop({ ...WORKFLOW, ...SITE });
  github.push('change', { 'site.css': stylesheet('612px') }, { fork: true });
  const pull = github.openPull({ branch: 'change', fork: true });
  const afterRun = (run: unknown) => ({ name: 'workflow_run', event: github.runEvent(run) });
  const gate = await startJob(github, afterRun(github.addRun({ pull })));
  await prepareParts(gate);
  await mergeAndPublish(gate);
  expect(readReport(gate.out).findings[0].remedy).toMatchObject({ by: 'search', isProved: true });
  const [root] = github.threads(pull)[0].comments;
  expect(root.body).toMatch(/```suggestion\n[^`]*max-width: 612px/);

  github.reply(pull, root.id, 'maintainer', '/lookgate fix');
  const relay = github.addRun({ pull, event: 'pull_request_review_comment' });
  relay.display_title = `Lookgate relay for pull request ${pull}`;
  const { request } = (await (await startJob(github, afterRun(relay))).step('command')).outputs;
  const round = await runFixJob(github, 'prove', request);
  const pushed = await runFixJob(github, 'push', request, { resume: round.out });
  expect(pushed).toMatchObject({ exitCode: 0, outputs: { answered: 'true' } });
  const all = [...github.comments(pull), ...github.threads(pull).flatMap((it) => it.comments)];
  expect(all.map(({ body }) => body).join('\n')).toMatch(/^\+ +max-width: 612px/m);
  expect(github.refs('refs/heads/')).toEqual(['refs/heads/main']);
});

test('the round is of the bound commit, leaves nothing open without a model, and is not pushed late', async () => {
  const { github, head, request, answer } = await propose();
  github.push('change', { 'later.js': 'debugger;\n' });
  const round = await runFixJob(github, 'prove', request);
  expect(round.outputs.open).toBe('false');
  const { commits, fix } = readReport(round.out);
  expect(commits.head).toBe(head);
  expect(fix.outcomes.map(({ state }) => state).sort()).toEqual(['fixed', 'unfixed']);

  await runFixJob(github, 'push', request, { resume: round.out });
  expect(answer()).toMatch(/no longer the head/);
  expect(github.refs('refs/heads/')).toEqual(['refs/heads/change', 'refs/heads/main']);
});

test('what was proved is pushed although a later job died', async () => {
  const { github, pull, request } = await propose({
    '.lookgate/config.yml': 'model: { name: mock }\n',
  });
  const round = await runFixJob(github, 'prove', request);
  expect(round.outputs.open).toBe('true');
  await runFixJob(github, 'push', request, { resume: round.out });
  expect(github.pullEvent(pull + 1).pull_request.body).toContain('A later job crashed');
});

test("no code runs where the default branch's caches could be written", async () => {
  const mark = join(createFolder(), 'ran');
  const config = `steps: [{ id: mark, run: 'touch ${mark}' }]\n`;
  const { github, request, answer } = await propose({ '.lookgate/config.yml': config });
  const round = await runFixJob(github, 'prove', request, { cacheMode: 'write' });
  expect(existsSync(mark)).toBe(false);
  expect(round.outputs.open).toBe('false');
  await runFixJob(github, 'push', request, { resume: round.out });
  expect(answer()).toContain('caches');

  await runFixJob(github, 'prove', request);
  expect(existsSync(mark)).toBe(true);
});

test('push answers when no round finished, when its folder is rubbish, and when it stops early', async () => {
  const { github, request, answer } = await propose();
  const pushed = await runFixJob(github, 'push', request);
  expect(pushed).toMatchObject({ exitCode: 1, outputs: { answered: 'true' } });
  expect(answer()).toContain('timed out');
  expect(answer()).toContain('/actions/runs/7');

  await runFixJob(github, 'push', request, { resume: createFolder({ 'report.json': 'Done!' }) });
  expect(answer()).toContain('not JSON');

  await (await startJob(github, COMMENT)).step('give-up', { LOOKGATE_REQUEST: request });
  expect(answer()).toContain('stopped early');
});

test('requests that waited together become one', () => {
  const asking = (...ids: string[]) => ({ pull: 1, head: 'a', ids, by: 'writer' });
  expect(joinRequests([])).toBeUndefined();
  expect(joinRequests([asking('1', '2'), asking('2', '3')])).toEqual(asking('1', '2', '3'));
  expect(joinRequests([asking(), asking('1')])).toEqual(asking());
});

test('the workflow that proves gets no secret and no write token, and only push may write', async () => {
  const files = await workflows(undefined);
  const text = (name: string) => String(files.get(`.github/workflows/lookgate-${name}.yml`));
  expect(text('prove')).not.toMatch(/secrets|: write/);
  const { push, ...rounds } = parse(text('fix')).jobs;
  expect(JSON.stringify(rounds)).not.toContain('"write"');
  expect(Object.values(rounds).filter((job) => job.secrets || !job.permissions)).toEqual([]);
  expect(JSON.stringify(push)).not.toContain('secrets');
  expect(push).toMatchObject({ if: 'always()', needs: Object.keys(rounds) });
});
