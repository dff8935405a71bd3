import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseConfig } from '../../src/config/load.ts';
import { check } from '../../src/gate/check.ts';
import { mergeParts } from '../../src/github/parts.ts';
import type { Report } from '../../src/report/schema.ts';
import { lookgate } from '../cli/lookgate.ts';
import { says, startModel } from '../model/support.ts';
import { createFolder, createRepo, type Repo } from '../support/repo.ts';
import {
  CONFIG,
  checkPullRequest,
  commitOn,
  createPullRequest,
  policyChanges,
} from './pull-request.ts';

const TRIAGE = {
  id: 'triage',
  prompt: 'Can this lose data?',
  schema: {
    type: 'object',
    properties: { risk: { enum: ['low', 'high'] }, score: { type: 'integer' } },
    required: ['risk'],
  },
};
const RISKY = "steps.triage.output.risk == 'high'";
const CHANGE = { 'db/1.sql': 'drop table orders;\n' };

const configOf = (steps: object[]) => ({ [CONFIG]: stringify({ app: 'off', steps }) });
const entry = (report: Report, id: string) => report.trace.find(({ step }) => step === id);
const statesOf = ({ trace }: Report) => Object.fromEntries(trace.map((t) => [t.step, t.state]));
const holds = ({ findings }: Report) => findings.filter(({ rule }) => rule === 'needs-approval');

/** The model's review finds nothing, and each step's question gets this answer. */
async function answerWith(answer: unknown) {
  const requests = await startModel(({ text }) =>
    says(text.includes('## The question') ? answer : { findings: [] }),
  );
  return () => requests.filter(({ text }) => text.includes('## The question'));
}

function run(steps: object[], files: Record<string, string> = CHANGE): Promise<Report> {
  const repo = createRepo(configOf(steps));
  repo.write(files);
  return check({ cwd: repo.dir });
}

/** As the Action and the App do. `tamper` stands for the project's code. */
async function runApart(repo: Repo, tamper = (_: Report) => {}): Promise<Report> {
  const parts = createFolder();
  const render = join(parts, 'render');
  await checkPullRequest(repo, { out: join(parts, 'review') });
  await checkPullRequest(repo, { out: render, only: ['pages', 'posters', 'steps'] });
  const claimed = JSON.parse(readFileSync(join(render, 'report.json'), 'utf8'));
  tamper(claimed);
  writeFileSync(join(render, 'report.json'), JSON.stringify(claimed));
  const head = repo.git('rev-parse', 'change').trim();
  return mergeParts(parts, { cwd: repo.dir, policy: 'main', head }, createFolder());
}

test.each([
  [{ if: 'process.exit(1)' }, /expected a value.*found process/],
  [{ if: "changed('a') changed('b')" }, /expected &&/],
  [{ if: "changed('a" }, /a text in quotes/],
  [{ if: "changed('')" }, /needs globs/],
  [{ if: "steps.review.result = 'failed'" }, /such as ==/],
  [{ if: 'steps.nope.errors > 0' }, /no step "nope"/],
  [{ if: 'steps.review.constructor' }, /no field "constructor"/],
  [{ if: "steps.review.result == 'success'" }, /never equal.*passed, failed, skipped/],
  [{ if: "steps.triage.output.risc == 'high'" }, /no field "risc".*risk, score/],
  [{ if: 'steps.triage.output.risk > 1' }, /is not a number/],
  [{ if: "steps.review.errors == '0'" }, /cannot be compared/],
  [{ if: 'steps.review.errors' }, /not true or false/],
  [{ if: 'steps.own.errors > 0' }, /own → own/],
  [{ if: 'output.risk' }, /if reads steps/],
  [{ if: '('.repeat(1000) }, /but it ends/],
  [{ if: 3 }, /must be text/],
  [{ if: '' }, /not be empty/],
  [{ prompt: 'Why?' }, /not both/],
  [{ failIf: 'true' }, /needs a prompt/],
  [{ run: undefined }, /needs "run", "prompt" or approval/],
  [{ run: undefined, prompt: 'Why?' }, /needs a schema/],
  [{ run: undefined, prompt: 'Why?', schema: { type: 'string' } }, /type: object/],
  [{ run: undefined, prompt: 'Why?', schema: { ...TRIAGE.schema, required: ['x'] } }, /required/],
  [{ run: undefined, prompt: 'Why?', schema: { type: 'object', pattern: 'a' } }, /"pattern"/],
])('a mistake in a step is a config error: %#', (fields, message) => {
  const text = stringify({ steps: [TRIAGE, { id: 'own', run: 'true', ...fields }] });
  expect(() => parseConfig(text, 'config.yml')).toThrow(message);
});

test('conditions read paths, results and findings, and the trace tells the path taken', async () => {
  const step = (id: string, condition?: string, needs?: string[]) => ({
    id,
    run: 'true',
    if: condition,
    needs,
  });
  const report = await run([
    step('rescue', "steps['unit tests'].result == 'failed'", ['unit tests']),
    { id: 'unit tests', run: 'exit 1' },
    step('db', "changed('db/**') && !(steps.review.errors > 0 || changed('src/**'))"),
    step('rule', "contains(steps['unit tests'].rules, 'unit tests')"),
    step('order', "true || false && changed('none')"),
    step('docs', "changed('docs/**')"),
    step('site', undefined, ['docs']),
    { id: 'broken', run: 'no-such-tool' },
    step('blind', 'steps.broken.errors > 0'),
    step('settled', "steps.broken.errors > 0 && changed('docs/**')"),
  ]);
  expect(statesOf(report)).toMatchObject({
    ...{ rescue: 'done', db: 'done', rule: 'done', order: 'done' },
    ...{ docs: 'skipped', site: 'skipped', settled: 'skipped', model: 'skipped', blind: 'failed' },
  });
  const reason = "its condition is false: changed('docs/**')";
  expect(report.coverage).toContainEqual({
    kind: 'step',
    subject: 'docs',
    state: 'skipped',
    reason,
  });
  expect(entry(report, 'blind')?.reason).toMatch(/cannot be decided: broken did not finish/);
  expect(entry(report, 'rescue')).toMatchObject({
    needs: ['unit tests'],
    startMs: expect.any(Number),
    inputs: expect.arrayContaining(['1 changed file', 'run: true']),
    outputs: ['0 findings'],
  });
});

test('a model step gets the masked diff, and its answer leads the way', async () => {
  const asked = await answerWith({ risk: 'high' });
  const report = await run(
    [
      { ...TRIAGE, failIf: "output.risk == 'high'" },
      { id: 'deep', run: 'true', if: RISKY },
      { id: 'light', run: 'true', if: `!(${RISKY})` },
      { id: 'scored', run: 'true', if: 'steps.triage.output.score > 3' },
      { id: 'guarded', run: 'true', if: 'steps.triage.output.score != null' },
    ],
    { ...CHANGE, '.env': 'PASSWORD=hunter2hunter2\n' },
  );
  expect(asked()).toHaveLength(1);
  expect(asked()[0].text).toContain('+ drop table orders;');
  expect(asked()[0].text).not.toContain('hunter2');
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: 'triage', message: expect.stringContaining('risk: "high"') }),
  );
  expect(entry(report, 'triage')).toMatchObject({ answer: { risk: 'high' }, tokens: 2100 });
  expect(statesOf(report)).toMatchObject({
    deep: 'done',
    light: 'skipped',
    scored: 'failed',
    guarded: 'skipped',
  });
});

test('with no model, or no valid answer, a question that is due is incomplete', async () => {
  const steps = [
    { ...TRIAGE, paths: ['db/**'] },
    { id: 'dba', approval: true, if: RISKY },
  ];
  expect((await run(steps, { 'a.txt': 'a' })).verdict).toBe('pass');
  const unanswered = await run(steps);
  expect(entry(unanswered, 'triage')?.reason).toContain('no model is set');
  expect(holds(unanswered)[0].message).toContain('cannot be decided');
  await answerWith({ risk: 'none' });
  const wrong = await run([TRIAGE]);
  expect(wrong.verdict).toBe('incomplete');
  expect(entry(wrong, 'triage')?.reason).toContain('unusable twice');
});

test('apart, only the review asks, its answer decides an approval, and no command guesses', async () => {
  const asked = await answerWith({ risk: 'low' });
  const steps = [
    TRIAGE,
    { id: 'calm', approval: true, if: RISKY },
    { id: 'dba', approval: true, if: `!(${RISKY})` },
    { id: 'deep', run: 'true', if: RISKY },
  ];
  const repo = createPullRequest(configOf(steps), CHANGE);
  await checkPullRequest(repo, { only: ['pages', 'posters', 'steps'] });
  expect(asked()).toEqual([]);
  const report = await runApart(repo);
  expect(report.trace).toHaveLength(8);
  expect(statesOf(report)).toMatchObject({ triage: 'done', calm: 'skipped', dba: 'held' });
  expect(holds(report)).toHaveLength(1);
  expect(entry(report, 'deep')).toMatchObject({
    state: 'failed',
    needs: ['triage'],
    reason: expect.stringContaining('triage runs in another part'),
  });
});

test('the render job can neither drop an approval nor forge one', async () => {
  const steps = [
    { id: 'dba', run: 'true', approval: true, paths: ['db/**'] },
    { id: 'legal', approval: true, if: "changed('LICENSE')" },
    { id: 'risky', approval: true, if: 'steps.dba.errors > 0' },
  ];
  const repo = createPullRequest(configOf(steps), CHANGE);
  const honest = await runApart(repo);
  expect(statesOf(honest)).toMatchObject({ dba: 'held', legal: 'skipped', risky: 'held' });
  const forged = await runApart(repo, (claimed) => {
    claimed.findings = [{ ...claimed.findings[0], status: 'dismissed', fingerprint: 'earlier' }];
    for (const step of claimed.trace) step.state = 'skipped';
  });
  expect(forged.findings).toEqual(honest.findings);
  expect([forged.verdict, entry(forged, 'dba')?.state]).toEqual(['fail', 'held']);
});

test.each([
  { if: 'false' },
  { prompt: 'Is it fine?' },
  { failIf: 'false' },
  { approval: false },
  { schema: { ...TRIAGE.schema, required: [] } },
])('to change a step is a change of policy: %j', async (fields) => {
  const step = { ...TRIAGE, approval: true };
  const repo = createPullRequest(configOf([step]), CHANGE);
  commitOn(repo, 'change', configOf([{ ...step, ...fields }]));
  expect(policyChanges(await checkPullRequest(repo))).toMatchObject([
    { message: 'The config changes the step triage' },
  ]);
});

test('graph prints Mermaid in which ids stay text, and warns of a condition across jobs', async () => {
  const id = 'end"] --> x\n<b>%%';
  const repo = createRepo(configOf([TRIAGE, { id, run: 'true', if: RISKY, needs: ['pages'] }]));
  const { stdout, stderr, exitCode } = await lookgate(['graph'], { cwd: repo.dir });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^flowchart LR\n/);
  expect(stdout).toContain('s5["end#34;#93; --#62; x #60;b#62;#37;#37;<br>if steps.triage');
  expect(stdout).toContain('s2 --> s5\n  s4 -.-> s5');
  expect(stderr).toContain('cannot read triage');
});
