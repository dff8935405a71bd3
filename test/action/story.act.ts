import { expect, test } from 'vitest';
import { setUp } from './act.ts';
import { conclusionsOf, SITE, stylesheet } from './shop.ts';

const ALL_JOBS = ['publish', 'render', 'review'];
const BAD = { 'site.css': stylesheet('612px'), 'app.js': 'debugger;\n' };

/** Fails unless a project's command sees the job's own Node. */
const CONFIG = `steps: [{ id: node, run: 'test "$(node --version)" = ${process.version}' }]\n`;

test('a bad push blocks, a second repeats nothing, a stranger is refused, a fix passes', async () => {
  const { github, run, restoringJobs } = await setUp({ ...SITE, '.lookgate/config.yml': CONFIG });
  const bad = github.push('change', BAD);
  const pull = github.openPull({ branch: 'change' });
  const gate = { workflow: 'lookgate.yml', name: 'pull_request', ref: `refs/pull/${pull}/merge` };
  const allComments = () => [
    ...github.comments(pull),
    ...github.threads(pull).flatMap(({ comments }) => comments),
  ];

  expect(await run({ ...gate, event: github.pullEvent(pull) })).toEqual(ALL_JOBS);
  expect(conclusionsOf(github, bad)).toEqual(['failure']);
  const [summary] = github.comments(pull);
  expect(summary.body).toContain('page-overflow');
  expect(summary.body).toContain('/actions/runs/1/artifacts/');
  const [picture] = /http:[^\s"()]+\.png\?raw=true/.exec(summary.body);
  expect((await fetch(picture)).headers.get('content-type')).toBe('image/png');
  expect(github.threads(pull)).toContainEqual(expect.objectContaining({ path: 'app.js', line: 1 }));

  const overflow = github.threads(pull).find(({ path }) => path === 'site.css');
  expect(overflow).toMatchObject({ line: 3 });
  expect(overflow.comments[0].body).toContain('page-overflow');
  expect(overflow.comments[0].body).toContain(picture);

  const posted = allComments().map(({ id }) => id);
  const second = github.push('change', { 'notes.txt': 'Plans\n' });
  await run({ ...gate, event: github.pullEvent(pull, 'synchronize') });
  expect(conclusionsOf(github, second)).toEqual(['failure']);
  expect(allComments().map(({ id }) => id)).toEqual(posted);

  const titleEdit = { ...github.pullEvent(pull, 'edited'), changes: { title: { from: 'Old' } } };
  expect(await run({ ...gate, event: titleEdit })).toEqual([]);

  const event = github.comment(pull, 'stranger', '/lookgate override it is late');
  const commands = { workflow: 'lookgate-commands.yml', name: 'issue_comment' };
  expect(await run({ ...commands, event })).toEqual(['command']);
  expect(github.comments(pull).at(-1).body).toContain('write access');
  expect(conclusionsOf(github, second)).toEqual(['failure']);

  const fixed = github.push('change', { 'site.css': SITE['site.css'], 'app.js': null });
  await run({ ...gate, event: github.pullEvent(pull, 'synchronize') });
  expect(conclusionsOf(github, fixed)).toEqual(['success']);
  expect(github.threads(pull).filter(({ isResolved }) => !isResolved)).toEqual([]);
  expect(restoringJobs()).toEqual(new Set(['render']));
});
