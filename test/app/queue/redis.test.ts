import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aborted, jobOf, ONE_EACH, recorder, setUp, until, untilEmpty } from './support.ts';

test('cancels a job that runs in another process', async () => {
  const site = await setUp('redis');
  const queue = await site.open();
  site.startWorker();
  site.startWorker();
  const work = { awaitsFile: join(site.dataDir, 'never') };
  await queue.add(jobOf('old', { lane: 'one', supersedes: 'old', work }));
  await until(() => expect(site.noted('started')).toEqual(['old 1']));
  await queue.add(jobOf('new', { lane: 'one', supersedes: 'new' }));
  await untilEmpty(queue);
  expect(site.noted('cancelled')).toEqual(['old']);
  expect(site.noted('finished')).toEqual(['new']);
});

test('rejects while Redis is down, and repeats no finished work when it is back', async () => {
  const site = await setUp('redis', { leaseMs: 60_000 });
  const queue = await site.open();
  const down = new AbortController();
  const handlers = recorder({ run: async () => void (await aborted(down.signal)) });
  queue.work(handlers, ONE_EACH);
  await queue.add(jobOf('running'));
  await queue.add(jobOf('waiting'));
  await until(() => expect(handlers.calls).toHaveLength(1));
  await site.redis?.kill();
  down.abort();
  await expect(queue.add(jobOf('refused'))).rejects.toThrow(/Redis .* is not available/);
  expect(await queue.findTrouble()).toMatch(/Redis .* is not available/);

  await site.redis?.restart();
  await until(async () => expect(await queue.findTrouble()).toBeUndefined());
  expect(await queue.add(jobOf('refused'))).toBe('stored');
  await untilEmpty(queue);
  expect(handlers.calls).toEqual(['run running 1', 'run waiting 1', 'run refused 1']);
});

test('starts before Redis does, and closes while it is down', async () => {
  const site = await setUp('redis');
  await site.redis?.kill();
  const queue = await site.open();
  const handlers = recorder();
  queue.work(handlers, ONE_EACH);
  await site.redis?.restart();
  await until(() => queue.add(jobOf('a')));
  await untilEmpty(queue);
  await site.redis?.kill();
  await queue.close();
  expect(handlers.calls).toEqual(['run a 1']);
});

test('rejects when Redis hangs, and stops a job that may have gone to another worker', async () => {
  const site = await setUp('redis', { leaseMs: 2000 });
  const queue = await site.open();
  const reasons: string[] = [];
  const handlers = recorder({
    async run(_, { signal }) {
      if (reasons.length === 0) reasons.push(await aborted(signal));
    },
  });
  queue.work(handlers, ONE_EACH);
  await queue.add(jobOf('a'));
  await until(() => expect(handlers.calls).toHaveLength(1));
  site.redis?.freeze(true);
  await expect(queue.add(jobOf('a'))).rejects.toThrow(/timed out/);
  await until(() => expect(reasons).toEqual(['lost']));
  site.redis?.freeze(false);
  await untilEmpty(queue);
  expect(handlers.calls).toEqual(['run a 1', 'run a 1']);
});
