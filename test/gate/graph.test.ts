import { expect, test } from 'vitest';
import { runSteps } from '../../src/gate/steps/graph.ts';
import { UsageError } from '../../src/report/errors.ts';

const nothing = { findings: [], coverage: [] };

test('a crash fails its step and those that need it, and no other', async () => {
  const { outcomes, trace } = await runSteps([
    { id: 'build', run: () => Promise.reject(new Error('no disk')) },
    { id: 'render', needs: ['build'], run: async () => nothing },
    { id: 'review', run: async () => nothing },
  ]);
  expect(trace.map(({ state }) => state)).toEqual(['failed', 'skipped', 'done']);
  expect(outcomes.flatMap(({ coverage }) => coverage)).toEqual([
    { kind: 'step', subject: 'build', state: 'failed', reason: 'no disk' },
    { kind: 'step', subject: 'render', state: 'failed', reason: 'it needs build, which failed' },
  ]);
});

test('a step waits for what it needs and for nothing else', async () => {
  const order: string[] = [];
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const step = (id, work = () => {}, needs = []) => ({
    id,
    needs,
    run: async () => {
      await work();
      order.push(id);
      return nothing;
    },
  });
  await runSteps([
    step('slow', () => held),
    step('after', undefined, ['slow']),
    step('free', () => void setImmediate(release)),
  ]);
  expect(order).toEqual(['free', 'slow', 'after']);
});

test("a user's mistake in a step stays a usage error", async () => {
  const run = () => Promise.reject(new UsageError('bad-config', 'wrong'));
  await expect(runSteps([{ id: 'pages', run }])).rejects.toBeInstanceOf(UsageError);
});
