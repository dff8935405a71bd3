import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../github/fake/index.ts';
import { lookgate } from './lookgate.ts';

const CONFIG = '.lookgate/config.yml';

async function checkedPull(files, permissions) {
  const hub = await startGitHub({ files: { 'app.js': 'start();\n' } });
  onTestFinished(() => hub.close());
  const head = await hub.push('feature', files);
  const pull = await hub.openPull({ branch: 'feature' });
  const cwd = await hub.clone({ ref: 'feature' });
  const env = {
    GITHUB_TOKEN: hub.token(permissions),
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_API_URL: hub.url,
    GITHUB_SERVER_URL: hub.url,
  };
  const run = (args, more = {}) => lookgate(args, { cwd, env: { ...env, ...more } });
  await run(['check', '--head', 'HEAD']);
  return { hub, head, pull, run };
}

test("finds the pull request, and judges by the target's policy", async () => {
  const { hub, head, pull, run } = await checkedPull({ [CONFIG]: 'mode: advisory\n' });
  const { exitCode, stdout } = await run(['publish', '.lookgate/out']);
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringContaining('fail') });
  expect(hub.checks(head)).toMatchObject([{ conclusion: 'failure' }]);
  expect(hub.comments(pull)[0].body).toContain('1 change to approve');
  expect(hub.violations).toEqual([]);
});

test('tells the verdict by its exit code where it may not post a check', async () => {
  const permissions = { contents: 'read', checks: 'read', 'pull-requests': 'write' };
  const { hub, pull, run } = await checkedPull({ 'app.js': 'debugger;\n' }, permissions);
  const { exitCode, stderr } = await run(['publish', '.lookgate/out']);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('"checks: write"');
  expect(hub.threads(pull)).toMatchObject([{ path: 'app.js', line: 1 }]);
});

test('names what is wrong with its input', async () => {
  const { run } = await checkedPull({ 'app.js': 'stop();\n' });
  const refusal = (words) => ({ exitCode: 2, stderr: expect.stringContaining(words) });
  const publish = (args, env) => run(['publish', '.lookgate/out', ...args], env);
  expect(await publish([], { GITHUB_TOKEN: '' })).toMatchObject(refusal('GITHUB_TOKEN is not set'));
  expect(await publish([], { GITHUB_TOKEN: 'wrong' })).toMatchObject(refusal('answered 401'));
  expect(await publish(['--pull', '99'])).toMatchObject(refusal('answered 404'));
  await run(['check']);
  expect(await publish([])).toMatchObject(refusal('--head HEAD'));
});

test.each([
  [['--base', 'HEAD'], 'its base is'],
  [['--only', 'review'], 'no report holds its result'],
])('a report made with %j does not pass', async (args, words) => {
  const { hub, head, run } = await checkedPull({ 'app.js': 'stop();\n' });
  await run(['check', '--head', 'HEAD', ...args]);
  await run(['publish', '.lookgate/out']);
  expect(hub.checks(head)).toMatchObject([
    { conclusion: 'failure', output: { summary: expect.stringContaining(words) } },
  ]);
});
