import { check } from '../../gate/check.ts';
import type { Shard } from '../../report/schema.ts';
import type { OutputOptions, Step } from '../options.ts';
import { outAtRoot, runAndPrint } from './report.ts';

interface CheckOptions extends OutputOptions {
  base?: string;
  head?: string;
  policy?: string;
  only?: Step[];
  allPages?: boolean;
  shard?: Shard;
  suggest?: boolean;
  cdp?: string;
}

export async function runCheck(options: CheckOptions): Promise<number> {
  const { base, head, policy, only, allPages, shard, suggest, cdp } = options;
  const gate = suggest ? (await import('../../fix/suggest.ts')).checkAndSuggest : check;
  return runAndPrint(await outAtRoot(options), options.format, (run) =>
    gate({ ...run, base, head, policy, only, allPages, shard, cdp }),
  );
}
