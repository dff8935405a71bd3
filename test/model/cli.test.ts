import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { expect, onTestFinished, test } from 'vitest';
import type { Report } from '../../src/report/schema.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createRepo, type Repo } from '../support/repo.ts';
import { CLEAN, CODE, claim, fails, NEVER, setEnv, startModel } from './support.ts';

const RULE = `id: guard-divisions
severity: error
paths: ['**/*.js']
why: NaN reaches the invoice.
prose: Never divide by a length that may be zero.
examples:
  bad: [total / list.length]
  good: [total / (list.length || 1)]
`;

async function report(repo: Repo, ...args: string[]): Promise<Report & { exitCode?: number }> {
  const { stdout, stderr, exitCode } = await lookgate([...args, '--format', 'json'], {
    cwd: repo.dir,
  });
  expect(stdout, stderr).not.toBe('');
  return { ...JSON.parse(stdout), exitCode };
}

function failures({ coverage }: Report): (string | undefined)[] {
  return coverage.filter(({ state }) => state === 'failed').map(({ reason }) => reason);
}

test("check blocks on the project's own rule, after the model has looked something up", async () => {
  const repo = createRepo({
    '.lookgate/rules/guard-divisions.yml': RULE,
    'notes.txt': 'Lists may be empty.\n',
  });
  const path = 'src/[id] "größe".js';
  repo.write({ [path]: `\ufeff${CODE.replaceAll('\n', '\r\n')}` });
  const mock = new LLMock({ port: 0 });
  const mentioning = (text: string) => ({
    predicate: (request: unknown) => JSON.stringify(request).includes(text),
  });
  const verdicts = [{ claim: 1, reason: 'No guard.', holds: true }];
  const findings = [claim({ file: path, rule: 'guard-divisions' })];
  mock.on(mentioning('## The claims'), { content: JSON.stringify({ verdicts }) });
  mock.on(mentioning('Lists may be empty.'), { content: JSON.stringify({ findings }) });
  mock.on(mentioning('Never divide'), {
    toolCalls: [{ name: 'read', arguments: '{"path":"notes.txt"}' }],
  });
  await mock.start();
  onTestFinished(() => mock.stop());
  setEnv({ OPENAI_BASE_URL: `${mock.url}/v1`, LOOKGATE_MODEL: 'mock' });

  const result = await report(repo, 'check');
  expect(failures(result)).toEqual([]);
  expect(result).toMatchObject({
    exitCode: 1,
    findings: [{ rule: 'guard-divisions', severity: 'error', location: { path, line: 2 } }],
  });
  expect(result.trace.find(({ step }) => step === 'model')?.tokens).toBeGreaterThan(0);
});

test('a wrong key makes the check incomplete, and is written nowhere', async () => {
  const repo = createRepo({});
  repo.write({ 'a.js': CODE });
  setEnv({ OPENAI_API_KEY: 'not-a-real-key' });
  await startModel(() => fails(401, 'Incorrect API key: not-a-real-key'));
  const { exitCode, stdout, stderr } = await lookgate(['check'], { cwd: repo.dir });
  const saved = readFileSync(join(repo.dir, '.lookgate/out/report.json'), 'utf8');
  expect(exitCode).toBe(3);
  expect(stdout).toContain('OPENAI_API_KEY');
  expect(stdout + stderr + saved).not.toContain('not-a-real-key');
});

test('a run that is killed halfway repeats no finished chunk', async () => {
  const repo = createRepo({});
  for (let index = 0; index < 30; index++) {
    repo.write({ [`part${index}/a.js`]: `export const value${index} = ${index};\n` });
  }
  const FINISHED = 15;
  let killed = false;
  const requests = await startModel((_, index) => (index < FINISHED || killed ? CLEAN : NEVER));
  const child = lookgate(['review'], {
    cwd: repo.dir,
    env: { TMPDIR: process.env.LOOKGATE_CACHE_DIR },
  });
  // A place in the queue is free only once its chunk is stored.
  await expect.poll(() => requests.length, { timeout: 60_000 }).toBe(FINISHED + 10);
  child.kill('SIGKILL');
  await child;
  killed = true;

  const result = await report(repo, 'review');
  const answered = [...requests.slice(0, FINISHED), ...requests.slice(FINISHED + 10)];
  expect(result.verdict).toBe('pass');
  expect(answered).toHaveLength(30);
  expect(new Set(answered.map(({ text }) => /File "(.*?)"/.exec(text)?.[1])).size).toBe(30);
});

test('a person answers tasks, and a missing, malformed or stale answer is no review', async () => {
  const repo = createRepo({ 'tasks/mine.md': 'Mine\n' });
  repo.write({ 'a.js': CODE });
  const { stdout: taskPath, exitCode } = await lookgate(['review', '--tasks', 'tasks'], {
    cwd: repo.dir,
  });
  expect(exitCode).toBe(0);
  const prompt = readFileSync(taskPath, 'utf8');
  expect(prompt).toContain('return sum(list) / list.length;');
  const answerPath = join(repo.dir, 'tasks', /lookgate-task-\w+\.json/.exec(prompt)?.[0] ?? '');
  const collect = () => report(repo, 'review', '--results', 'tasks');

  expect(failures(await collect())).toEqual([expect.stringContaining('There is no answer')]);

  writeFileSync(answerPath, '{"findings": "none"}');
  expect(failures(await collect())).toEqual([expect.stringContaining('malformed')]);

  writeFileSync(answerPath, JSON.stringify({ findings: [claim(), claim({ quote: 'invented' })] }));
  expect(await collect()).toMatchObject({
    exitCode: 0,
    findings: [{ severity: 'warning', location: { path: 'a.js', line: 2 } }],
  });

  repo.write({ 'a.js': `${CODE}mean([]);\n` });
  const stale = await collect();
  expect(stale).toMatchObject({ exitCode: 3, findings: [] });
  expect(failures(stale)).toEqual([expect.stringContaining('stale')]);
  expect(repo.git('status', '--short')).toBe('?? a.js');
});

test.each([
  [['--tasks', 'a', '--results', 'a'], 'cannot be used with'],
  [['--tasks', 'a.js'], 'Choose another folder'],
])('review %j is wrong usage', async (args, message) => {
  const repo = createRepo({});
  repo.write({ 'a.js': CODE });
  const { exitCode, stderr } = await lookgate(['review', ...args], { cwd: repo.dir });
  expect(exitCode).toBe(2);
  expect(stderr).toContain(message);
});
