import { expect, test, vi } from 'vitest';
import { startChromium } from '../../src/browser/launch.ts';
import { leaseBrowser, withEarlyBrowser } from '../../src/browser/warm.ts';

vi.mock('../../src/browser/launch.ts', { spy: true });

test('an early browser goes to the next lease, or is closed with the work', async () => {
  const launches = vi.mocked(startChromium).mock.results;
  const lease = await withEarlyBrowser(() => leaseBrowser());
  expect(lease.browser.connection.isOpen).toBe(true);
  await lease.release();
  expect(launches).toHaveLength(1);

  const failure = new Error('no site');
  await expect(withEarlyBrowser(() => Promise.reject(failure))).rejects.toBe(failure);
  expect(launches).toHaveLength(2);
  expect((await launches[1]?.value)?.connection.isOpen).toBe(false);
});
