import { type FixOptions, fix } from '../../fix/fix.ts';
import type { OutputOptions } from '../options.ts';
import { runOnChange } from './check.ts';

type Flags = OutputOptions & Pick<FixOptions, 'base' | 'head' | 'policy' | 'branch'>;

export function runFix(ids: string[], flags: Flags): Promise<number> {
  const { base, head, policy, branch } = flags;
  return runOnChange(flags, (place) => fix({ ...place, ids, base, head, policy, branch }));
}
