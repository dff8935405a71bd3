import { expect, test, vi } from 'vitest';
import { says, startModel } from '../model/support.ts';
import { runGit } from '../support/repo.ts';
import { setUp } from './act.ts';
import { conclusionsOf, SITE, stylesheet } from './shop.ts';

const script = (call: string): string => `document.title = document.title.${call}();\n`;
const PAGE = `${SITE['index.html']}<script src="title.js"></script>\n`;

test('a comment leads through a search and a model to a fix that turns the check green', async () => {
  const edits = [{ path: 'title.js', find: 'toUppercase', replace: 'toUpperCase' }];
  const asked = await startModel(() => says({ summary: 'Spell toUpperCase', edits }));
  const endpoint = process.env.OPENAI_BASE_URL;
  // Under act every job would inherit the endpoint.
  for (const name of ['OPENAI_BASE_URL', 'OPENAI_API_KEY', 'LOOKGATE_MODEL']) {
    vi.stubEnv(name, undefined);
  }
  const { github, run, restoringJobs } = await setUp({
    ...SITE,
    'index.html': PAGE,
    'title.js': script('trim'),
  });
  const bad = { 'site.css': stylesheet('612px'), 'title.js': script('toUppercase') };
  const head = github.push('change', bad);
  const pull = github.openPull({ branch: 'change' });
  const gate = { workflow: 'lookgate.yml', name: 'pull_request', ref: `refs/pull/${pull}/merge` };
  await run({ ...gate, event: github.pullEvent(pull) });
  expect(conclusionsOf(github, head)).toEqual(['failure']);

  const jobs = await run({
    workflow: 'lookgate-commands.yml',
    name: 'issue_comment',
    event: github.comment(pull, 'writer', '/lookgate fix'),
    settings: [
      '--var=LOOKGATE_MODEL=mock',
      `--var=OPENAI_BASE_URL=${endpoint}`,
      '--secret=OPENAI_API_KEY=not-a-real-key',
    ],
  });
  expect(jobs).toEqual(['ask-1', 'command', 'prove', 'prove', 'push']);
  expect(asked.map(({ headers }) => headers.authorization)).toEqual(['Bearer not-a-real-key']);
  expect(restoringJobs()).toEqual(new Set(['render']));

  const fix = github.pullEvent(pull + 1).pull_request;
  expect(fix.base).toMatchObject({ ref: 'change', sha: head });
  const fixed = (path: string) => runGit(github.bareDir, 'show', `${fix.head.sha}:${path}`);
  expect(fixed('site.css')).toContain('max-width: 612px');
  expect(fixed('title.js')).toBe(script('toUpperCase').trim());

  const merged = github.mergePull(pull + 1);
  await run({ ...gate, event: github.pullEvent(pull, 'synchronize') });
  expect(conclusionsOf(github, merged)).toEqual(['success']);
});
