import { expect, onTestFinished, test } from 'vitest';
import { fixRound } from '../../../src/fix/round.ts';
import { check } from '../../../src/gate/check.ts';
import { connect } from '../../../src/github/client.ts';
import { handleCommands } from '../../../src/github/commands/handle.ts';
import { publishFix } from '../../../src/github/fix/publish.ts';
import { publish } from '../../../src/github/publish.ts';
import { createFolder } from '../../support/repo.ts';
import { startGitHub } from '../fake/index.ts';

const PAGE = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plans</title>
<link rel="stylesheet" href="site.css">
<h1>Plans</h1>
<div class="plans">Every plan has unlimited projects, daily backups and support by mail.</div>
</html>
`;
const styleWith = (declaration) => `.plans {\n  background: #e8eefc;\n${declaration}}\n`;

test('a comment leads to a fix pull request, whose merge turns the check green', async () => {
  const hub = await startGitHub({ files: { 'index.html': PAGE, 'site.css': styleWith('') } });
  onTestFinished(() => hub.close());
  const place = { repository: 'acme/shop', apiUrl: hub.url, serverUrl: hub.url };
  const github = connect({ ...place, token: hub.token(), pauseMs: 0 });
  const head = hub.push('feature', { 'site.css': styleWith('  width: 612px;\n') });
  const pull = hub.openPull({ branch: 'feature' });
  async function startJob(commit) {
    const cwd = await hub.clone({ ref: commit });
    return { cwd, head: commit, policy: 'origin/main', out: createFolder({}) };
  }
  async function gate(commit) {
    const job = await startJob(commit);
    await publish(github, { report: await check(job), folder: job.out, pull });
    return hub.checks(commit).at(-1).conclusion;
  }
  expect(await gate(head)).toBe('failure');

  const commentId = hub.comment(pull, 'writer', '/lookgate fix').comment.id;
  const [request] = (await handleCommands(github, { pull, commentId })).fixes;
  const round = await startJob(request.head);
  await fixRound({ ...round, ids: request.ids });
  const repository = await hub.clone({ ref: head, depth: 1 });
  const published = await publishFix(github, { request, folder: round.out, repository });
  expect(published).toMatchObject({ outcome: 'opened', problems: [] });
  const { number, body } = hub.pulls()[1];
  expect(body.match(/<img /g)).toHaveLength(2);

  const merged = hub.mergePull(number);
  expect(hub.git.run(['show', `${merged}:site.css`])).toContain('max-width: 612px');
  expect(await gate(merged)).toBe('success');
  const thread = hub.threads(pull).find(({ comments }) => comments[0].body.includes('overflow'));
  expect(thread.isResolved).toBe(true);
  expect(thread.comments[0].body).toContain(`**Fixed** in ${merged.slice(0, 7)}`);
  expect(hub.violations).toEqual([]);
}, 300_000);
