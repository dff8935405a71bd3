import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { programPath } from '../../support/programs.ts';
import { jobOf, kill, ONE_EACH, recorder, setUp, until, untilEmpty } from './support.ts';

test('refuses a second process, until the first is killed', async () => {
  const site = await setUp('embedded');
  const worker = site.startWorker([jobOf('a')]);
  await until(() => expect(site.noted('stored')).toEqual(['a']));
  await expect(site.open()).rejects.toThrow(/Another Lookgate process .* set REDIS_URL/);
  await kill(worker);
  expect(await (await site.open()).isKnown('a')).toBe(true);
});

test('opens after a write that was torn or damaged, and writes on', async () => {
  const site = await setUp('embedded');
  const queue = await site.open();
  await queue.add(jobOf('whole'));
  const start = statSync(site.journal).size;
  await queue.add(jobOf('torn 😀'));
  await queue.close();
  const bytes = readFileSync(site.journal);
  const cuts = [start + 1, start + 9, bytes.indexOf('😀') + 2, bytes.length - 1];
  const zeroed = Buffer.from(bytes).fill(0, start + 20, start + 40);
  for (const damaged of [...cuts.map((cut) => bytes.subarray(0, cut)), zeroed]) {
    writeFileSync(site.journal, damaged);
    const second = await site.open();
    await second.add(jobOf('later'));
    await second.close();
    const third = await site.open();
    const known = await Promise.all(['whole', 'torn 😀', 'later'].map((id) => third.isKnown(id)));
    expect(known).toEqual([true, false, true]);
    await third.close();
  }
});

test('leaves the journal of another version alone', async () => {
  const site = await setUp('embedded');
  await (await site.open()).close();
  writeFileSync(site.journal, 'lookgate-queue 2\n');
  await expect(site.open()).rejects.toThrow(/Run the version that wrote it/);
  expect(readFileSync(site.journal, 'utf8')).toBe('lookgate-queue 2\n');
});

test('stays small, and keeps ids, counters and waiting jobs when it compacts', async () => {
  const site = await setUp('embedded');
  const queue = await site.open();
  await queue.count('tokens', 7, 3_600_000);
  await queue.add(jobOf('first', { lane: 'one' }));
  await queue.add(jobOf('second', { lane: 'one' }));
  queue.work(recorder(), { quick: 4, heavy: 0 });
  for (let n = 0; n < 60; n++) {
    await queue.add(jobOf(`big${n}`, { weight: 'quick', work: { text: 'x'.repeat(500_000) } }));
    await until(async () =>
      expect((await queue.depth()).quick).toEqual({ waiting: 0, running: 0 }),
    );
  }
  await queue.close();
  expect(statSync(site.journal).size).toBeLessThan(6_000_000);

  const second = await site.open();
  const handlers = recorder();
  second.work(handlers, ONE_EACH);
  await untilEmpty(second);
  expect(handlers.calls).toEqual(['run first 1', 'run second 1']);
  expect(await second.isKnown('big0')).toBe(true);
  expect(await second.count('tokens', 0, 1)).toBe(7);
});

test('rejects on a full disk, loses nothing, and recovers when there is room', async () => {
  const { dataDir } = await setUp('embedded');
  const smallDisk = ['--dev-bind', '/', '/', '--size', String(1024 * 1024), '--tmpfs', dataDir];
  const script = [process.execPath, join(import.meta.dirname, 'full-disk.js'), dataDir];
  const seen = JSON.parse((await execa(programPath('bwrap'), [...smallDisk, ...script])).stdout);
  expect(seen.stored).toBeGreaterThan(10);
  expect(seen).toEqual({
    stored: seen.stored,
    code: 'ENOSPC',
    trouble: expect.stringContaining('no space left'),
    waitingWhileFull: seen.stored,
    twins: ['rejected', 'rejected'],
    again: 'stored',
    waitingAtLast: seen.stored + 1,
  });
});
