import { type FixOptions, fix } from '../../fix/fix.ts';
import type { OutputOptions } from '../options.ts';
import { outAtRoot, runAndPrint } from './report.ts';

type Flags = OutputOptions & Pick<FixOptions, 'base' | 'head' | 'policy' | 'branch'>;

export async function runFix(ids: string[], flags: Flags): Promise<number> {
  const { base, head, policy, branch } = flags;
  return runAndPrint(await outAtRoot(flags), flags.format, (run) =>
    fix({ ...run, ids, base, head, policy, branch }),
  );
}
