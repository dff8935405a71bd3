import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { submoduleAddress } from '../../../src/app/runs/attachments.ts';
import { freePort } from '../../support/ports.ts';
import { until } from '../support.ts';
import { BROKEN, CLEAN, startHandlers } from './support.ts';

const CONFIG = '.lookgate/config.yml';

/** The operator's model, which gives one answer for 100 tokens. Returns its requests. */
async function startModel(answer: object) {
  const requests: unknown[] = [];
  const port = await freePort();
  const model = createServer((request, response) => {
    requests.push(request.url);
    const message = { role: 'assistant', content: JSON.stringify(answer) };
    const usage = { prompt_tokens: 90, completion_tokens: 10 };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message }], usage }));
  }).listen(port, '127.0.0.1');
  onTestFinished(() => {
    model.close();
    vi.unstubAllEnvs();
  });
  vi.stubEnv('OPENAI_BASE_URL', `http://127.0.0.1:${port}/v1`);
  vi.stubEnv('LOOKGATE_MODEL', 'some-model');
  return requests;
}

test('the review is posted while a step runs, and the step ends with its job', async () => {
  const files = { [CONFIG]: 'app: off\nsteps: [{ id: slow, run: sleep 600 }]\n' };
  const { hub, open, run, handlers, states } = await startHandlers({ files });
  const { head, pull, gate } = await open(BROKEN);
  const stop = new AbortController();
  const running = run(gate, stop.signal).catch(() => 'stopped');
  await until(() => hub.checks(head)[0].output.title === 'In progress: 1 finding so far');
  expect(hub.threads(pull)).toHaveLength(1);
  stop.abort('superseded');
  expect(await running).toBe('stopped');
  await handlers.cancel(gate);
  expect(states(head)).toEqual(['cancelled']);
});

test('a step sees a public submodule, and coverage names a private one', async () => {
  const modules = ['theme', 'vault'].map(
    (name) => `[submodule "${name}"]\npath = ${name}\nurl = ../${name}.git\n`,
  );
  const steps = 'steps: [{ id: look, run: "test -f theme/a.txt && test ! -e vault/a.txt" }]';
  const files = { [CONFIG]: `app: off\n${steps}\n`, '.gitmodules': modules.join('') };
  const { hub, open, run } = await startHandlers({ files });
  const links = ['theme', 'vault'].map((name) => {
    const { git } = hub.addRepository(`acme/${name}`, {
      files: { 'a.txt': name },
      private: name === 'vault',
    });
    return `160000 commit ${git.resolve('main')}\t${name}`;
  });
  const tree = hub.git.run(['mktree'], {
    input: [hub.git.run(['ls-tree', 'main']), ...links, ''].join('\n'),
  });
  hub.git.setRef('refs/heads/main', hub.git.commitTree(tree, [hub.git.resolve('main')], 'Link'));
  const { head, gate } = await open(CLEAN);
  await run(gate);
  const { summary } = hub.checks(head)[0].output;
  expect(summary).toMatch(/Passed[\s\S]*Skipped `vault`: the App fetches only public/);
});

test("a page's defect has its picture and its report in the store", async () => {
  const page = (width) =>
    `<!doctype html><meta name="viewport" content="width=device-width"><title>Shop</title>\n<h1 style="width: ${width}; background: #eee">Plans</h1>\n`;
  const { hub, open, run } = await startHandlers({ files: { 'index.html': page('auto') } });
  const { head, gate } = await open({ 'index.html': page('900px') });
  await run(gate);
  const { summary } = hub.checks(head)[0].output;
  expect(summary).toContain('page-overflow');
  expect(summary).toMatch(/\/reports\/\S+\.png[\s\S]*\/reports\/\S+report\.html/);
  expect(hub.refs('refs/lookgate/')).toEqual([]);
});

test('Fix opens a pull request, which is closed with its parent', async () => {
  const { hub, open, run, deliver, waiting, jobOf } = await startHandlers();
  const { head, pull, gate } = await open(BROKEN);
  await run(gate);
  const edits = [{ path: 'cart.js', find: 'debugger;\n', replace: '' }];
  await startModel({ summary: 'Remove the statement', edits });
  await run(jobOf('check_run', hub.press(hub.checks(head)[0].id, 'writer', 'fix')));
  const fix = waiting.pop();
  await run(fix);
  await run(fix);
  expect(
    hub
      .comments(pull)
      .map(({ body }) => body)
      .slice(1),
  ).toEqual([
    expect.stringContaining('Working on 1 finding'),
    expect.stringContaining('Opened #2'),
  ]);
  hub.closePull(pull);
  await deliver('pull_request', hub.pullEvent(pull, 'closed'));
  expect(hub.pulls().map(({ state }) => state)).toEqual(['closed', 'closed']);
});

test("a config's model command never runs, and the operator's model has a budget", async () => {
  const { hub, open, run, dataDir } = await startHandlers({
    env: { LOOKGATE_MODEL_TOKENS: '100' },
  });
  const trace = join(dataDir, 'ran');
  hub.push('main', { [CONFIG]: `app: off\nmodel: { command: [touch, "${trace}"] }\n` });
  async function summaryOf(branch: string) {
    const { head, gate } = await open({ 'cart.js': `export const ${branch} = 1;\n` }, { branch });
    await run(gate);
    return hub.checks(head)[0].output.summary;
  }
  expect(await summaryOf('first')).toContain('the App runs no model');

  const requests = await startModel({ findings: [] });
  expect(await summaryOf('second')).toContain('Passed');
  expect(await summaryOf('third')).toMatch(/Incomplete[\s\S]*model budget for the month/);
  expect([requests.length, existsSync(trace)]).toEqual([1, false]);
});

test.each([
  ['../theme.git', 'https://github.com/acme/theme.git'],
  ['git@github.com:other/theme', 'https://github.com/other/theme.git'],
  ['https://github.com/other/theme.js/', 'https://github.com/other/theme.js.git'],
  ['https://github.com.example/other/theme', undefined],
  ['https://github.com@example.com/other/theme', undefined],
  ['https://github.com/other/..', undefined],
  ['../../../theme', undefined],
  ['/srv/theme.git', undefined],
  ['ext::true', undefined],
])('the submodule %s is fetched from %s', (url, address) => {
  const server = 'https://github.com';
  expect(submoduleAddress(url, `${server}/acme/shop.git`, server)).toBe(address);
});
