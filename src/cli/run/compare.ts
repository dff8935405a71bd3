import { resolve } from 'node:path';
import { type CompareOptions, compare } from '../../gate/compare.ts';
import { exitCodeOf } from '../../report/verdict.ts';
import { DEFAULT_OUT, type OutputOptions } from '../options.ts';
import { printReport } from '../print.ts';

type Options = OutputOptions &
  Pick<CompareOptions, 'selector' | 'designSelector' | 'width' | 'root' | 'save' | 'cdp'>;

export async function runCompare(design: string, page: string, options: Options): Promise<number> {
  const { format, ...rest } = options;
  const out = resolve(options.out ?? DEFAULT_OUT);
  const report = await compare({ ...rest, design, page, out });
  printReport(report, format, out);
  return exitCodeOf(report);
}
