import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runGit } from '../support/repo.ts';
import {
  mergeAndPublish,
  prepareParts,
  READ_ONLY,
  runPart,
  runPublish,
  startJob,
  type Trigger,
} from './job.ts';
import { conclusionsOf, type FakeGitHub, startShop } from './shop.ts';

const PROJECT = {
  '.github/workflows/gate.yml': 'name: Lookgate\n',
  'app.js': 'export const one = 1;\n',
};
const GOOD = { 'app.js': 'export const one = 2;\n' };
const BAD = { 'app.js': 'export const one = 1;\ndebugger;\n' };

const onPull = (github: FakeGitHub, pull: number): Trigger => ({
  name: 'pull_request',
  event: github.pullEvent(pull),
  ref: `refs/pull/${pull}/merge`,
});

const afterRun = (github: FakeGitHub, pull: number): Trigger => ({
  name: 'workflow_run',
  event: github.runEvent(github.addRun({ pull })),
});

async function propose(files: Record<string, string>, { fork = false, user = 'writer' } = {}) {
  const github = await startShop(PROJECT);
  const head = github.push('change', files, { fork });
  const pull = github.openPull({ branch: 'change', fork, user });
  return { github, head, pull, trigger: onPull(github, pull) };
}

async function planOf(github: FakeGitHub, trigger: Trigger) {
  const { outputs } = await (await startJob(github, trigger)).step('prepare');
  return outputs.plan && JSON.parse(outputs.plan);
}

describe('prepare', () => {
  test('fetches a shallow private clone to the merge base, and leaves no token', async () => {
    const github = await startShop(PROJECT);
    const base = github.push('main', { 'a.txt': 'a' });
    github.push('change', GOOD);
    const head = github.push('change', BAD);
    const pull = github.openPull({ branch: 'change' });
    const policy = github.push('main', { 'b.txt': 'b' });
    const job = await startJob(github, onPull(github, pull), github.token(READ_ONLY));

    const { plan } = (await job.step('prepare')).outputs;
    expect(JSON.parse(plan)).toMatchObject({ head, change: { base, policy, installing: false } });
    expect(runGit(job.cwd, 'config', '--list')).not.toMatch(/extraheader|ghs_/i);

    const requests = github.requests.length;
    const { outputs } = await job.step('review');
    expect(outputs).toEqual({ verdict: 'fail', errors: '1', warnings: '0' });
    expect(github.requests).toHaveLength(requests);
  });

  test("fetches a fork's head into a full clone, and keeps it full", async () => {
    const { github, head, pull } = await propose(GOOD, { fork: true });
    const job = await startJob(github, { ...afterRun(github, pull), full: true });
    await job.step('prepare');
    expect(runGit(job.cwd, 'cat-file', '-t', head)).toBe('commit');
    expect(runGit(job.cwd, 'rev-parse', '--is-shallow-repository')).toBe('false');
  });

  test('knows the pull request that installs Lookgate', async () => {
    const github = await startShop({ '.github/workflows/ci.yml': 'name: CI\n' });
    github.push('change', PROJECT);
    const pull = github.openPull({ branch: 'change' });
    expect((await planOf(github, onPull(github, pull))).change.installing).toBe(true);
    // The workflow for forks runs only where Lookgate is installed.
    expect((await planOf(github, afterRun(github, pull))).change.installing).toBe(false);
  });

  test("finds Dependabot's pull request from its run", async () => {
    const { github, head, pull } = await propose(BAD, { user: 'dependabot[bot]' });
    expect(await planOf(github, afterRun(github, pull))).toMatchObject({ pull, head });
  });

  test('takes the target branch from the API, not from an old event', async () => {
    const { github, trigger } = await propose(GOOD);
    const policy = github.push('main', { 'b.txt': 'b' });
    github.push('lax', { '.lookgate/config.yml': 'mode: advisory\n' });
    trigger.event.pull_request.base.ref = 'lax';
    expect((await planOf(github, trigger)).change.policy).toBe(policy);
  });

  test("gates nothing after a fork's run that is stale, closed or another repository's", async () => {
    const { github, pull } = await propose(GOOD, { fork: true });
    const stale = afterRun(github, pull);
    github.push('change', BAD, { fork: true });
    expect(await planOf(github, stale)).toBeUndefined();

    const current = afterRun(github, pull);
    const foreign = structuredClone(current);
    foreign.event.workflow_run.head_repository.full_name = 'stranger/other';
    expect(await planOf(github, foreign)).toBeUndefined();
    expect(await planOf(github, current)).toMatchObject({ pull });

    github.closePull(pull);
    expect(await planOf(github, current)).toBeUndefined();
  });

  test('refuses pull_request_target', async () => {
    const { github, trigger } = await propose(GOOD);
    const job = await startJob(github, { ...trigger, name: 'pull_request_target' });
    const { exitCode, stdout } = await job.step('prepare');
    expect(exitCode).toBe(2);
    expect(stdout).toMatch(/^::error::This job runs on pull_request, /);
  });
});

test("a file's name cannot issue a workflow command", async () => {
  const { github, trigger } = await propose({ '##[error]forged.js': 'debugger;\n' });
  const job = await startJob(github, trigger);
  await job.step('prepare');
  const { stdout } = await job.step('review');
  expect(stdout).toMatch(/^::stop-commands::([\w-]{36})\n.*## \[error\]forged.*\n::\1::$/s);
});

describe('publish', () => {
  test('reviews and blocks for a fork from the default branch', async () => {
    const { github, head, pull, trigger } = await propose(BAD, { fork: true, user: 'stranger' });
    const later = afterRun(github, pull);
    const [render, review] = await Promise.all([
      runPart(github, trigger, 'render'),
      runPart(github, later, 'review'),
    ]);
    const job = await startJob(github, later);
    const result = await runPublish(job, { render, review });
    expect(result).toMatchObject({ exitCode: 0, outputs: { verdict: 'fail' } });
    expect(conclusionsOf(github, head)).toEqual(['failure']);
    expect(github.threads(pull)).toMatchObject([{ path: 'app.js', line: 2 }]);
    expect(job.summary()).toContain('no-debugger');
  });

  test('gates a merge group from its own base, not for what is ahead of it', async () => {
    const { github, pull } = await propose(GOOD);
    const loosened = { '.lookgate/config.yml': 'rules: { no-debugger: off }\n' };
    const ahead = github.push('ahead', loosened);
    const group = github.push('group', GOOD, { from: 'ahead' });
    const event = github.enqueue(pull);
    Object.assign(event.merge_group, { base_sha: ahead, head_sha: group });
    const trigger = { name: 'merge_group', event, ref: group };

    const job = await startJob(github, trigger);
    await prepareParts(job);
    await mergeAndPublish(job);
    expect(conclusionsOf(github, group)).toEqual(['success']);
    expect(github.comments(pull)).toEqual([]);
  });

  test('a missing render fails the check, but not in the advisory mode', async () => {
    const { github, head, trigger } = await propose(GOOD);
    const job = await startJob(github, trigger);
    await prepareParts(job, ['review']);
    const result = await mergeAndPublish(job);
    expect(result).toMatchObject({ exitCode: 0, outputs: { verdict: 'incomplete' } });
    expect(conclusionsOf(github, head)).toEqual(['failure']);

    expect((await job.step('publish', { LOOKGATE_MODE: 'off' })).exitCode).toBe(2);
    expect((await job.step('publish', { LOOKGATE_MODE: 'Advisory' })).exitCode).toBe(0);
    expect(conclusionsOf(github, head).at(-1)).toBe('neutral');
  });

  test('does not follow a link in an artifact', async () => {
    const { github, trigger } = await propose(GOOD);
    const job = await startJob(github, trigger);
    await prepareParts(job);
    const render = job.part('render');
    renameSync(join(render, 'report.json'), join(render, 'elsewhere.json'));
    symlinkSync('elsewhere.json', join(render, 'report.json'));
    expect((await job.step('merge')).outputs.verdict).toBe('incomplete');
    expect(readFileSync(join(job.out, 'report.json'), 'utf8')).toContain('not a regular file');
  });

  test('says why when the commits cannot be fetched', async () => {
    const { github, head, pull, trigger } = await propose(GOOD);
    const job = await startJob(github, trigger);
    github.fail({ path: /info\/refs$/, status: 502, times: 9 });
    const { outputs } = await runPublish(job, {});
    expect(outputs.verdict).toBe('incomplete');
    expect(conclusionsOf(github, head)).toEqual(['failure']);
    expect(github.comments(pull)[0].body).toContain('502');
  });

  test('without write access, the job itself fails by the verdict', async () => {
    const { github, head, trigger } = await propose(BAD);
    const job = await startJob(github, trigger, github.token({ ...READ_ONLY, checks: 'read' }));
    await prepareParts(job);
    expect((await mergeAndPublish(job)).exitCode).toBe(1);
    expect(github.checks(head)).toEqual([]);
    expect(job.summary()).toContain('no-debugger');
    expect((await job.step('publish', { LOOKGATE_MODE: 'advisory' })).exitCode).toBe(0);
  });
});
