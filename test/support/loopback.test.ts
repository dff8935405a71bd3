import { expect, test, vi } from 'vitest';
import { loopbackOnly } from './loopback.ts';

test('only requests for loopback reach fetch', async () => {
  const inner = vi.fn();
  const guarded = loopbackOnly(inner);
  await expect(guarded('https://github.invalid/')).rejects.toThrow('only from loopback');
  await expect(guarded(new Request('http://127.0.0.1.invalid/'))).rejects.toThrow('loopback');
  expect(inner).not.toHaveBeenCalled();
  await guarded(new URL('http://127.0.0.1:8080/'));
  expect(inner).toHaveBeenCalledOnce();
});
