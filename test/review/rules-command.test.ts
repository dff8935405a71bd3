import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lookgate } from '../cli/lookgate.ts';
import { createRepo } from '../support/repo.ts';
import { ruleFile } from './engine.ts';

test('lists the rules and guidelines for a path', async () => {
  const { dir } = createRepo({
    ...ruleFile({ paths: ['db/*.sql'], prose: 'Name every index.' }),
    '.lookgate/config.yml': 'rules: { ours: warning }',
    'db/AGENTS.md': 'Keep tables small.',
    'web/AGENTS.md': 'Keep pages small.',
  });
  const { stdout } = await lookgate(['rules', '--for', 'a.sql'], { cwd: join(dir, 'db') });
  const rows = stdout.split('\n').map((line) => line.split(/ {2,}/));
  expect(rows.filter(([, , origin]) => origin !== 'built-in')).toEqual([
    ['ours', 'warning', 'project', 'It hurts (needs a model)'],
    ['db/AGENTS.md', 'warning', 'guideline', 'db/AGENTS.md (needs a model)'],
  ]);
  expect(stdout).toContain('no-secret');
  expect(stdout).not.toContain('no-debugger');
});

test('--test names each example that fails, and exits with 1', async () => {
  const examples = { bad: ['b', { code: 'a', fixed: 'd' }], good: ['c', 'a'] };
  const { dir } = createRepo({
    ...ruleFile({ regex: 'a', fix: 'c', examples }),
    ...ruleFile({ prose: 'Be kind.' }, 'kind'),
  });
  const { stdout, exitCode } = await lookgate(['rules', '--test', '--for', 'a.txt'], { cwd: dir });
  expect(exitCode).toBe(1);
  expect(stdout).toContain('skip  kind (needs a model)');
  expect(stdout.match(/examples\..*/g)).toEqual([
    'examples.bad[0] is not flagged:',
    'examples.bad[1] is fixed to "c", not to "d":',
    'examples.good[1] is flagged:',
  ]);
});

test.each(['rules', 'check'])('%s exits with 2 for a bad rule file', async (command) => {
  const { dir } = createRepo(ruleFile({ regex: '(' }));
  const { stderr, exitCode } = await lookgate([command], { cwd: dir });
  expect(exitCode).toBe(2);
  expect(stderr).toContain('.lookgate/rules/ours.yml:1: regex:');
});
