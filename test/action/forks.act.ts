import { expect, test } from 'vitest';
import { setUp } from './act.ts';
import { READ_ONLY } from './job.ts';
import { conclusionsOf } from './shop.ts';

const BAD = { 'app.js': 'debugger;\n' };

test('a fork is published by workflow_run, and a reply in its thread is relayed', async () => {
  const { github, run } = await setUp({ 'README.md': 'Shop\n' });
  const head = github.push('change', BAD, { fork: true });
  const pull = github.openPull({ branch: 'change', fork: true });
  const first = github.addRun({ pull });
  const onFork = { ref: `refs/pull/${pull}/merge`, token: github.token(READ_ONLY) };
  const forks = { workflow: 'lookgate-forks.yml', name: 'workflow_run' };

  const gate = { workflow: 'lookgate.yml', name: 'pull_request', id: first.id };
  expect(await run({ ...gate, ...onFork, event: github.pullEvent(pull) })).toEqual(['render']);
  expect(await run({ ...forks, event: github.runEvent(first) })).toEqual(['publish', 'review']);
  expect(conclusionsOf(github, head)).toEqual(['failure']);

  const [root] = github.threads(pull)[0].comments;
  const event = github.reply(pull, root.id, 'maintainer', '/lookgate dismiss it is a demo');
  const name = 'pull_request_review_comment';
  expect(await run({ workflow: 'lookgate-commands.yml', name, ...onFork, event })).toEqual([
    'relay',
  ]);
  const relay = github.addRun({ pull, event: name, name: 'Lookgate commands' });
  relay.display_title = `Lookgate relay for pull request ${pull}`;
  expect(await run({ ...forks, event: github.runEvent(relay) })).toEqual(['command']);
  expect(conclusionsOf(github, head)).toEqual(['success']);
});

test("workflow_run leaves the repository's own pull requests alone", async () => {
  const { github, run } = await setUp({});
  github.push('change', BAD);
  const event = github.runEvent(github.addRun({ pull: github.openPull({ branch: 'change' }) }));
  expect(await run({ workflow: 'lookgate-forks.yml', name: 'workflow_run', event })).toEqual([]);
});
