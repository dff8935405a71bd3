import { onTestFinished } from 'vitest';
import { type Change, type ChangeOptions, openChange } from '../../src/change/change.ts';

/** Opens a change that is closed when the test ends. */
export async function openTestChange(
  cwd: string,
  refs: Omit<ChangeOptions, 'cwd'> = {},
): Promise<Change> {
  const change = await openChange({ cwd, ...refs });
  onTestFinished(() => change.close());
  return change;
}
