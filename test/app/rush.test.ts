import { afterEach, expect, test, vi } from 'vitest';
import { watchForRush } from '../../src/app/rush.ts';

afterEach(() => {
  vi.useRealTimers();
});

test('a job waits while deliveries keep coming, but not for traffic that never ends', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const rush = watchForRush({ quietMs: 20, longestMs: 100 });
  let hasStarted = false;
  const job = rush.waitOut().then(() => {
    hasStarted = true;
  });
  for (let step = 0; step < 10; step++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    expect(hasStarted).toBe(false);
    vi.advanceTimersByTime(10);
    rush.noteDelivery();
  }
  await job;
  expect(hasStarted).toBe(true);
});
