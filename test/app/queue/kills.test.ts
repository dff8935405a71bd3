import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jobOf, KINDS, kill, setUp, until } from './support.ts';

describe.each(KINDS)('the %s queue', (kind) => {
  test('loses and fails nothing in ten kills, amid adds and runs', async () => {
    const site = await setUp(kind, { leaseMs: 1500 });
    const awaitsFile = join(site.dataDir, 'go');
    const ids = Array.from({ length: 200 }, (_, n) => `job${n}`);
    const jobs = ids.map((id, n) => jobOf(id, { lane: `lane${n % 20}`, installation: n % 2 }));
    const long = jobOf('long', { weight: 'quick', work: { awaitsFile } });
    for (let round = 1; round <= 10; round++) {
      const acknowledged = site.noted('stored');
      const batch = jobs.slice(0, round * 20).filter((job) => !acknowledged.includes(job.id));
      const worker = site.startWorker([long, ...batch]);
      await until(() => expect(site.noted('started long').length).toBeGreaterThanOrEqual(round));
      await kill(worker);
    }
    writeFileSync(awaitsFile, '');
    const acknowledged = site.noted('stored');
    site.startWorker(jobs.filter((job) => !acknowledged.includes(job.id)));
    await until(() => expect(new Set(site.noted('finished'))).toEqual(new Set([...ids, 'long'])));
    expect(site.noted('gaveUp')).toEqual([]);
    expect(new Set(site.noted('started long'))).toEqual(new Set(['1']));
    for (let lane = 0; lane < 20; lane++) {
      const numbers = site.noted('finished').map((id) => Number(id.slice(3)));
      const order = numbers.filter((n) => n % 20 === lane);
      expect(order).toEqual(order.toSorted((a, b) => a - b));
    }
  });

  test('gives up on a job that kills its worker, and not on its neighbour', async () => {
    const site = await setUp(kind, { leaseMs: 1500, sharedCrashes: 1, crashes: 3 });
    const jobs = [
      jobOf('poison', { work: { isPoison: true, sleepMs: 300 } }),
      jobOf('neighbour', { work: { sleepMs: 1000 } }),
    ];
    let worker = site.startWorker(jobs);
    await until(() => {
      if (worker.signalCode) worker = site.startWorker(jobs);
      expect([...site.noted('gaveUp'), ...site.noted('finished')]).toHaveLength(2);
    });
    expect(site.noted('gaveUp')).toEqual(['poison The worker died 4 times while it ran this job.']);
    expect(site.noted('finished')).toEqual(['neighbour']);
  });
});
